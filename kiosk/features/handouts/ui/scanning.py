"""Filling one place's envelope by scanning a card of each sheet."""

from collections.abc import Sequence

from textual.app import ComposeResult

from engine.cards import Card
from engine.errors import BoothError
from engine.words import capitalised, plural, shorten
from kiosk.core.notices import Notice, Tone
from kiosk.core.reports import Cell, Column
from kiosk.core.samples import sample_cards
from kiosk.features.handouts import handing_out
from kiosk.features.handouts.handing_out import AlreadyPlaced, sheet_of
from kiosk.features.handouts.sheet_words import SheetId, SheetNames
from kiosk.features.handouts.ui.dialogs import place_form
from kiosk.ui.dialogs import Question
from kiosk.ui.keys import Key
from kiosk.ui.screen import BoothScreen
from kiosk.ui.widgets.listing import Listing
from scanner.scans import Look, Scan, Sighting

COLUMNS = (Column("Just scanned"), Column("Card"), Column("Cards", 6, right=True))


class SheetScanScreen(BoothScreen):
    """Each scan is recorded at once, so there is nothing to save or to lose."""

    KEYS = [Key("Esc", "Done", "back"), Key("F7", "Take back the last", "undo"), Key("F5", "Next place", "next", True)]
    DEFAULT_CSS = "SheetScanScreen Listing { margin: 1 0; }"

    def __init__(self, place: str) -> None:
        super().__init__()
        self._place = place
        self._scanned: list[tuple[Card, int]] = []  # newest first, each with the number of cards on its sheet

    def heading(self) -> str:
        return f"Sheets for {shorten(self._place, 20)}"

    def body(self) -> ComposeResult:
        yield Listing(picking=False)

    def on_mount(self) -> None:
        headline = f"Scan one card of each sheet for {shorten(self._place)}"
        self.tell(Notice(Tone.NEUTRAL, headline, "Each sheet is saved as you scan it."), aloud=False)
        self._show()

    def sample_cards(self) -> Sequence[Card]:
        return sample_cards(self.booth, 1)

    def scanned(self, scan: Scan) -> None:
        with self.explaining("Not added"):
            self._add(self.booth.require_card(scan.text))

    def looked(self, look: Look, fresh: Sequence[Sighting]) -> None:
        """The camera adds a sheet only while no card of another is in view."""
        if not fresh:
            return
        cards = [card for each in look.sightings if (card := self.booth.ledger.card(each.text))]
        if len(set(map(sheet_of, cards))) == 1:
            self.kiosk.presence.set_aside([each.text for each in fresh])
            if all(sheet_of(card) != sheet_of(cards[0]) for card, _ in self._scanned):
                self.scanned(next(each.scan for each in look.sightings if self.booth.ledger.card(each.text)))

    def _add(self, card: Card, *, move: bool = False) -> None:
        try:
            handed = handing_out.hand_out(self.booth, self._place, [self._sheet(card)], move=move)
        except AlreadyPlaced as error:
            self.tell(Notice(Tone.WARNING, f"{self._words(card)} was not added", str(error)))
            question = Question(f"Move it to {self._place}?", str(error), "Move it", "Leave it")
            self.ask(question, lambda _: self._add(card, move=True))
            return
        if not handed.sheets:
            self.tell(Notice(Tone.WARNING, f"{self._words(card)} is here already", "Scan the next sheet."))
            return
        self._scanned.insert(0, (card, handed.cards))
        self._changed(Tone.GOOD, f"√ {self._words(card)} goes to {shorten(self._place)}")

    def action_undo(self) -> None:
        with self.explaining():
            if not self._scanned:
                raise BoothError("No sheet has been scanned for this place just now.")
            handing_out.take_back(self.booth, self._place, [self._sheet(self._scanned[0][0])])
            card, _ = self._scanned.pop(0)
            self._changed(Tone.DONE, f"{self._words(card)} now has no place")

    def action_next(self) -> None:
        self.ask(place_form(), lambda place: self.app.switch_screen(SheetScanScreen(place)))

    def _sheet(self, card: Card) -> SheetId:
        return sheet_of(self.booth.require_card(card.code))  # afresh, since a sync may have shifted it

    def _words(self, card: Card) -> str:
        return capitalised(SheetNames(self.booth).words([self._sheet(card)]))

    def _changed(self, tone: Tone, headline: str) -> None:
        self.kiosk.follow_log()
        cards = sum(cards for _, cards in self._scanned)
        self.tell(Notice(tone, headline, f"{plural(len(self._scanned), 'sheet')} scanned: {plural(cards, 'card')}."))
        self._show()

    def _show(self) -> None:
        def row(scanned: tuple[Card, int]) -> list[Cell]:
            return [f"Sheet {scanned[0].sheet_name}", scanned[0].design.name, str(scanned[1])]

        self.query_one(Listing).show(COLUMNS, list(self._scanned), row, "No sheet scanned yet")
