"""The desk's stack, or after a count, the list of what to punch. Only the lines in view are drawn."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from rich.cells import set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from engine.tally.verdicts import Countable, Verdict
from engine.words import plural
from kiosk.features.desk.counting import Receipt
from kiosk.features.desk.stack import Stack
from kiosk.features.desk.verdict_words import subject, word_verdict
from kiosk.ui.palette import MUTED, PAPER, TONE

CURSOR = Style(bgcolor="#434759", bold=True)


@dataclass(frozen=True)
class Row:
    symbol: str
    colour: str
    left: str
    right: str
    keys: tuple[str, ...] = ()  # the stack's lines that an action on this row takes


def _card_row(verdict: Verdict, keys: tuple[str, ...] = (), *, indent: str = "", confirmed: bool = False) -> Row:
    wording = word_verdict(verdict, confirmed=confirmed)
    right = f"{'Punch  ' if confirmed else ''}{verdict.points:>3,}" if isinstance(verdict, Countable) else wording.word
    return Row(indent + wording.symbol, TONE[wording.tone], subject(verdict), right, keys)


def _stack_rows(stack: Stack) -> Iterator[Row]:
    for _, members in groupby(stack.lines.values(), lambda line: line.group):
        lines = list(members)
        if len(lines) > 1:
            yield Row("▾", MUTED, f"{len(lines)} together", "", tuple(line.key for line in lines))
        for line in lines:
            yield _card_row(line.verdict, (line.key,), indent="  " if len(lines) > 1 else "")


class StackList(ScrollView, can_focus=True):
    DEFAULT_CSS = """
    StackList {
        height: 1fr;
        border: round $panel-lighten-2;
        border-title-color: $foreground;
        border-subtitle-color: $warning;
        overflow-x: hidden;
        scrollbar-size-vertical: 1;
    }
    """
    BINDINGS = [("up", "step(-1)"), ("down", "step(1)")]

    class Moved(Message):
        """The selection, or what it holds, may have changed."""

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[Row] = []
        self._cursor = 0

    @property
    def selected(self) -> list[str]:
        return list(self._rows[self._cursor].keys) if self._rows else []

    def show(self, stack: Stack, receipt: Receipt | None, select: str | None = None) -> None:
        wanted = (select,) if select else tuple(self.selected)
        if receipt:
            # The exceptions come first: they must be set apart before the punch starts.
            verdicts = sorted(receipt.verdicts, key=lambda verdict: isinstance(verdict, Countable))
            rows, title = [_card_row(verdict, confirmed=True) for verdict in verdicts], "Counted"
            self._cursor = self._cursor if rows == self._rows else 0
        else:
            refused = len(stack.lines) - len(stack.countable)
            rows, title = list(_stack_rows(stack)), f"Stack: {refused} refused" if refused else "Stack"
        self._rows = rows
        self.border_title = title
        self.border_subtitle = f"{plural(len(stack.kept), 'card')} kept for the next visit" if stack.kept else ""
        self.virtual_size = Size(0, len(rows) if len(rows) > self.size.height else 0)  # a change costs a layout pass
        self._go_to(next((n for n, row in enumerate(rows) if wanted and row.keys == wanted), self._cursor))

    def on_resize(self) -> None:
        self.virtual_size = Size(0, len(self._rows))

    def action_step(self, by: int) -> None:
        self._go_to(self._cursor + by)

    def on_click(self, click: events.Click) -> None:
        if offset := click.get_content_offset(self):
            self._go_to(offset.y + self.scroll_offset.y)

    def render_line(self, y: int) -> Strip:
        index, width, base = y + self.scroll_offset.y, self.scrollable_content_region.width, self.rich_style
        if index >= len(self._rows):
            empty = "No cards yet" if not self._rows and y == self.size.height // 2 else ""
            return Strip([Segment(empty.center(width), base + Style(color=MUTED))])
        row = self._rows[index]
        if index == self._cursor and row.keys:
            base += CURSOR
        coloured = base + Style(color=row.colour, bold=True)
        name = set_cell_size(row.left, max(0, width - len(row.symbol) - len(row.right) - 4))
        plain = base + Style(color=PAPER if row.right else MUTED)
        return Strip([Segment(f" {row.symbol} ", coloured), Segment(name, plain), Segment(f" {row.right} ", coloured)])

    def _go_to(self, index: int) -> None:
        self._cursor = max(0, min(index, len(self._rows) - 1))
        self.scroll_to_region(Region(0, self._cursor, 1, 1), animate=False, force=True, immediate=True)
        self.post_message(self.Moved())
        self.refresh()
