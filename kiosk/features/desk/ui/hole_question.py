"""Settling a card that looks used."""

from textual.app import ComposeResult
from textual.widgets import Static

from kiosk.ui.dialog import Dialog
from kiosk.ui.keys import GO_BACK, Key

DETAIL = (
    "This laptop has no count for it, but another may have. Look at its chequered target. "
    "A flagged card scores nothing, and only a lead can lift the flag."
)


class HoleQuestion(Dialog[bool]):
    """This asks whether a card is used. F6 opens it and answers nothing, so that a double press is harmless."""

    KEYS = [GO_BACK, Key("F4", "No: count it", "hole(False)"), Key("F5", "Yes: flag as used", "hole(True)")]

    def __init__(self, name: str) -> None:
        super().__init__(f"Does {name} have a hole or a mark?")

    def body(self) -> ComposeResult:
        yield Static(DETAIL)

    def action_hole(self, has_hole: bool) -> None:
        self.answer(has_hole)
