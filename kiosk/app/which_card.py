from collections.abc import Sequence

from textual.app import ComposeResult
from textual.widgets import Static

from engine.cards import Card
from engine.words import shorten
from kiosk.ui.dialogs import Which
from kiosk.ui.widgets.choices import Choice


class WhichCard(Which[str | None]):
    """This asks which card an unclear scan was. It starts on none, so that an F5 meant for the desk picks no card."""

    def __init__(self, cards: Sequence[Card]) -> None:
        none: Choice[str | None] = Choice("None of these", "Put the card aside, or show it to the camera", None)
        choices = [Choice[str | None](shorten(card.design.name, 30), shorten(card.code), card.code) for card in cards]
        super().__init__("Which card was that?", [none, *choices])

    def body(self) -> ComposeResult:
        yield Static("Look at the card that was scanned. Pick it with ↑ ↓, and press F5.\n")
        yield from super().body()
