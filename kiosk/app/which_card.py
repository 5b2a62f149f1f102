from collections.abc import Sequence

from textual.app import ComposeResult
from textual.widgets import Static

from engine.cards import Card
from engine.teams import Teams
from engine.words import shorten
from kiosk.ui.dialogs import Which
from kiosk.ui.widgets.choices import Choice


class WhichCard(Which[str | None]):
    """Asks which card an unclear scan was. It starts on none, so that an F5 meant for the desk picks no card."""

    def __init__(self, cards: Sequence[Card], teams: Teams, *, with_codes: bool) -> None:
        """Players are shown no code, since it may be that of a card which they do not hold."""
        choices = [Choice[str | None]("None of these", "Put the card aside, or show it to the camera", None)]
        for card in cards:
            blurb = shorten(card.code) if with_codes else teams.summary(card.design)
            choices.append(Choice(shorten(card.design.name, 30), blurb, card.code))
        super().__init__("Which card was that?", choices)

    def body(self) -> ComposeResult:
        yield Static("A keyboard layout can turn one code into another, so look at the card.")
        yield Static("Pick it with ↑ ↓, and press F5.\n")
        yield from super().body()
