"""Small dialogs that any screen can use."""

from collections.abc import Sequence
from typing import TypeVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Markdown, Static

from kiosk.ui.dialog import Dialog
from kiosk.ui.keys import KeyButton
from kiosk.ui.widgets.choices import Choice, Choices


class Question(Dialog[bool]):
    """`yes_key` must not be the key that opened the question, so that a double press answers nothing."""

    def __init__(self, question: str, detail: str, yes: str, no: str = "Go back", yes_key: str = "F5") -> None:
        super().__init__()
        self._words = question, detail, yes, no
        self._yes_key = yes_key

    def compose(self) -> ComposeResult:
        question, detail, yes, no = self._words
        with Vertical(classes="dialog"):
            yield Static(Content(question), classes="heading")
            yield Static(Content(detail))
            with Horizontal(classes="buttons"):
                yield KeyButton("Esc", no, "close")
                yield KeyButton(self._yes_key, yes, "yes", classes="primary")

    def on_key(self, key: events.Key) -> None:
        if key.key == self._yes_key.lower():
            key.stop()  # or the screen beneath, in front by then, would get it too
            self.action_yes()

    def action_yes(self) -> None:
        self.answer(True)


class HelpDialog(Dialog[None]):
    BINDINGS = [("f1,f5", "close")]

    def __init__(self, markdown: str) -> None:
        super().__init__()
        self._markdown = markdown

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog wide"):
            with VerticalScroll():
                yield Markdown(self._markdown, open_links=False)
            with Horizontal(classes="buttons"):
                yield KeyButton("Esc", "Close", "close")


T = TypeVar("T")


class Which(Dialog[T]):
    BINDINGS = [("f5", "choose")]

    def __init__(self, title: str, choices: Sequence[Choice[T]]) -> None:
        super().__init__()
        self._heading, self._choices = title, choices

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog wide") as dialog:
            dialog.border_title = Content(self._heading)
            yield Choices(self._choices)
            with Horizontal(classes="buttons"):
                yield KeyButton("Esc", "Go back", "close")
                yield KeyButton("F5", "Choose", "choose", classes="primary")

    def action_choose(self) -> None:
        self.query_one(Choices).action_select()

    def on_choices_chosen(self, chosen: Choices.Chosen) -> None:
        self.answer(chosen.value)
