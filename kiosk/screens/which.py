"""A dialog that asks for one of a few things."""

from collections.abc import Sequence
from typing import TypeVar

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from kiosk.screens.base import Dialog
from kiosk.widgets.choices import Choice, Choices
from kiosk.widgets.key_button import KeyButton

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
