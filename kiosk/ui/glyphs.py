"""Windows 10's console draws a box for any glyph that its font, Consolas, lacks.

So every terminal gets only the glyphs of Windows Glyph List 4. A test sees that our own strings hold no other.
Textual's borders, scroll bars, progress bars and big digits are redrawn here.
"""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

# The glyph to draw, and those of Textual's that it stands for. A heavy line becomes a double one.
STAND_INS = {
    "─": "╴╶",
    "│": "╵╷",
    "┌": "╭",
    "┐": "╮",
    "└": "╰",
    "┘": "╯",
    "═": "━╍╸╺",
    "║": "┃╏╹╻",
    "╔": "┏",
    "╗": "┓",
    "╚": "┗",
    "╝": "┛",
    "╠": "┣",
    "╣": "┫",
    "╩": "┻┷",
    "╬": "╋",
    "▀": "▔▘▝",
    "▄": "▁▂▃▅▆▇▖▗",
    "▌": "▏▎▍▋▊▉",
    "▐": "▕",
    "█": "▛▜▙▟",
    "►": "▶‣",
    "•": "⭑",
}
REDRAWN = str.maketrans({glyph: stand_in for stand_in, glyphs in STAND_INS.items() for glyph in glyphs})


class GlyphFilter(LineFilter):
    """Redraws Textual's own lines and blocks in glyphs that every console has."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            each if each.text.isascii() else Segment(each.text.translate(REDRAWN), each.style, each.control)
            for each in segments
        ]


GLYPH_FILTER = GlyphFilter()
