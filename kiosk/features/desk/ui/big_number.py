"""A number in blocks, as large as its room allows."""

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip
from textual.widget import Widget

# Five rows of three dots a digit.
DOTS = """\
###  #  ### ### # # ### ### ### ### ###
# # ##    #   # # # #   #     # # # # #
# #  #  ### ### ### ### ###   # ### ###
# #  #  #     #   #   # # #   # # #   #
### ### ### ###   # ### ###   # ### ###""".splitlines()
LIT = Style(color="#ffffff", bgcolor="#ffffff")  # both, so that no font leaves gaps between the blocks


class BigNumber(Widget):
    """This number reads from across the desk."""

    _number = 0

    def show(self, number: int) -> None:
        self._number = number
        self.refresh()

    def render_line(self, y: int) -> Strip:
        (width, height), base = self.size, self.rich_style
        digits = [int(digit) for digit in str(self._number)]
        across = 4 * len(digits) - 1
        tall = max(1, height // len(DOTS))
        wide = max(1, min(2 * tall + 1, width // across))  # a cell is about twice as tall as it is wide
        tall = min(tall, wide)
        row = (y - (height - tall * len(DOTS)) // 2) // tall
        if not 0 <= row < len(DOTS):
            return Strip.blank(width, base)
        dots = " ".join(DOTS[row][4 * digit : 4 * digit + 3] for digit in digits)
        segments = [Segment("█" * wide, LIT) if dot == "#" else Segment(" " * wide, base) for dot in dots]
        return Strip([Segment(" " * ((width - across * wide) // 2), base), *segments]).adjust_cell_length(width, base)
