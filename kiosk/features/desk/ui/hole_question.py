"""Settling a card that looks punched."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from kiosk.ui.dialog import Dialog
from kiosk.ui.keys import KeyButton

DETAIL = (
    "This laptop has no count for it, but another may have. Look at its chequered target. "
    "A flagged card scores nothing, and only a lead can lift the flag."
)


class HoleQuestion(Dialog[bool]):
    """F6 asks, so that a double press answers nothing."""

    BINDINGS = [("f4", "hole(False)"), ("f5", "hole(True)")]

    def __init__(self, name: str) -> None:
        super().__init__()
        self._card = name

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog wide"):
            yield Static(Content(f"Does {self._card} have a hole?"), classes="heading")
            yield Static(DETAIL)
            with Horizontal(classes="buttons"):
                yield KeyButton("Esc", "Go back", "close")
                yield KeyButton("F4", "No: count it", "hole(False)")
                yield KeyButton("F5", "Yes: flag as used", "hole(True)")

    def action_hole(self, has_hole: bool) -> None:
        self.answer(has_hole)
