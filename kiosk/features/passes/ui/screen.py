"""Making passes, and printing them."""

import re
from functools import partial
from pathlib import Path

from textual.app import ComposeResult

from engine.cards import Team
from engine.errors import BoothError
from engine.tally.entries import short_id
from engine.tally.ladder import Pass, PassBatchRecord
from engine.teams import Teams
from engine.words import plural
from kiosk.core.booth import Booth
from kiosk.core.notices import Notice, Tone
from kiosk.core.reports import Cell, Column, team_cell
from kiosk.features.passes.making import MOST_AT_ONCE, make_passes, passes_to_print
from kiosk.printing.passes import print_passes
from kiosk.printing.printer import PrinterSetup, offset_note
from kiosk.printing.run import Progress
from kiosk.printing.stickers import LABELS, Labels
from kiosk.ui.file_screen import SHOW_FILE, FileScreen
from kiosk.ui.form import Form
from kiosk.ui.keys import BACK, Key
from kiosk.ui.widgets.choices import Choice, Picker
from kiosk.ui.widgets.field import Field
from kiosk.ui.widgets.listing import Listing

COLUMNS = (Column("Batch"), Column("Team"), Column("Passes", 9, right=True))


def _batch_form(teams: Teams) -> Form[tuple[Team, int]]:
    def read(team: Team, typed: str) -> tuple[Team, int]:
        typed = typed.replace(",", "").strip()
        if not (typed.isdecimal() and 1 <= int(typed) <= MOST_AT_ONCE):
            raise BoothError(f"Type how many, from 1 to {MOST_AT_ONCE:,}.")
        return team, int(typed)

    team = Picker("Team", [Choice(teams[team].badge, "", team) for team in Team])
    how_many = Field("How many", hint=f"1 to {MOST_AT_ONCE:,}", longest=6)
    return Form("New passes", [team, how_many], "Make them", read, "← → pick the team, and ↓ leads to the number.")


class PassesScreen(FileScreen):
    """Lists the batches of passes, makes one, and prints one."""

    HEADING = "Passes"
    HELP = Path(__file__).with_name("help.md").read_text(encoding="utf-8")
    KEYS = [
        BACK,
        Key("F2", "New", "new"),
        Key("F3", "Start at", "start"),
        SHOW_FILE,
        Key("F4", "Proof", "print(True)"),
        Key("F5", "Make the file", "print(False)", primary=True),
    ]
    BINDINGS = [("up", "step(-1)"), ("down", "step(1)"), ("left", "labels(-1)"), ("right", "labels(1)")]
    DEFAULT_CSS = "PassesScreen #body Picker { margin: 1 0; } PassesScreen Listing { margin-bottom: 1; }"

    _start = 1  # the first free label

    def body(self) -> ComposeResult:
        usual = next(labels for labels in LABELS.values() if labels.paper is self.preferences.paper)
        picker = Picker("Labels (← →)", [Choice(name, each.summary, each) for name, each in LABELS.items()], usual)
        picker.can_focus = False
        yield picker
        yield Listing()

    def on_mount(self) -> None:
        step = "F2 makes a batch for one team. Pick a batch with ↑ ↓, and F5 prints it."
        self.tell(Notice(Tone.NEUTRAL, "A pass gives a player a name, and a place on the ladder", step), aloud=False)
        self.log_changed()

    def log_changed(self) -> None:
        def row(batch: PassBatchRecord) -> list[Cell]:
            return [short_id(batch.id), team_cell(self.booth.ledger.teams[batch.team]), f"{batch.passes:,}"]

        self.query_one(Listing).show(COLUMNS, self.booth.passes.batches()[::-1], row, "No passes yet")

    def action_step(self, by: int) -> None:
        self.query_one(Listing).step(by)

    def action_labels(self, by: int) -> None:
        self.query_one(Picker).action_step(by)

    def action_start(self) -> None:
        def keep(start: int) -> None:
            self._start = start
            self.tell(
                Notice(Tone.NEUTRAL, f"The next file starts at label {start}", "F4 makes a proof, and F5 the file.")
            )

        field = Field("Start at label", hint="counting along the rows", longest=2)
        self.ask(
            Form("Is the first sheet part-used?", [field], "Start there", self.query_one(Picker).value.read_start), keep
        )

    def action_new(self) -> None:
        def make(order: tuple[Team, int]) -> None:
            self.with_progress("Making passes…", lambda booth, _: make_passes(booth, *order), self._made)

        self.ask(_batch_form(self.booth.ledger.teams), make)

    def _made(self, made: list[Pass]) -> None:
        self.kiosk.follow_log()
        self.log_changed()
        self.action_step(-len(self.booth.passes.batches()))
        headline = f"√ Made {plural(len(made), 'pass', 'passes')} for {self.booth.ledger.teams[made[0].team].name}"
        self.tell(Notice(Tone.DONE, headline, f"The first is {made[0].name}. F5 prints them."))

    def action_print(self, proof: bool) -> None:
        with self.explaining("Not printed"):
            if (batch := self.query_one(Listing).picked) is None:
                raise BoothError("There are no passes yet. F2 makes some.")
            team = "-".join(re.findall(r"\w+", self.booth.ledger.teams.in_cell(batch.team)))
            name = f"{'proof-' if proof else ''}passes-{team}-{short_id(batch.id)}.pdf"
            passes, labels = passes_to_print(self.booth, batch.id), self.query_one(Picker).value
            self.save(name, partial(_write, passes, labels, proof, self._start), None if proof else self._used_up)

    def _used_up(self, _: Path) -> None:
        self._start = 1


def _write(
    passes: list[Pass], labels: Labels, proof: bool, start: int, booth: Booth, out: Path, progress: Progress
) -> str:
    offset = booth.laptop.recall(PrinterSetup).labels
    pages = print_passes(booth.ledger, passes, out, labels, proof=proof, start=start, offset=offset, progress=progress)
    return f"{plural(pages, 'page')}. Print at 100%.{offset_note('labels', offset)}"
