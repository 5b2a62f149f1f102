"""Building a deck by scanning it."""

from collections.abc import Callable, Sequence
from random import sample

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from engine.cards import Card
from engine.games.tf2.decks import MOST_LOADOUT, Deck
from engine.games.tf2.roles import Role
from kiosk.core.notices import Notice, Tone
from kiosk.features.games.tf2.decks import DeckBuilder
from kiosk.ui.dialogs import Question
from kiosk.ui.keys import BACK, Key
from kiosk.ui.palette import TONE
from kiosk.ui.screen import BoothScreen
from kiosk.ui.widgets.choices import Choice, Choices
from kiosk.ui.widgets.table_map import TableMap
from scanner.scans import Look, Scan, Sighting

SAMPLES = 8


class BuilderScreen(BoothScreen):
    """Lets a player scan cards into a deck."""

    HEADING = "TF2 deck"
    KEYS = [
        BACK,
        Key("F7", "Take this card out", "remove"),
        Key("F8", "Start again", "clear"),
        Key("F5", "Keep the deck", "keep", primary=True),
    ]
    DEFAULT_CSS = """
    BuilderScreen {
        #deck { height: 1fr; }
        #deck Choices { width: 3fr; height: 100%; max-height: 100%; text-wrap: nowrap; text-overflow: ellipsis; }
        #verdict { width: 2fr; margin-left: 1; scrollbar-size-vertical: 1; }
        TableMap { min-height: 6; }
    }
    """

    def __init__(self, builder: DeckBuilder, kept: Callable[[Deck], object]) -> None:
        super().__init__()
        self._builder = builder
        self._kept = kept

    def body(self) -> ComposeResult:
        with Horizontal(id="deck"):
            yield Choices[int]()
            yield VerticalScroll(Static(id="notes"), TableMap(), id="verdict", can_focus=False)

    def on_mount(self) -> None:
        wanted = f"Nine teammates, one of each class, and up to {MOST_LOADOUT} weapons and maneuvers."
        self._show(Notice(Tone.NEUTRAL, "Scan every card of the deck", wanted))

    def scanned(self, scan: Scan) -> None:
        self.kiosk.presence.set_aside([scan.text])
        with self.explaining("Card refused"):
            design = self._builder.add(scan.text).design
            self._show(Notice(Tone.GOOD, f"√ {design.name}", design.summary()))

    def looked(self, look: Look, fresh: Sequence[Sighting]) -> None:
        self.kiosk.presence.set_aside(sighting.text for sighting in fresh)
        for sighting in fresh:
            if not self._builder.holds(sighting.text):
                self.scanned(sighting.scan)

    def sample_cards(self) -> Sequence[Card]:
        cards = [card for card, _ in self.booth.ledger.cards("tf2") if card not in self._builder.cards]
        return sample(cards, min(SAMPLES, len(cards)))

    def action_remove(self) -> None:
        with self.explaining():
            if (index := self.query_one(Choices).value) is not None and (card := self._builder.remove(index)):
                self.kiosk.presence.set_aside([card.code])
                self._show(Notice(Tone.WARNING, f"« Took out {card.design.name}", "Put it aside."))

    def action_clear(self) -> None:
        def clear(_: bool) -> None:
            self._builder.clear()
            self.on_mount()

        self.ask(Question("Start again?", "Every card would need scanning again.", "Start again"), clear)

    def action_keep(self) -> None:
        with self.explaining("The deck is not ready"):
            self._kept(self._builder.keep())
            self.app.pop_screen()

    def _show(self, notice: Notice) -> None:
        deck, cards = self._builder.deck, self._builder.cards
        choices = [Choice(card.design.name, card.design.summary(), index) for index, card in enumerate(cards)]
        self.query_one(Choices).offer(choices[::-1])
        size = f"Teammates {len(deck.teammates)} of {len(Role)}\nLoadout {len(deck.loadout)}, of {MOST_LOADOUT} at most"
        notes = [Content.styled(size, "bold")]
        notes += [Content.styled(f"× {fault}", TONE[Tone.REFUSED]) for fault in deck.faults()]
        notes += [Content.styled("√ It can be played.", TONE[Tone.GOOD])] * (not deck.faults())
        notes += [Content.styled(f"! {advice}", TONE[Tone.WARNING]) for advice in deck.advice()]
        self.query_one("#notes", Static).update(Content("\n").join(notes))
        self.tell(notice)
