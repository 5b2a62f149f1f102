"""Whether a design's words and picture have room on a built-in face. The sizes follow templates/card_frame.typ."""

import math
import unicodedata

from engine.cards import Crop, Design

LEAST_POINTS = 5
LEAST_DPI = 150
# At the smallest size: Latin letters to a line, and lines. The text box is at its tallest.
TEXT_ROOM, NAME_ROOM, ARTIST_ROOM = (54, 10), (48, 5), (26, 1)
COLUMN_TEXT_ROOM, COLUMN_NAME_ROOM = (17, 4), (15, 3)  # beside a portrait
RULE_KEYS, SHORT_RULE_LETTERS = ("ability", "director_bonus", "rule"), 90
WINDOW_MM = (49.2, 33.2)


def fits(text: str, room: tuple[int, int]) -> bool:
    letters, lines = room
    return sum(max(1, math.ceil(_width(line) / letters)) for line in text.split("\n")) <= lines


def _width(line: str) -> int:
    return len(line) if line.isascii() else sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in line)


def printed_text(design: Design) -> str:
    """Return the design's text, with its lines run together if there are too many for a card."""
    return design.text if fits(design.text, TEXT_ROOM) else " / ".join(filter(None, design.text.split("\n")))


def fits_beside_a_portrait(design: Design) -> bool:
    """A game's long rule shares the text's box, so it needs the wide one."""
    rules = sum(len(words) for key, words in design.face().items() if key in RULE_KEYS)
    return rules <= SHORT_RULE_LETTERS and fits(design.text, COLUMN_TEXT_ROOM) and fits(design.name, COLUMN_NAME_ROOM)


def printed_dpi(pixels: tuple[int, int], crop: Crop) -> int:
    densities = [25.4 * dots / mm for dots, mm in zip(pixels, WINDOW_MM, strict=True)]
    return round(max(densities) if crop is Crop.WHOLE else min(densities))
