"""A report's rows under a fixed header. Only the rows in view are drawn, so a list may be of any length."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from kiosk.core.notices import Tone
from kiosk.core.reports import Cell, Column, Tinted, text_of
from kiosk.ui.palette import MUTED, PAPER, TONE

CURSOR = Style(bgcolor="#434759", bold=True)


def colour_of(cell: Cell) -> str:
    if isinstance(cell, str):
        return PAPER
    return MUTED if cell.tint is None else TONE[cell.tint] if isinstance(cell.tint, Tone) else cell.tint.text


def lines_of(cells: Iterable[str | Tinted]) -> Content:
    return Content("\n").join(Content.styled(text_of(cell), colour_of(cell)) for cell in cells)


class Listing(ScrollView, can_focus=False):
    """Draws a report's rows.

    Its screen binds the arrow keys to `step`, so that a search field can keep the focus.
    """

    DEFAULT_CSS = "Listing { height: 1fr; background: $surface; overflow: hidden auto; scrollbar-size-vertical: 1; }"

    class Moved(Message):
        """The picked row may have changed."""

    def __init__(self, *, picking: bool = True) -> None:
        super().__init__()
        self._picking = picking
        self._columns: Sequence[Column] = ()
        self._items: Sequence[Any] = ()
        self._row: Callable[[Any], Sequence[Cell]] = lambda _: ()
        self._empty = "Loading…"
        self._cursor = 0

    @property
    def picked(self) -> Any | None:
        return self._items[self._cursor] if self._items else None

    def show(
        self, columns: Sequence[Column], items: Sequence[Any], row: Callable[[Any], Sequence[Cell]], empty: str
    ) -> None:
        # New rows arrive from other laptops. The cursor stays on its own, or a key would hit the wrong one.
        cursor = items.index(self.picked) if self._picking and self.picked in items else self._cursor
        self._columns, self._items, self._row, self._empty = columns, items, row, empty
        self.virtual_size = Size(0, len(items) + 1)
        self._cursor = max(0, min(cursor, len(items) - 1))
        self.call_after_refresh(self.step, 0)
        self.refresh()

    def step(self, by: int) -> None:
        if self._picking:
            self._cursor = max(0, min(self._cursor + by, len(self._items) - 1))
            self.scroll_to_region(Region(0, self._cursor, 1, 2), animate=False, force=True, immediate=True)
            self.post_message(self.Moved())
        else:
            self.scroll_relative(y=by, animate=False, immediate=True)
        self.refresh()

    def on_click(self, click: events.Click) -> None:
        if self._picking and (offset := click.get_content_offset(self)) and offset.y:
            self.step(offset.y - 1 + self.scroll_offset.y - self._cursor)

    def render_line(self, y: int) -> Strip:
        index, width, base = y - 1 + self.scroll_offset.y, self.scrollable_content_region.width, self.rich_style
        if y == 0:
            return self._strip([Tinted(column.title, None) for column in self._columns], base + Style(bold=True))
        if index >= len(self._items):
            empty = self._empty if not self._items and y == self.size.height // 2 else ""
            return Strip([Segment(empty.center(width), base + Style(color=MUTED))])
        picked = self._picking and index == self._cursor
        return self._strip(self._row(self._items[index]), base + CURSOR if picked else base)

    def _strip(self, cells: Sequence[Cell], base: Style) -> Strip:
        width = self.scrollable_content_region.width
        spare = width - sum(column.width + 2 for column in self._columns)
        share = max(1, spare // max(1, sum(not column.width for column in self._columns)))
        segments = []
        for column, cell in zip(self._columns, cells, strict=False):
            room = column.width or share
            text = text_of(cell, room)
            text = set_cell_size(text, room - 1) + "…" if cell_len(text) > room else text
            gap = " " * (room - cell_len(text))
            text = gap + text if column.right else text + gap
            segments.append(Segment(f" {text} ", base + Style(color=colour_of(cell))))
        return Strip(segments).adjust_cell_length(width, base)
