"""A card list as it was read, before it becomes a batch."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from engine.cards import CardSet, Share, balance
from engine.catalog.card_list import CardList, ListRefused, ListRow, read_card_list, starter_list
from engine.catalog.header import SeveralSheets
from engine.store.queries.records import BatchRecord
from engine.words import clean_line, plural
from kiosk.core.booth import LONGEST_NAME, Booth
from kiosk.core.notices import Notice, Tone
from kiosk.core.reports import Column
from kiosk.features.cards.importing import AlreadyImported, check_import, import_cards
from kiosk.features.cards.ui.file_screen import FileScreen
from kiosk.printing.run import Progress
from kiosk.ui.dialogs import Question, Which
from kiosk.ui.keys import BACK, Key
from kiosk.ui.palette import MUTED, TONE
from kiosk.ui.widgets.choices import Choice
from kiosk.ui.widgets.field import Field
from kiosk.ui.widgets.listing import Listing

COLUMNS = (Column("Row", 5, right=True), Column("Name"), Column("Card"), Column("Copies", 6, right=True))
BOM = "\ufeff"  # without it, Excel reads UTF-8 as something else


@dataclass(frozen=True)
class Reading:
    cards: CardList
    facts: Content
    earlier: BatchRecord | None  # of the same rows


class PreviewScreen(FileScreen):
    """With no `path`, the game's starter list. `imported` is told how many cards there were."""

    HEADING = "Import"
    AUTO_FOCUS = "Input"
    BINDINGS = [("up", "step(-1)"), ("down", "step(1)"), ("pageup", "step(-10)"), ("pagedown", "step(10)")]
    DEFAULT_CSS = """
    PreviewScreen #facts { height: auto; max-height: 6; scrollbar-size-vertical: 1; }
    PreviewScreen.-tall #facts { max-height: 14; margin-bottom: 1; }
    PreviewScreen #problems { height: 1fr; margin: 1 0; scrollbar-size-vertical: 1; }
    PreviewScreen #body Field { margin: 1 0; }
    """

    def __init__(self, cards: CardSet[Any], path: Path | None, imported: Callable[[int], object]) -> None:
        super().__init__()
        self._cards, self._path, self._imported = cards, path, imported
        self._sheet: str | None = None
        self._reading: Reading | None = None

    def keys(self) -> list[Key]:
        starter = [] if self._path else [Key("F3", "Save to edit", "save_starter")]
        return [
            BACK,
            *starter,
            Key("F4", "Read it again", "read"),
            Key("F5", "Import", "import", primary=True, id="import"),
        ]

    def body(self) -> ComposeResult:
        yield VerticalScroll(Static(), id="facts", classes="sound", can_focus=False)
        yield Listing(picking=False).add_class("sound")
        yield Field("Label", hint="where these are handed out, such as Vendor Hall", longest=LONGEST_NAME).add_class(
            "sound"
        )
        yield VerticalScroll(Static(), id="problems", can_focus=False)

    def on_mount(self) -> None:
        self.query_one("#problems").display = False
        self.call_after_refresh(self.action_read)

    def action_step(self, by: int) -> None:
        self.query_one(Listing).step(by)
        self.query_one("#problems").scroll_relative(y=by, animate=False)

    def action_read(self) -> None:
        if self.is_active:
            self.with_progress("Reading the list…", self._read, self._show, self._show_problems)

    def action_save_starter(self) -> None:
        if self._path is None:
            next_step = "Edit it in a spreadsheet and save it. Then F4 reads it again."
            self.save_text(f"{self._cards.game}-cards.csv", BOM + self._cards.starter(), next_step, self._follow)

    def action_import(self) -> None:
        if self._reading and self._reading.earlier:
            detail = _where(self._reading.earlier)
            self.ask(Question("Make more cards from the same rows?", detail, "More cards", yes_key="F8"), self._import)
        elif self.is_active:
            self._import(again=False)

    def _follow(self, path: Path) -> None:
        self._path = path
        self._reading = None  # so that nobody edits the file and then imports the rows as they were
        self.query_one("#import").disabled = True

    def _read(self, booth: Booth, progress: Progress) -> Reading:
        path, cards, earlier = self._path, self._cards, None
        read = read_card_list(path, cards, self._sheet, progress) if path else starter_list(cards)
        check_import(booth, read, again=True)
        try:
            check_import(booth, read)
        except AlreadyImported as refusal:
            earlier = refusal.batch
        return Reading(read, _facts(read), earlier)

    def _show(self, reading: Reading) -> None:
        self._adopt(reading)
        self.query_one("#facts Static", Static).update(reading.facts)
        self.query_one(Listing).show(COLUMNS, reading.cards.rows, _row, "")
        size = f"{plural(len(reading.cards.rows), 'design')} and {plural(reading.cards.cards, 'card')}"
        if reading.earlier:
            self.tell(Notice(Tone.WARNING, f"! {size}, imported before", _where(reading.earlier)))
        else:
            self.tell(Notice(Tone.NEUTRAL, size, "Read the names (↑ ↓), type a label if you like, and press F5."))

    def _show_problems(self, error: Exception) -> None:
        self._adopt(None)
        if isinstance(error, SeveralSheets):
            self.tell(Notice(Tone.WARNING, "Several sheets hold a card list", "F4 asks which."), aloud=False)
            self.ask(Which("Which sheet?", [Choice(name, "", name) for name in error.sheets]), self._read_sheet)
            return
        lines = [*map(str, error.problems)] if isinstance(error, ListRefused) else str(error).splitlines()
        self.query_one("#problems Static", Static).update(Content("\n".join(map(clean_line, lines))))
        headline = f"✖ Nothing was imported: {plural(len(lines), 'problem')}"
        self.tell(Notice(Tone.REFUSED, headline, "Mend the list and save it. Then F4 reads it again."))

    def _read_sheet(self, sheet: str) -> None:
        self._sheet = sheet
        self.action_read()

    def _adopt(self, reading: Reading | None) -> None:
        self._reading = reading
        self.query(".sound").set(display=bool(reading))
        self.query_one("#problems").display = self.query_one("#import").disabled = not reading
        if reading:
            self.query_one("Input").focus()

    def _import(self, again: bool) -> None:
        if self._reading:
            cards, label = self._reading.cards, self.query_one(Field).value
            job = partial(import_cards, cards=cards, again=again, label=label)
            self.with_progress(
                f"Making {plural(cards.cards, 'card')}…", lambda own, _: job(own), lambda _: self._done(cards)
            )

    def _done(self, cards: CardList) -> None:
        self.app.pop_screen()
        self.kiosk.follow_log()
        self._imported(cards.cards)


def _where(batch: BatchRecord) -> str:
    return f"See '{batch.title}'. Printing it again needs no import."


def _row(row: ListRow) -> list[str]:
    card = f"{row.design.summary()}, code {row.code}" if row.code else row.design.summary()
    return [str(row.number), row.design.name, card, f"{row.copies:,}"]


def _facts(cards: CardList) -> Content:
    def words(share: Share) -> str:
        return f"{share.value} {share.cards:,}" + (f" ({share.points:,} pts)" if share.points else "")

    lines = [Content.styled(note, TONE[Tone.WARNING]) for note in cards.notes]
    for trait, shares in groupby(balance(cards.copies), lambda share: share.trait):
        lines.append(Content.assemble((f"By {trait}: ", MUTED), " · ".join(map(words, shares))))
    return Content("\n").join(lines)
