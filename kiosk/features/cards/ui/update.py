"""What a revised list would change, before its batch is updated."""

from collections.abc import Callable
from dataclasses import replace

from textual.content import Content

from engine.catalog.card_list import CardList, ListFile
from engine.catalog.header import Header
from engine.store.queries.records import BatchRecord
from engine.teams import Teams
from engine.words import plural, shorten
from kiosk.core.booth import Booth
from kiosk.core.notices import Notice, Tone
from kiosk.core.reports import Column
from kiosk.features.cards import messages
from kiosk.features.cards.changes import Change
from kiosk.features.cards.pairing import Answers
from kiosk.features.cards.remembered import header_for_update
from kiosk.features.cards.ui.list_dialogs import WhatBecame
from kiosk.features.cards.ui.list_screen import COLUMNS_KEY, ENCODING_KEY, READ_KEY, ListScreen, ListSource
from kiosk.features.cards.updating import Update, carry_out, codes_are_catalogue_numbers, plan_for, plan_update
from kiosk.ui.dialogs import Question
from kiosk.ui.keys import BACK, Key
from kiosk.ui.palette import MUTED
from kiosk.ui.widgets.listing import Listing

COLUMNS = (Column("Row", 5, right=True), Column("Name", 22), Column("Change"))


class UpdateScreen(ListScreen[Update]):
    """Shows an update of `batch`. `done` is told how it ended, for the screen beneath."""

    HEADING = "Update"
    UNDONE = "Nothing was updated"
    KEYS = [BACK, COLUMNS_KEY, ENCODING_KEY, READ_KEY, Key("F5", "Update", "go", primary=True, id="go")]
    DEFAULT_CSS = "UpdateScreen #facts { max-height: 8; }"

    def __init__(
        self, source: ListSource, batch: BatchRecord, done: Callable[[Notice], object], label: str = ""
    ) -> None:
        super().__init__(source)
        self._batch, self._done, self._label = batch, done, label

    def find_header(self, booth: Booth, file: ListFile) -> Header:
        return header_for_update(booth, file, self._batch)

    def settle_codes(self, booth: Booth, header: Header) -> Header:
        return header.with_columns({"code": ""}) if codes_are_catalogue_numbers(booth, self._batch, header) else header

    def preview(self, booth: Booth, cards: CardList) -> Update:
        return plan_for(booth, cards, self._batch, self._label)

    def show(self, preview: Update) -> None:
        if preview.doubts:
            self._show_doubts(preview)
            return
        effects = map(Content, messages.effects(preview, self.kiosk.teams) if preview.matters else ())
        self.show_facts([*effects, *(Content.styled(note, MUTED) for note in messages.update_notes(preview))])
        self.query_one(Listing).show(
            COLUMNS,
            [row for change in preview.changes for row in _rows(change, self.kiosk.teams)],
            list,
            "No design changes",
        )
        self.query_one("#go").disabled = not preview.matters
        titles = shorten(", ".join(each.title for each in preview.batches), 30)
        if preview.matters:
            next_step = f"Read the changes (↑ ↓). F5 updates {titles}, and codes stay."
        else:
            next_step = f"This is the list of {titles} already. Save your changes, and F4 reads it again."
        self.tell(Notice(Tone.NEUTRAL, messages.update_size(preview), next_step))

    def detail(self, picked: list[str]) -> str:
        return ": ".join(filter(None, picked[1:]))

    def accept(self) -> None:
        update = self.reading.preview
        if not (update and update.matters and self.is_active):
            return
        if update.doubts:
            self._ask_what_became(update)
            return
        voided = sum(len(change.dropped) for change in update.changes)
        risks = [f"{plural(voided, 'card')} can then no longer be counted."] if voided else []
        if any(update.gains.values()):
            risks.append("The teams' totals change.")
        if risks:
            self.ask(Question("Update?", " ".join(risks), "Update", "Not now"), lambda _: self._carry_out(update))
        else:
            self._carry_out(update)

    def _show_doubts(self, update: Update) -> None:
        self.show_facts([Content("A column 'id' in your list avoids these questions. F4 forgets your answers.")])
        rows = [["", doubt.label, "renamed, changed or replaced?"] for doubt in update.doubts]
        self.query_one(Listing).show(COLUMNS, rows, list, "")
        headline = f"? What became of {plural(len(rows), 'design')}?"
        self.tell(Notice(Tone.WARNING, headline, "Printed cards depend on it. F5 asks."), aloud=False)
        self._ask_what_became(update)

    def _ask_what_became(self, update: Update) -> None:
        def answered(answer: Answers) -> None:
            if not answer:
                return
            cards, (batch, label, answers) = update.cards, update.asked_for
            self.with_progress(
                "Comparing…",
                lambda booth, _: plan_update(booth, cards, batch, label, {**answers, **answer}),
                lambda planned: self.adopt(replace(self.reading, preview=planned)),
            )

        self.ask(WhatBecame(update.doubts[0], self.kiosk.teams), answered)

    def _carry_out(self, update: Update) -> None:
        self.with_progress("Updating…", lambda booth, _: carry_out(booth, update), self._updated)

    def _updated(self, update: Update) -> None:
        self.app.pop_screen()
        self.kiosk.follow_log()
        self._done(Notice(Tone.DONE, f"√ Updated: {messages.update_size(update)}", messages.to_print(update)))


def _rows(change: Change, teams: Teams) -> list[list[str]]:
    """A line for each thing that changes."""
    first, *others = messages.change_words(change, teams)
    return [[str(change.row.number) if change.row else "", change.name, first], *(["", "", each] for each in others)]
