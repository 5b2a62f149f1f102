"""Small dialogs that any screen can use."""

from collections.abc import Sequence
from typing import TypeVar

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from kiosk.ui.dialog import Dialog
from kiosk.ui.keys import GO_BACK, Key
from kiosk.ui.widgets.choices import Choice, Choices


class Question(Dialog[bool]):
    """Asks before a step that loses something. F6 answers True; F5, the safe answer, and Esc answer None."""

    def __init__(self, question: str, detail: str, yes: str, no: str = "No") -> None:
        super().__init__(question)
        self._detail = detail
        self._keys = [GO_BACK, Key("F5", no, "close", primary=True), Key("F6", yes, "yes")]

    def keys(self) -> list[Key]:
        return self._keys

    def body(self) -> ComposeResult:
        yield Static(Content(self._detail))

    def action_yes(self) -> None:
        self.answer(True)


class HelpDialog(Dialog[None]):
    KEYS = [Key("Esc", "Close", "close")]
    BINDINGS = [("f1,f5", "close")]

    def __init__(self, markdown: str) -> None:
        super().__init__()
        self._markdown = markdown

    def body(self) -> ComposeResult:
        from textual.widgets import Markdown  # slow to load

        with VerticalScroll():
            yield Markdown(self._markdown, open_links=False)


T = TypeVar("T")


class Which(Dialog[T]):
    """Asks for one of several choices."""

    KEYS = [GO_BACK, Key("F5", "Choose", "pick", primary=True)]

    def __init__(self, title: str, choices: Sequence[Choice[T]], start: int = 0) -> None:
        super().__init__(caption=title)
        self._choices, self._start = choices, start

    def body(self) -> ComposeResult:
        yield (choices := Choices(self._choices))
        choices.highlighted = self._start

    def on_choices_chosen(self, chosen: Choices.Chosen) -> None:
        self.answer(chosen.value)
