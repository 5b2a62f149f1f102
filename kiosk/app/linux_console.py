"""Colours on Linux's text console, which has 16 for text and only the first 8 for backgrounds.

Its own would turn a warning into dark grey on brown, so the kiosk loads the palette into it while it runs.
"""

import math
import re
from functools import cache
from typing import Any

from textual.color import Color, rgb_to_lab
from textual.driver import Driver

from engine.colours import channels
from engine.teams import STANDARD_TEAMS, Teams
from kiosk.core.notices import Tone
from kiosk.ui.palette import INK, MUTED, PANEL, PAPER, TONE

_GOOD, _WARNING, _REFUSED = TONE[Tone.GOOD], TONE[Tone.WARNING], TONE[Tone.REFUSED]
_BLUE, _RED = STANDARD_TEAMS.heroes, STANDARD_TEAMS.villains
BACKGROUNDS = (INK, _RED.fill, _GOOD, _WARNING, _BLUE.fill, _REFUSED, PANEL, PAPER)
BRIGHT = (MUTED, _RED.text, _GOOD, _WARNING, _BLUE.text, _REFUSED, "#6c6c6c", "#ffffff")
COLOURS = (*BACKGROUNDS, *BRIGHT)
RESET_PALETTE = "\x1b]R"
REVERSE = "7"
# How Textual writes a style: attributes, and then either or both colours.
STYLE = re.compile(r"\x1b\[((?:\d{1,2};)*?)(?:38;2;(\d+;\d+;\d+);?)?(?:48;2;(\d+;\d+;\d+))?m")


def load_palette(teams: Teams) -> str:
    own = {place: colour for colour, place in _places(teams).items()}
    return "".join(f"\x1b]P{index:x}{own.get(colour, colour)[1:]}" for index, colour in enumerate(COLOURS))


def in_console_colours(output: str, teams: Teams = STANDARD_TEAMS) -> str:
    places = {_rgb(colour): _rgb(place) for colour, place in _places(teams).items()}

    def restyled(style: re.Match[str]) -> str:
        attributes, text, background = style.groups()
        return _restyled(attributes, places.get(text, text), places.get(background, background)) or style[0]

    return STYLE.sub(restyled, output)


@cache
def _places(teams: Teams) -> dict[str, str]:
    """The teams' shades take the places of red and blue. The redder takes red's, which TF2's RED is drawn in."""
    bluer, redder = sorted((teams.heroes, teams.villains), key=lambda team: rgb_to_lab(Color.parse(team.fill)).b)
    return {bluer.fill: _BLUE.fill, bluer.text: _BLUE.text, redder.fill: _RED.fill, redder.text: _RED.text}


def _rgb(colour: str) -> str:
    return ";".join(map(str, channels(colour)))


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
        _teams: Teams | None = None  # whose colours are loaded

        def start_application_mode(self) -> None:
            super().start_application_mode()
            self._teams = None

        def stop_application_mode(self) -> None:
            self.write(RESET_PALETTE)
            super().stop_application_mode()

        def write(self, data: str) -> None:
            teams = self._app.teams
            if teams != self._teams:
                self._teams = teams
                super().write(load_palette(teams))
            super().write(in_console_colours(data, teams))

    return ConsoleDriver
