"""Picking a loadout deck from the list's cards, with none in hand."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import OptionList

from engine.games.game import Seat
from engine.games.tf2.board import SIDE
from engine.games.tf2.decks import MOST_LOADOUT, Deck
from engine.games.tf2.designs import Maneuver, Weapon
from kiosk.core.notices import Notice, Tone
from kiosk.features.games.tf2.decks import LoadoutPicks
from kiosk.features.games.tf2.ui import faces
from kiosk.features.games.tf2.ui.panels import TextPanel
from kiosk.ui.keys import BACK, Key
from kiosk.ui.palette import MUTED
from kiosk.ui.screen import BoothScreen
from kiosk.ui.widgets.choices import PagedOptionList


class LoadoutScreen(BoothScreen):
    HEADING = "TF2 loadout"
    AUTO_FOCUS = "OptionList"
    KEYS = [
        BACK,
        Key("F8", "Empty it", "clear"),
        Key("F3", "One fewer", "change(-1)"),
        Key("F4", "One more", "change(1)"),
        Key("F5", "Keep the deck", "keep", primary=True),
    ]
    BINDINGS = [Binding("left", "change(-1)", priority=True), Binding("right", "change(1)", priority=True)]
    DEFAULT_CSS = """
    LoadoutScreen {
        #loadout { height: 1fr; }
        OptionList, OptionList:focus {
            width: 1fr; height: 100%; max-height: 100%; border: none; text-wrap: nowrap; text-overflow: ellipsis;
        }
        TextPanel { width: 44; height: 100%; margin-left: 1; }
    }
    """

    def __init__(self, seat: Seat, picks: LoadoutPicks, kept: Callable[[Deck], object]) -> None:
        super().__init__()
        self._seat, self._picks, self._kept = seat, picks, kept

    def body(self) -> ComposeResult:
        with Horizontal(id="loadout"):
            yield PagedOptionList(*map(self._row, self._picks.cards))
            yield TextPanel()

    def on_mount(self) -> None:
        self.query_one(OptionList).highlighted = 0
        self._count()

    def on_option_list_option_highlighted(self, highlighted: OptionList.OptionHighlighted) -> None:
        self.query_one(TextPanel).show(
            partial(faces.card_face, self._picks.cards[highlighted.option_index], self._seat)
        )

    def action_change(self, by: int) -> None:
        rows = self.query_one(OptionList)
        with self.explaining("Not added"):
            card = self._picks.cards[index := rows.highlighted or 0]
            self._picks.change(card, by)
            rows.replace_option_prompt_at_index(index, self._row(card))
            self._count()

    def action_clear(self) -> None:
        self._picks.copies.clear()
        for index, card in enumerate(self._picks.cards):
            self.query_one(OptionList).replace_option_prompt_at_index(index, self._row(card))
        self._count()

    def action_keep(self) -> None:
        with self.explaining("The deck is not ready"):
            self._kept(self._picks.keep())
            self.app.pop_screen()

    def _row(self, card: Weapon | Maneuver) -> Content:
        copies = self._picks.copies[card]
        return Content(f"{copies:>2} × {card.name}") if copies else Content.styled(f" ·   {card.name}", MUTED)

    def _count(self) -> None:
        deck = self._picks.deck
        headline = f"{SIDE[self._seat]}'s loadout: {len(deck.loadout)} of {MOST_LOADOUT} at most"
        detail = next(iter(deck.advice()), "↑ ↓ pick a card. → adds a copy, and ← takes one out.")
        self.tell(Notice(Tone.NEUTRAL, headline, detail), aloud=False)
