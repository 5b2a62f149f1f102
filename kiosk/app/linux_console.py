"""Colours on Linux's text console, which has 16 for text and only the first 8 for backgrounds.

Its own would turn a warning into dark grey on brown, so the kiosk loads the palette into it while it runs.
"""

import math
import re
from functools import cache
from typing import Any

from textual.color import Color, rgb_to_lab
from textual.driver import Driver

from engine.cards import Team
from kiosk.core.notices import Tone
from kiosk.ui.palette import INK, MUTED, PANEL, PAPER, TEAM_FILL, TEAM_TEXT, TONE

_GOOD, _WARNING, _REFUSED = TONE[Tone.GOOD], TONE[Tone.WARNING], TONE[Tone.REFUSED]
BACKGROUNDS = (INK, TEAM_FILL[Team.VILLAINS], _GOOD, _WARNING, TEAM_FILL[Team.HEROES], _REFUSED, PANEL, PAPER)
BRIGHT = (MUTED, TEAM_TEXT[Team.VILLAINS], _GOOD, _WARNING, TEAM_TEXT[Team.HEROES], _REFUSED, "#6c6c6c", "#ffffff")
COLOURS = (*BACKGROUNDS, *BRIGHT)
LOAD_PALETTE = "".join(f"\x1b]P{index:x}{colour[1:]}" for index, colour in enumerate(COLOURS))
RESET_PALETTE = "\x1b]R"
REVERSE = "7"
# How Textual writes a style: attributes, and then either or both colours.
STYLE = re.compile(r"\x1b\[((?:\d{1,2};)*?)(?:38;2;(\d+;\d+;\d+);?)?(?:48;2;(\d+;\d+;\d+))?m")


def in_console_colours(output: str) -> str:
    return STYLE.sub(lambda style: _restyled(*style.groups()) or style[0], output)


@cache
def _restyled(attributes: str, text: str | None, background: str | None) -> str:
    """Bold, italic and underline go, since the console shows each as another colour."""
    if REVERSE in attributes.split(";"):
        text, background = background, text
    codes = []
    if text:
        bright, colour = divmod(_nearest(text, COLOURS), len(BACKGROUNDS))
        codes.append(f"1;3{colour}" if bright else f"22;3{colour}")
    if background:
        codes.append(f"4{_nearest(background, BACKGROUNDS)}")
    return f"\x1b[{';'.join(codes)}m" if codes else ""


@cache
def _nearest(rgb: str, among: tuple[str, ...]) -> int:
    red, green, blue = map(int, rgb.split(";"))
    wanted = rgb_to_lab(Color(red, green, blue))
    return min(range(len(among)), key=lambda index: math.dist(wanted, rgb_to_lab(Color.parse(among[index]))))


def console_driver(driver: type[Driver]) -> type[Driver]:
    base: Any = driver

    class ConsoleDriver(base):  # type: ignore[misc]
        def start_application_mode(self) -> None:
            super().start_application_mode()
            self.write(LOAD_PALETTE)

        def stop_application_mode(self) -> None:
            self.write(RESET_PALETTE)
            super().stop_application_mode()

        def write(self, data: str) -> None:
            super().write(in_console_colours(data))

    return ConsoleDriver
