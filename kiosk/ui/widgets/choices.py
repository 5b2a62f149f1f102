"""Picking with the arrow keys or the mouse."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import OptionList

from kiosk.ui.palette import INK, MUTED, PAPER

T = TypeVar("T")


@dataclass(frozen=True)
class Choice(Generic[T]):
    """A value, with the words that offer it."""

    title: str
    blurb: str
    value: T


class PagedOptionList(OptionList):
    """Textual's list counts its lines only while it has room, and fails if it is paged when it has none."""

    def action_page_up(self) -> None:
        if self.scrollable_content_region:
            super().action_page_up()  # type: ignore[no-untyped-call]

    def action_page_down(self) -> None:
        if self.scrollable_content_region:
            super().action_page_down()  # type: ignore[no-untyped-call]


class Choices(PagedOptionList, Generic[T]):
    """A list to pick one from. A click posts `Chosen`; a screen's F5 does so through `action_select`."""

    DEFAULT_CSS = "Choices, Choices:focus { height: auto; max-height: 20; border: none; background: $surface; }"

    @dataclass
    class Chosen(Message):
        """One of the choices was taken."""

        value: Any

    def __init__(self, choices: Sequence[Choice[T]] = (), *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.offer(choices)

    def offer(self, choices: Sequence[Choice[T]]) -> None:
        self._choices = list(choices)
        width = max((len(choice.title) for choice in choices), default=0) + 2
        self.set_options(Content.assemble((c.title.ljust(width), "bold"), (c.blurb, "not bold")) for c in choices)
        self.highlighted = 0 if choices else None

    @property
    def value(self) -> T | None:
        return None if self.highlighted is None else self._choices[self.highlighted].value

    def on_click(self, click: events.Click) -> None:
        """The first half of a double click may have put this list under the pointer."""
        if click.chain == 2:
            click.prevent_default()

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        selected.stop()
        self.post_message(self.Chosen(self._choices[selected.option_index].value))


class Picker(Widget, Generic[T], can_focus=True):
    """One line of a form: ↑ ↓ move between lines, and ← → or a click change the value."""

    DEFAULT_CSS = """
    Picker { height: 1; margin-bottom: 1; text-wrap: nowrap; }
    Picker:focus { background: $panel; }
    """
    BINDINGS = [("left", "step(-1)"), ("right", "step(1)"), ("up", "app.focus_previous"), ("down", "app.focus_next")]
    LABEL_WIDTH = 18
    SHOWN_AT_ONCE = 4

    class Changed(Message):
        """The picker has a new value."""

    def __init__(self, label: str, choices: Sequence[Choice[T]], value: T | None = None) -> None:
        super().__init__()
        self._label = label
        self._choices = choices
        self._index = next((n for n, choice in enumerate(choices) if choice.value == value), 0)

    @property
    def value(self) -> T:
        return self._choices[self._index].value

    def render(self) -> Content:
        label = f"{'›' if self.has_focus else ' '} {self._label}".ljust(self.LABEL_WIDTH)
        parts = [(text, f"bold {INK} on {PAPER}" if n == self._index else MUTED) for text, n in self._segments()]
        return Content.assemble((label, "bold"), *parts, (f"  {self._choices[self._index].blurb}", f"italic {MUTED}"))

    def action_step(self, by: int) -> None:
        self._index = (self._index + by) % len(self._choices)
        self.refresh()
        self.post_message(self.Changed())

    def pick(self, value: T) -> None:
        self.action_step([choice.value for choice in self._choices].index(value) - self._index)

    def on_click(self, click: events.Click) -> None:
        x = click.x - self.LABEL_WIDTH
        for text, index in self._segments():
            if 0 <= x < len(text):
                self.action_step(index - self._index)
            x -= len(text)

    def _segments(self) -> list[tuple[str, int]]:
        if len(self._choices) <= self.SHOWN_AT_ONCE:
            return [(f" {choice.title} ", n) for n, choice in enumerate(self._choices)]
        return [
            (" ◄ ", self._index - 1),
            (f" {self._choices[self._index].title} ", self._index),
            (" ► ", self._index + 1),
        ]
