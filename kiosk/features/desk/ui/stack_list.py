"""A list of cards: the stack, a count, or the last visit. Only the rows in view are drawn."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from kiosk.features.desk import messages as words
from kiosk.features.desk.rows import Row
from kiosk.ui.palette import MUTED, PAPER, TONE

CURSOR = Style(bgcolor="#434759", bold=True)
SHORTEST_NAME = 8  # columns. The code's letters give way to it


class StackList(ScrollView, can_focus=False):
    """The rows of the stack. Its screen moves the cursor."""

    DEFAULT_CSS = """
    StackList {
        height: 1fr;
        background: $background;
        border: round $panel-lighten-2;
        border-title-color: $foreground;
        border-subtitle-color: $warning;
        overflow-x: hidden;
        scrollbar-size-vertical: 1;
    }
    """

    class Moved(Message):
        """The picked row, or what it holds, may have changed."""

    def __init__(self, *, when_empty: Sequence[str] = (), id: str | None = None) -> None:
        super().__init__(id=id)
        self._when_empty = when_empty
        self._rows: list[Row] = []
        self._cursor = 0

    @property
    def picked(self) -> str | None:
        return self._rows[self._cursor].key if self._rows else None

    def show(self, rows: Sequence[Row], pick: str | None = None) -> None:
        wanted, self._rows = pick or self.picked, list(rows)
        self.virtual_size = Size(0, len(rows) if len(rows) > self.size.height else 0)  # a change costs a layout pass
        self._go_to(next((n for n, row in enumerate(rows) if row.key == wanted), self._cursor))

    def step(self, by: int) -> None:
        self._go_to(self._cursor + by)

    def on_resize(self) -> None:
        self.show(self._rows)

    def on_click(self, click: events.Click) -> None:
        if offset := click.get_content_offset(self):
            self._go_to(offset.y + self.scroll_offset.y)

    def render_line(self, y: int) -> Strip:
        index, width, base = y + self.scroll_offset.y, self.scrollable_content_region.width, self.rich_style
        if index >= len(self._rows):
            return Strip([Segment(self._empty_line(y).center(width), base + Style(color=MUTED))])
        row = self._rows[index]
        if index == self._cursor:
            base += CURSOR
        # The points come before the name: terminals disagree on the width of some scripts, and push what follows out.
        said = f"{row.good_card.points:>3,}" if row.good_card else words.word_of(row)
        lead = f"{words.SIGNS[row.heap]} {said} "
        room, where = width - cell_len(lead), None if row.good_card else row.where
        tails = words.ways_to_find(where) if where else [words.tail_of(row)]
        shortest = SHORTEST_NAME if row.subject else 0
        tail = next((f" {each}" for each in tails if room - cell_len(each) > shortest), "")
        segments = [
            Segment(lead, base + Style(color=TONE[words.TONES[row.heap]], bold=True)),
            Segment(set_cell_size(words.name_of(row), max(0, room - cell_len(tail))), base + Style(color=PAPER)),
            Segment(tail, base + (Style(color=PAPER, bold=True) if where else Style(color=MUTED))),
        ]
        return Strip(segments).adjust_cell_length(width, base)

    def _empty_line(self, y: int) -> str:
        line = y - (self.size.height - len(self._when_empty)) // 2
        if self._rows or not 0 <= line < len(self._when_empty):
            return ""
        return self._when_empty[line].ljust(max(map(len, self._when_empty)))

    def _go_to(self, index: int) -> None:
        self._cursor = max(0, min(index, len(self._rows) - 1))
        self.scroll_to_region(Region(0, self._cursor, 1, 1), animate=False, force=True, immediate=True)
        self.post_message(self.Moved())
        self.refresh()
