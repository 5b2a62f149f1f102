"""The places, with what each was given and what came back."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.app import ComposeResult

from engine.errors import BoothError
from engine.store.queries.handouts import HandOuts, total
from engine.store.queries.records import BatchRecord
from engine.teams import TEAMS_GAME
from engine.words import plural, shorten
from kiosk.core.booth import Booth
from kiosk.core.notices import Notice, Tone
from kiosk.core.reports import Bar, Cell, Column, Tinted
from kiosk.features.handouts import handing_out
from kiosk.features.handouts.handing_out import AlreadyPlaced
from kiosk.features.handouts.papers import print_envelopes, usual_labels
from kiosk.features.handouts.place_list import SUFFIXES, Wish, read_place_list
from kiosk.features.handouts.sharing import Sharing, plan_sharing, share_out
from kiosk.features.handouts.sheet_words import SheetNames
from kiosk.features.handouts.ui.dialogs import SharingPreview, TypedHandOut, labels_form, place_form, range_form
from kiosk.features.handouts.ui.scanning import SheetScanScreen
from kiosk.features.lead.effects import Proposal
from kiosk.features.lead.ui.confirm import Confirm
from kiosk.features.lead.ui.forms import rule_on_place
from kiosk.printing.stickers import Labels
from kiosk.ui.dialogs import Question, Which
from kiosk.ui.file_screen import SHOW_FILE, FileScreen
from kiosk.ui.jobs import with_own_booth
from kiosk.ui.keys import BACK, Key
from kiosk.ui.widgets.choices import Choice
from kiosk.ui.widgets.listing import Listing
from scanner.scans import Scan

COLUMNS = (
    *(Column("Place"), Column("Sheets", 12)),
    *(Column("Cards", 6, right=True), Column("Void", 5, right=True), Column("Back", 6, right=True)),
    *(Column("Share", 5, right=True), Column("", 8)),
)


def _rows(booth: Booth) -> dict[str, list[Cell]]:
    """By the place's name. The sheets that have no place come last, under a blank one."""
    rows: dict[str, list[Cell]] = {}
    with booth.log.reading():
        names, hand_outs = SheetNames(booth), HandOuts(booth.log)
        for place in hand_outs.places():
            now, sheets = place.outcome, names.brief(handing_out.sheets_at(place))
            figures = f"{now.cards:,}", Tinted(f"{now.void:,}" if now.void else "", Tone.WARNING), f"{now.back:,}"
            share: list[Cell] = [] if now.mostly_void else [f"{now.share:.0%}", Bar(now.share, Tone.GOOD)]
            rows[place.name] = [place.name, sheets, *figures, *share]
        scoring = {batch.id for batch in booth.ledger.batches() if batch.game == TEAMS_GAME}
        rest = [s.outcome for s in hand_outs.sheets() if s.batch in scoring and not s.place and s.outcome.in_play]
    if rows and rest:
        texts = "Not handed out", plural(len(rest), "sheet"), f"{total(rest).in_play:,}"
        rows[""] = [Tinted(text, None) for text in texts]
    return rows


class HandOutsScreen(FileScreen):
    """Hands sheets out, prints the envelopes' papers, and voids a lost envelope."""

    HEADING = "Hand-outs"
    HELP = Path(__file__).with_name("help.md").read_text(encoding="utf-8")
    KEYS = [
        BACK,
        Key("F3", "Take back", "take_back"),
        Key("F4", "Labels", "print"),
        SHOW_FILE,
        Key("F8", "Void", "void"),
        Key("F5", "Hand out", "hand_out", primary=True),
    ]
    BINDINGS = [("up", "step(-1)"), ("down", "step(1)"), ("pageup", "step(-10)"), ("pagedown", "step(10)")]
    DEFAULT_CSS = "HandOutsScreen Listing { margin: 1 0; }"
    _loading = _stale = False

    def body(self) -> ComposeResult:
        yield Listing()

    def on_mount(self) -> None:
        step = "Press F5 after printing. Then F4 makes envelope labels and a list to sign."
        self.tell(Notice(Tone.NEUTRAL, "Say which sheets go to which panel or vendor", step), aloud=False)

    def on_screen_resume(self) -> None:
        self.log_changed()

    def log_changed(self) -> None:
        """One load at a time, since each reads every card and other desks go on counting."""

        def loaded(rows: dict[str, list[Cell]] | Exception) -> None:
            self._loading = False
            if isinstance(rows, Exception):
                self.refuse(rows, "Not shown")
            else:
                self.query_one(Listing).show(COLUMNS, list(rows), rows.__getitem__, "Nothing is handed out yet")
            if self._stale:
                self.log_changed()

        self._stale = self._loading
        if not self._loading:
            self._loading = True
            self.start_job(with_own_booth(self.booth, _rows), loaded, loaded)

    def action_step(self, by: int) -> None:
        self.query_one(Listing).step(by)

    def scanned(self, scan: Scan) -> None:
        with self.explaining("Not found"):
            card = self.booth.require_card(scan.text)
            place = HandOuts(self.booth.log).place_of(card.code)
            sheet = SheetNames(self.booth).words([handing_out.sheet_of(card)])
            headline = f"Handed out at {place}" if place else "Not handed out"
            self.tell(Notice(Tone.NEUTRAL, headline, f"{card.design.name} is from {sheet}."))

    @property
    def _place(self) -> str:
        if not (place := self.query_one(Listing).picked):
            raise BoothError("Select a place first, with ↑ ↓.")
        return str(place)

    def _done(self, headline: str, next_step: str) -> None:
        self.kiosk.follow_log()
        self.log_changed()
        self.tell(Notice(Tone.DONE, f"√ {headline}", next_step))

    def action_hand_out(self) -> None:
        ways: list[Choice[Callable[[], object]]] = [
            Choice("By number", "Type a place and its sheets, such as 1-12", self._by_number),
            Choice("By scanning", "Scan one card of each sheet", self._by_scanning),
            Choice("From a list", "A spreadsheet with the columns place and cards", self._from_list),
        ]
        self.ask(Which("Hand sheets out", ways), lambda way: way())

    def _by_number(self) -> None:
        self.ask(range_form(self.booth, handing_out.batches_to_offer(self.booth)), self._give)

    def _give(self, order: TypedHandOut, *, move: bool = False) -> None:
        def give(booth: Booth, _: object) -> str:
            sheets = handing_out.sheets_in_range(booth, order.batch, order.sheets)
            handing_out.hand_out(booth, order.place, sheets, move=move)
            return SheetNames(booth).words(sheets)

        def failed(error: Exception) -> None:
            if isinstance(error, AlreadyPlaced):
                self.tell(Notice(Tone.WARNING, f"Nothing was handed out to {shorten(order.place)}", str(error)))
                question = Question(f"Move them to {order.place}?", str(error), "Move them", "Leave them")
                self.ask(question, lambda _: self._give(order, move=True))
            else:
                self.refuse(error)

        def given(words: str) -> None:
            self._done(f"{shorten(order.place)} gets {words}", "F5 hands out more, and F4 makes the labels.")

        self.with_progress("Handing out…", give, given, failed)

    def _by_scanning(self) -> None:
        self.ask(place_form(), lambda place: self.app.push_screen(SheetScanScreen(place)))

    def _from_list(self) -> None:
        def choose(batch: BatchRecord) -> None:
            self.choose_file("The list of places", SUFFIXES, partial(self._preview, batch))

        batches = handing_out.batches_to_offer(self.booth)
        if len(batches) == 1:
            choose(batches[0])
        else:
            choices = [Choice(batch.title, plural(batch.sheets, "sheet"), batch) for batch in batches]
            self.ask(Which("Share out which batch?", choices), choose)

    def _preview(self, batch: BatchRecord, path: Path) -> None:
        def plan(booth: Booth, _: object) -> tuple[list[Wish], Sharing]:
            wishes = read_place_list(path)
            return wishes, plan_sharing(booth, batch, wishes)

        def planned(found: tuple[list[Wish], Sharing]) -> None:
            self.ask(SharingPreview(found[1], SheetNames(self.booth)), lambda _: share(*found))

        def share(wishes: list[Wish], agreed: Sharing) -> None:
            self.with_progress("Handing out…", lambda booth, _: share_out(booth, batch, wishes, agreed), shared)

        def shared(sharing: Sharing) -> None:
            self._done(sharing.summary.rstrip("."), "F4 makes the envelope labels and the list to sign.")

        self.with_progress("Reading the list…", plan, planned)

    def action_take_back(self) -> None:
        def take_back(place: str) -> None:
            self.with_progress(
                "Taking them back…",
                lambda booth, _: len(handing_out.take_back(booth, place).sheets),
                lambda sheets: self._done(f"Took back {plural(sheets, 'sheet')}", "They can be handed out again."),
            )

        with self.explaining():
            place = self._place
            detail = "Its sheets will have no place, and their cards still count. If they are lost, void them instead."
            self.ask(Question(f"Take back the sheets of {place}?", detail, "Take back"), lambda _: take_back(place))

    def action_void(self) -> None:
        def confirm(proposal: Proposal) -> None:
            self.ask(Confirm(proposal), lambda _: self._done(proposal.title, "Other laptops get it when they sync."))

        with self.explaining():
            self.ask(rule_on_place(self._place), confirm)

    def action_print(self) -> None:
        def save(order: tuple[Labels, list[str], int]) -> None:
            self.save("envelopes.pdf", lambda booth, out, _: print_envelopes(booth, out, *order))

        with self.explaining():
            if (selected := self.query_one(Listing).picked) is None:
                raise BoothError("Nothing is handed out yet. Press F5 first.")
            self.ask(labels_form(usual_labels(self.preferences.paper), selected), save)
