"""Draws a running kiosk's screen as a terminal would, for the manual's pictures. It needs the DejaVu fonts."""

import re
from functools import cache
from typing import Any

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from rich.color import Color, ColorSystem
from rich.style import Style
from textual.app import App

from kiosk.ui.palette import INK, PAPER

WRAP = r" *(?:[│║].*)?\n(?:.*[│║])? *"  # the end of a line or of a box's line, and the start of the next


class ScreenText(str):
    """What is on a screen. `in` also finds a phrase that wraps, since a longer name or path before it moves it."""

    def __contains__(self, phrase: object) -> bool:
        words = re.split(r"(?<=\S) (?=\S)", str(phrase))
        return bool(re.search(f"(?: |{WRAP})".join(map(re.escape, words)), self))


@cache
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype("DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf", size)


def screen_text(app: App[Any]) -> ScreenText:
    return ScreenText("\n".join(strip.text for strip in app.screen._compositor.render_strips()))


def screenshot(app: App[Any], cell: int = 10, colours: ColorSystem = ColorSystem.TRUECOLOR) -> Image.Image:
    """A character is `cell` pixels wide, and twice as tall."""

    def rgb(colour: Color | None, default: str) -> str:
        return (colour or Color.parse(default)).downgrade(colours).get_truecolor().hex

    image = Image.new("RGB", (app.size.width * cell, app.size.height * 2 * cell))
    draw, size = ImageDraw.Draw(image), round(cell * 5 / 3)
    for line, strip in enumerate(app.screen._compositor.render_strips()):
        x, y = 0, line * 2 * cell
        for text, style, _ in strip:
            style = style or Style()
            ink, fill = rgb(style.color, PAPER), rgb(style.bgcolor, INK)
            if style.reverse:
                ink, fill = fill, ink
            for character in text:
                width = cell_len(character) * cell
                draw.rectangle((x, y, x + width, y + 2 * cell), fill)
                draw.text((x, y), character, ink, _font(size, bool(style.bold)))
                x += width
    return image
