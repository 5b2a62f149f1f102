"""What the previews of an import and of an update share: reading the list, and asking what it leaves open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from engine.cards import CardSet
from engine.catalog.card_list import CardList, ListFile, ListRefused, catalogue_number, read_rows, starter_list
from engine.catalog.header import Header, WhichSheet
from engine.catalog.questions import ColumnQuestion, questions
from engine.errors import BoothError
from engine.words import clean_line, plural
from kiosk.core.booth import Booth
from kiosk.core.notices import Notice, Tone
from kiosk.features.cards.remembered import header_for_import
from kiosk.features.cards.ui.help import CARDS_HELP
from kiosk.features.cards.ui.list_dialogs import CodesDialog, ColumnsDialog, encoding_choices
from kiosk.printing.run import Progress
from kiosk.ui.dialogs import Which
from kiosk.ui.file_screen import FileScreen
from kiosk.ui.keys import Key
from kiosk.ui.widgets.choices import Choice
from kiosk.ui.widgets.listing import Listing

P = TypeVar("P")
COLUMNS_KEY = Key("F2", "Columns", "columns", id="columns")
ENCODING_KEY = Key("F3", "Encoding", "encoding", id="encoding")
READ_KEY = Key("F4", "Read it again", "read")


@dataclass(frozen=True)
class ListSource:
    """A list, and the organiser's answers about it. With no `path`, it is the game's starter list."""

    cards: CardSet[Any]
    path: Path | None
    sheet: str | None = None
    encoding: str | None = None
    columns: dict[str, str] = field(default_factory=dict)
    answered_for: Sequence[str] = ()  # the header that `columns` speak of. Once it is edited, they no longer hold

    def stamp(self) -> tuple[int, int] | None:
        """Return the file's time and size, which change when it is saved."""
        try:
            stat = self.path.stat() if self.path else None
        except OSError:
            return None
        return (stat.st_mtime_ns, stat.st_size) if stat else None


@dataclass(frozen=True)
class ListOutcome(Generic[P]):
    """How far a list could be read: to its preview, to a refusal, or to a question about its codes."""

    header: Header | None
    asked: Sequence[ColumnQuestion] = ()
    doubtful_code: str | None = None
    refusal: BoothError | None = None
    preview: P | None = None


class ListScreen(FileScreen, Generic[P]):
    """Reads a list, and shows its problems or its subclass's preview. F5 is the button `go`."""

    HELP = CARDS_HELP
    UNDONE: ClassVar[str]  # such as 'Nothing was imported'
    BINDINGS = [("up", "step(-1)"), ("down", "step(1)"), ("pageup", "step(-10)"), ("pagedown", "step(10)")]
    DEFAULT_CSS = """
    ListScreen #facts { height: auto; max-height: 6; scrollbar-size-vertical: 1; }
    ListScreen.-tall #facts { max-height: 14; margin-bottom: 1; }
    ListScreen #detail { height: auto; min-height: 2; max-height: 7; padding: 0 1; }
    ListScreen #problems { height: 1fr; margin: 1 0; scrollbar-size-vertical: 1; }
    ListScreen #body Field { margin: 1 0; }
    """

    def __init__(self, source: ListSource) -> None:
        super().__init__()
        self.source = source
        self.reading: ListOutcome[P] = ListOutcome(None)
        self._unread = True
        self._stamp: tuple[int, int] | None = None  # of the file, when it was last read

    def preview(self, booth: Booth, cards: CardList) -> P:
        """Called on another thread."""
        raise NotImplementedError

    def show(self, preview: P) -> None:
        raise NotImplementedError

    def accept(self) -> None:
        """Carry out what the preview shows."""
        raise NotImplementedError

    def detail(self, picked: Any) -> str:
        """Give the picked row's words whole, since its column may cut them off."""
        raise NotImplementedError

    def find_header(self, booth: Booth, file: ListFile) -> Header:
        """Find the header, with what was said of earlier lists. Called on another thread."""
        return header_for_import(booth, file)

    def settle_codes(self, booth: Booth, header: Header) -> Header:
        """Says what the `code` column holds, if that is known without asking. Called on another thread."""
        return header

    def form(self) -> ComposeResult:
        yield from ()

    def body(self) -> ComposeResult:
        yield VerticalScroll(Static(), id="facts", classes="sound", can_focus=False)
        yield Listing().add_class("sound")
        yield Static(id="detail", classes="sound")
        yield from self.form()
        yield VerticalScroll(Static(), id="problems", can_focus=False)

    def on_mount(self) -> None:
        self.query("#problems, #encoding").set(display=False)

    def on_screen_resume(self) -> None:
        """A dialog may cover the screen as it opens, so the first reading waits until it is on top."""
        if self._unread and self.is_active:
            self._unread = False
            self.action_read()

    def show_facts(self, lines: Sequence[Content]) -> None:
        self.query_one("#facts Static", Static).update(Content("\n").join(lines))

    def on_listing_moved(self) -> None:
        picked = self.query_one(Listing).picked
        self.query_one("#detail", Static).update(Content("" if picked is None else self.detail(picked)))

    def action_step(self, by: int) -> None:
        self.query_one(Listing).step(by)
        for words in self.query("#facts, #problems"):
            words.scroll_relative(y=by, animate=False)

    def action_read(self) -> None:
        self._start_reading(self.adopt)

    def action_go(self) -> None:
        """Accept the preview, unless the list was saved since: its edits would be lost without a word."""

        def changed(reading: ListOutcome[P]) -> None:
            self.adopt(reading)
            if reading.preview is not None and self.is_active:
                step = "The preview now shows your changes. Check it, and press F5 again."
                self.tell(Notice(Tone.WARNING, f"! {self.UNDONE} yet: the list has changed", step))

        if self.source.stamp() in (None, self._stamp):
            self.accept()
        else:
            self._start_reading(changed)

    def _start_reading(self, then: Callable[[ListOutcome[P]], None]) -> None:
        if self.is_active:
            self._stamp = self.source.stamp()
            self.with_progress("Reading the list…", self._read, then, self._fail)

    def action_columns(self) -> None:
        if header := self.reading.header:
            self.ask(ColumnsDialog(header, self.reading.asked), partial(self._answer, header))

    def action_encoding(self) -> None:
        def choose(choices: list[Choice[str]]) -> None:
            self.ask(Which("Which of these reads right?", choices), lambda chosen: self._reread(encoding=chosen))

        if self.source.path and any(button.display for button in self.query("#encoding")):
            self.start_job(partial(encoding_choices, self.source.path), choose, self.refuse)

    def _answer(self, header: Header, columns: dict[str, str]) -> None:
        self._reread(columns={**header.headings.chosen, **columns}, answered_for=header.cells)

    def _reread(self, **answers: Any) -> None:
        self.source = replace(self.source, **answers)
        self.action_read()

    def _read(self, booth: Booth, progress: Progress) -> ListOutcome[P]:
        source = self.source
        if source.path is None:
            return ListOutcome(None, preview=self.preview(booth, starter_list(source.cards)))
        header = self.find_header(booth, ListFile(source.path, source.cards, source.sheet, source.encoding))
        if header.cells == source.answered_for:
            header = header.with_columns(source.columns)
        header = self.settle_codes(booth, header)
        asked = questions(header)
        if not asked and "code" not in header.headings.chosen and (example := catalogue_number(header)):
            return ListOutcome(header, doubtful_code=example)
        try:
            return ListOutcome(header, preview=self.preview(booth, read_rows(header, source.path.parent, progress)))
        except BoothError as refusal:
            return ListOutcome(header, asked, refusal=refusal)

    def _fail(self, error: Exception) -> None:
        self.adopt(ListOutcome(None, refusal=error if isinstance(error, BoothError) else BoothError(str(error))))

    def adopt(self, reading: ListOutcome[P]) -> None:
        self.reading, header, sound = reading, reading.header, reading.preview is not None
        self.query(".sound").set(display=sound)
        self.query_one("#problems").display = self.query_one("#go").disabled = not sound
        self.query("#columns").set(disabled=header is None)
        self.query("#encoding").set(display=bool(self.source.encoding or (header and header.table.encoding)))
        if reading.preview is not None:
            self.show(reading.preview)
        elif reading.refusal:
            self._show_refusal(reading.refusal)
        elif header and reading.doubtful_code:
            self._ask_about_codes(header, reading.doubtful_code)

    def _show_refusal(self, refusal: BoothError) -> None:
        lines = refusal.causes if isinstance(refusal, ListRefused | WhichSheet) else str(refusal).splitlines()
        self.query_one("#problems Static", Static).update(Content("\n".join(map(clean_line, lines))))
        if isinstance(refusal, WhichSheet):
            self.tell(Notice(Tone.WARNING, "Which sheet holds the card list?", "F4 asks again."), aloud=False)
            sheets = Which("Which sheet?", [Choice(name, "", name) for name in refusal.sheets])
            self.ask(sheets, lambda sheet: self._reread(sheet=sheet))
            return
        count = refusal.count if isinstance(refusal, ListRefused) else 1
        remedy = "F2 asks which column is which. Or fix" if self.reading.asked else "Fix"
        headline = f"× {self.UNDONE}: {plural(count, 'problem')}"
        self.tell(Notice(Tone.REFUSED, headline, f"{remedy} the list and save it. Then F4 reads it again."))
        if self.reading.asked:
            self.action_columns()

    def _ask_about_codes(self, header: Header, example: str) -> None:
        def answered(carried: bool) -> None:
            self._answer(header, {"code": header.heading(header.place_of("code") or 0) if carried else ""})

        self.query_one("#problems Static", Static).update("")
        self.tell(Notice(Tone.WARNING, "Do the cards already carry these codes?", "F4 asks again."), aloud=False)
        self.ask(CodesDialog(example), answered)
