"""A card list as it was read, before it becomes a batch."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content

from engine.card_sets import studies
from engine.cards import LONGEST_NAME, Share, balance
from engine.catalog.card_list import CardList
from engine.catalog.rows import ListRow
from engine.errors import BoothError
from engine.store.queries.records import BatchRecord
from engine.teams import Teams
from engine.words import plural, shorten
from kiosk.core.booth import Booth
from kiosk.core.notices import Notice, Tone
from kiosk.core.reports import Column
from kiosk.features.cards import messages
from kiosk.features.cards.importing import check_codes_are_free, find_repeat, import_batches
from kiosk.features.cards.renumbering import growth_notes
from kiosk.features.cards.ui.list_screen import COLUMNS_KEY, ENCODING_KEY, READ_KEY, ListScreen, ListSource
from kiosk.features.cards.ui.trial import TrialScreen
from kiosk.features.cards.ui.update import UpdateScreen
from kiosk.features.cards.updating import plan_for
from kiosk.features.games.simulating import try_list
from kiosk.ui.dialogs import Question, Which
from kiosk.ui.keys import BACK, Key
from kiosk.ui.palette import MUTED, TONE
from kiosk.ui.widgets.choices import Choice
from kiosk.ui.widgets.field import Field
from kiosk.ui.widgets.listing import Listing

COLUMNS = (Column("Row", 5, right=True), Column("Name", 22), Column("Card"), Column("Copies", 6, right=True))
BOM = "\ufeff"  # without it, Excel reads UTF-8 as something else


@dataclass(frozen=True)
class Import:
    """A list that is ready to be imported."""

    cards: CardList
    facts: list[Content]
    earlier: BatchRecord | None  # of the same rows, or nearly
    revises: bool  # it differs from the earlier batch


class PreviewScreen(ListScreen[Import]):
    """Shows what a list would import. `done` is told how it ended, for the screen beneath."""

    HEADING = "Import"
    UNDONE = "Nothing was imported"
    AUTO_FOCUS = "Input"

    def __init__(self, source: ListSource, done: Callable[[Notice], object]) -> None:
        super().__init__(source)
        self._done = done

    def keys(self) -> list[Key]:
        of_file = [COLUMNS_KEY, ENCODING_KEY] if self.source.path else [Key("F3", "Save to edit", "save_starter")]
        trial = [Key("F8", "Test", "test")] if self._can_be_played else []
        return [BACK, *of_file, READ_KEY, *trial, Key("F5", "Import", "go", primary=True, id="go")]

    @property
    def _can_be_played(self) -> bool:
        return self.source.cards.game in studies()

    def form(self) -> ComposeResult:
        hint = "a name for this batch, such as Main run"
        yield Field("Label", hint=hint, longest=LONGEST_NAME).add_class("sound")

    def preview(self, booth: Booth, cards: CardList) -> Import:
        repeat = find_repeat(booth, cards)
        revises = repeat is not None and not repeat.same
        if repeat and repeat.same:
            with suppress(BoothError):  # a digest says nothing of rarities, artists or line breaks
                revises = plan_for(booth, cards, repeat.batch).matters
        if not revises:
            check_codes_are_free(booth, cards.rows)
        return Import(
            cards,
            _facts(cards, booth.ledger.teams, [] if repeat else growth_notes(booth, cards)),
            repeat.batch if repeat else None,
            revises,
        )

    def show(self, preview: Import) -> None:
        self.show_facts(preview.facts)
        self.query_one(Listing).show(COLUMNS, preview.cards.rows, partial(_row, self.kiosk.teams), "")
        self.query_one("Input").focus()
        size = messages.list_size(preview.cards)
        if preview.earlier and preview.revises:
            nearly = f"It is nearly the list of '{preview.earlier.title}'. F5 offers to update that batch."
            self.tell(Notice(Tone.WARNING, f"! {size}, much like an earlier batch", nearly))
        elif preview.earlier:
            self.tell(Notice(Tone.WARNING, f"! {size}, imported before", _where(preview.earlier)))
        else:
            step = "Read the names (↑ ↓), type a label if you like, and press F5."
            if self._can_be_played:
                step = "Read the cards (↑ ↓). F8 has bots play them, and F5 imports them."
            self.tell(Notice(Tone.NEUTRAL, size, step))

    def detail(self, picked: ListRow) -> str:
        return f"{picked.design.name}: {messages.card_words(picked, self.kiosk.teams)}"

    def action_test(self) -> None:
        if self.reading.preview and self.is_active:
            job = partial(try_list, self.source.cards.game, self.reading.preview.cards.copies)
            self.with_progress(
                "Bots are playing the list…",
                lambda _, progress: job(progress),
                lambda tried: self.app.push_screen(TrialScreen(*tried)),
            )

    def action_save_starter(self) -> None:
        if self.source.path is None:
            next_step, cards = "Edit it in a spreadsheet and save it. Then F4 reads it again.", self.source.cards
            self.save_text(f"{cards.game}-cards.csv", BOM + cards.starter(), next_step, self._follow)

    def accept(self) -> None:
        preview = self.reading.preview
        if preview and preview.earlier and preview.revises:
            choices: list[Choice[Callable[[], None]]] = [
                Choice("Update", f"'{shorten(preview.earlier.title, 24)}' keeps its codes", self._update),
                Choice("More cards", "A second set, which scores as well", partial(self._import, again=True)),
            ]
            self.ask(Which("Is this a revised list?", choices), lambda then: then())
        elif preview and preview.earlier:
            detail = _where(preview.earlier)
            self.ask(Question("Make more cards from the same rows?", detail, "More cards"), self._import)
        elif self.is_active:
            self._import(again=False)

    def _follow(self, path: Path) -> None:
        self.source = replace(self.source, path=path)
        self._stamp = self.source.stamp()

    def _update(self) -> None:
        if self.reading.preview and self.reading.preview.earlier:
            label = self.query_one(Field).value
            self.app.switch_screen(UpdateScreen(self.source, self.reading.preview.earlier, self._done, label))

    def _import(self, again: bool) -> None:
        if self.reading.preview:
            cards, label = self.reading.preview.cards, self.query_one(Field).value
            job = partial(import_batches, cards=cards, again=again, label=label)
            self.with_progress(f"Making {plural(cards.cards, 'card')}…", lambda own, _: job(own), self._imported)

    def _imported(self, batches: list[BatchRecord]) -> None:
        self.app.pop_screen()
        self.kiosk.follow_log()
        size = plural(sum(batch.cards for batch in batches), "card")
        several = f", in {len(batches):,} batches" if len(batches) > 1 else ""
        self._done(Notice(Tone.DONE, f"√ Imported {size}{several}", "Next, print a proof: press F5."))


def _where(batch: BatchRecord) -> str:
    return f"See '{batch.title}'. Printing it again needs no import."


def _row(teams: Teams, row: ListRow) -> list[str]:
    return [str(row.number), row.design.name, messages.card_words(row, teams), f"{row.copies:,}"]


def _facts(cards: CardList, teams: Teams, more: list[str]) -> list[Content]:
    def words(share: Share) -> str:
        return f"{share.value} {share.cards:,}" + (f" ({share.points:,} pts)" if share.points else "")

    lines = [Content.styled(note, TONE[Tone.WARNING]) for note in (*messages.batches_made(cards), *cards.notes, *more)]
    for trait, shares in groupby(balance(cards.copies, lambda team: teams[team].name), lambda share: share.trait):
        lines.append(Content.assemble((f"By {trait}: ", MUTED), " · ".join(map(words, shares))))
    return lines
