"""The front page of the print run."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from textual.app import ComposeResult

from engine.card_sets import card_set_for
from engine.cards import CardSet
from engine.store.queries.holdings import Holdings
from engine.store.queries.records import BatchRecord
from engine.words import plural, shorten
from kiosk.core.notices import Notice, Tone
from kiosk.core.reports import Column
from kiosk.features.cards.card_orders import backs_unknown, pick_changed
from kiosk.features.cards.importing import live_batches
from kiosk.features.cards.ui.dialogs import which_game
from kiosk.features.cards.ui.help import CARDS_HELP
from kiosk.features.cards.ui.list_screen import ListSource
from kiosk.features.cards.ui.look import LookScreen
from kiosk.features.cards.ui.orders import (
    CHANGED,
    ImagesScreen,
    SheetsScreen,
    StickersScreen,
    changes_name,
    write_sheets,
)
from kiosk.features.cards.ui.papers import PapersScreen
from kiosk.features.cards.ui.preview import PreviewScreen
from kiosk.features.cards.ui.printer import PrinterScreen
from kiosk.features.cards.ui.update import UpdateScreen
from kiosk.features.lead import proposals
from kiosk.features.lead.effects import Effect
from kiosk.features.lead.ui.confirm import Confirm
from kiosk.features.lead.ui.lists import DesignsPage
from kiosk.ui.dialogs import Which
from kiosk.ui.file_screen import SHOW_FILE, FileScreen
from kiosk.ui.keys import Key
from kiosk.ui.widgets.choices import Choice, Choices
from kiosk.ui.widgets.listing import Listing

LIST_SUFFIXES = [".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods"]
COLUMNS = (
    Column("Batch"),
    Column("Game", 18),
    Column("Cards", 9, right=True),
    Column("Void", 9, right=True),
    Column("Sheets", 7, right=True),
)
PRINT = 3  # its place in the menu


class CardsScreen(FileScreen):
    """Lists the event's batches, and all that can be done with cards."""

    HELP = CARDS_HELP
    HEADING = "Cards"
    AUTO_FOCUS = "Choices"
    KEYS = [
        Key("Esc", "Counting desk", "back"),
        Key("F2", "Print changes", "print_changes"),
        SHOW_FILE,
        Key("F5", "Open", "pick", primary=True),
    ]
    DEFAULT_CSS = """
    CardsScreen Choices, CardsScreen Choices:focus { margin: 1 0; }
    CardsScreen.-tall Choices { margin: 0 0 1 0; padding: 1 1; }
    CardsScreen.-short Listing { margin-bottom: 1; }
    """

    def body(self) -> ComposeResult:
        yield Choices[Callable[[], object]](
            [
                Choice("Import a list", "Your own spreadsheet, with a preview", self._import),
                Choice("Starter lists", "Import one as it is, or save it to edit", self._starter),
                Choice("Update a batch", "From your revised list. Its codes stay", self._update),
                Choice("Print cards", "A proof, then all, a batch or some sheets", partial(self._order, SheetsScreen)),
                Choice("Card images", "One picture a card, for a print shop", partial(self._order, ImagesScreen)),
                Choice("QR stickers", "For cards that are already printed", partial(self._order, StickersScreen)),
                Choice("Logo and colours", "Or your own template", lambda: self.app.push_screen(LookScreen())),
                Choice("For the booth", "Staff guide, poster, command cards, game maps", self._papers),
                Choice("Correct a card", "A wrong name or value, at the lead's desk", self._correct),
                Choice("Discard a batch", "Its cards no longer count, and are not printed", self._discard),
                Choice(
                    "Printer", "If backs or labels come out off centre", lambda: self.app.push_screen(PrinterScreen())
                ),
            ]
        )
        yield Listing(picking=False)

    def on_mount(self) -> None:
        if self.booth.ledger.batches():
            self.tell(Notice(Tone.NEUTRAL, "Import and print", "Printing again needs no import."), aloud=False)
        else:
            next_step = (
                "Import your own list, or a starter list. To name your own teams first, press F9: Lead's menu, Teams."
            )
            self.tell(Notice(Tone.NEUTRAL, f"{self.booth.ledger.name} has no cards yet", next_step), aloud=False)
        self.log_changed()

    def log_changed(self) -> None:
        def row(batch: BatchRecord) -> list[str]:
            void = Holdings(self.booth.log, batch.id).void_cards()
            counts = [f"{batch.cards - void:,}", f"{void:,}" if void else "", f"{batch.sheets:,}"]
            return [batch.title, card_set_for(batch.game, self.kiosk.teams).title, *counts]

        rows = [row(batch) for batch in reversed(self.booth.ledger.batches())]
        self.query_one(Listing).show(COLUMNS, rows, list, "No batches yet")

    def on_choices_chosen(self, chosen: Choices.Chosen) -> None:
        if self.is_active:
            with self.explaining():
                chosen.value()

    def action_print_changes(self) -> None:
        with self.explaining("Nothing to print"):
            picks = pick_changed(self.booth)
            if backs_unknown(self.booth, picks):
                self.app.push_screen(SheetsScreen(CHANGED))
            else:
                self.save(
                    changes_name(SheetsScreen.FILE),
                    lambda booth, out, progress: write_sheets(booth, out, picks=picks, progress=progress),
                )

    def _import(self) -> None:
        def choose(cards: CardSet[Any]) -> None:
            self.choose_file(f"A list for {cards.title}", LIST_SUFFIXES, partial(self._preview, cards))

        self.ask(which_game(self.kiosk.teams), choose)

    def _starter(self) -> None:
        self.ask(which_game(self.kiosk.teams), self._preview)

    def _preview(self, cards: CardSet[Any], path: Path | None = None) -> None:
        self.app.push_screen(PreviewScreen(ListSource(cards, path), self._ready_to_print))

    def _ready_to_print(self, notice: Notice) -> None:
        self.query_one(Choices).highlighted = PRINT
        self.tell(notice)

    def _update(self) -> None:
        def choose(batch: BatchRecord) -> None:
            self.choose_file(f"The revised list of {batch.title}", LIST_SUFFIXES, partial(preview, batch))

        def preview(batch: BatchRecord, path: Path) -> None:
            self.app.push_screen(
                UpdateScreen(ListSource(card_set_for(batch.game, self.kiosk.teams), path), batch, self._ready_to_print)
            )

        self._which_batch("Update which batch?", choose)

    def _discard(self) -> None:
        def discarded(batch: BatchRecord, _: Effect) -> None:
            self.kiosk.follow_log()
            undo = "A lead can restore it, under Batches at the lead's desk."
            self.tell(Notice(Tone.DONE, f"√ Discarded {batch.title}", undo))

        async def confirm(batch: BatchRecord) -> None:
            voiding = proposals.rule_on_batch(self.booth, proposals.VoidAction.VOID, batch, None)
            proposal = replace(voiding, title=f"Discard {batch.title}", needs_reason=False)
            self.ask(Confirm(proposal), partial(discarded, batch))

        def ask_pin(batch: BatchRecord) -> None:
            self.kiosk.guard.with_pin("Discard a batch", partial(confirm, batch))

        self._which_batch("Discard which batch?", ask_pin)

    def _which_batch(self, question: str, then: Callable[[BatchRecord], object]) -> None:
        choices = [
            Choice(
                shorten(batch.title),
                f"{card_set_for(batch.game, self.kiosk.teams).title}, {plural(batch.sheets, 'sheet')}",
                batch,
            )
            for batch in reversed(live_batches(self.booth))
        ]
        if choices:
            self.ask(Which(question, choices), then)
        else:
            self.tell(Notice(Tone.WARNING, "There is no batch yet", "Import a list first."))

    def _order(self, screen: Callable[[], FileScreen]) -> None:
        if self.booth.ledger.batches():
            self.app.push_screen(screen())
        else:
            self.tell(Notice(Tone.WARNING, "There are no cards to print yet", "Import a list first."))

    def _papers(self) -> None:
        self.app.push_screen(PapersScreen())

    def _correct(self) -> None:

        async def enter() -> None:
            await self.app.push_screen(DesignsPage())

        self.kiosk.guard.with_pin("Correct a card", enter)
