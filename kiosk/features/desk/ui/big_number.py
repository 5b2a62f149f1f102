"""A number in blocks, as large as its room allows, to read from across the desk."""

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip
from textual.widget import Widget

from kiosk.ui.big_digits import number_dots

LIT = Style(color="#ffffff", bgcolor="#ffffff")  # both, so that no font leaves gaps between the blocks


class BigNumber(Widget):
    _number = 0

    def show(self, number: int) -> None:
        if number != self._number:
            self._number = number
            self.refresh()

    def render_line(self, y: int) -> Strip:
        (width, height), base = self.size, self.rich_style
        rows = number_dots(self._number)
        across = len(rows[0])
        tall = max(1, height // len(rows))
        wide = max(1, min(2 * tall + 1, width // across))  # a cell is about twice as tall as it is wide
        tall = min(tall, wide)
        row = (y - (height - tall * len(rows)) // 2) // tall
        if not 0 <= row < len(rows):
            return Strip.blank(width, base)
        segments = [Segment("█" * wide, LIT) if dot == "#" else Segment(" " * wide, base) for dot in rows[row]]
        return Strip([Segment(" " * ((width - across * wide) // 2), base), *segments]).adjust_cell_length(width, base)
