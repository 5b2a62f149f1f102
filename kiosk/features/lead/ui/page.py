"""What the pages of the lead's desk share: a report that follows the log, and corrections that show their effect."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from engine.cards import Team
from engine.errors import BoothError
from kiosk.core.booth import Booth
from kiosk.core.notices import Notice, Tone
from kiosk.core.reports import Cell, Report
from kiosk.features.lead.effects import Effect, Proposal
from kiosk.features.lead.ui.confirm import Confirm
from kiosk.features.lead.ui.forms import ProposalForm
from kiosk.ui.jobs import run_job, with_own_booth
from kiosk.ui.keys import BACK, Key
from kiosk.ui.screen import BoothScreen
from kiosk.ui.widgets.listing import Listing, lines_of

FAR = 10**9  # rows
RETRY = 2.0  # seconds


class ReportPage(BoothScreen):
    """Shows one report, and draws it again when the log changes."""

    HELP = Path(__file__).with_name("help.md").read_text(encoding="utf-8")
    GUIDE: ClassVar[tuple[str, str]] = ("", "")
    PICKING: ClassVar[bool] = True
    AUTO_FOCUS = "Choices, Input"
    BINDINGS = [
        *(("up", "step(-1)"), ("down", "step(1)"), ("pageup", "leaf(-1)"), ("pagedown", "leaf(1)")),
        *(("home", f"step(-{FAR})"), ("end", f"step({FAR})")),
    ]
    DEFAULT_CSS = """
    ReportPage #facts { height: auto; max-height: 50%; margin: 1 0; scrollbar-size-vertical: 1; }
    ReportPage.-tall #facts { margin: 0 0 1 0; }
    ReportPage #detail { height: 2; color: $muted; padding: 0 1; }
    ReportPage.-tall #detail { height: 3; margin-top: 1; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.shown: Report[Any] | None = None
        self._loading = self._stale = self._failing = False

    def report(self, booth: Booth) -> Report[Any]:
        """Called on another thread."""
        raise NotImplementedError

    def keys(self) -> list[Key]:
        return [BACK, *(replace(key, primary=key.cap == "F5", id=key.cap.lower()) for key in self.KEYS)]

    def body(self) -> ComposeResult:
        yield VerticalScroll(Static(id="summary"), id="facts", can_focus=False)
        yield from self.middle()
        yield Static(id="detail")

    def middle(self) -> ComposeResult:
        yield Listing(picking=self.PICKING)

    @property
    def picked(self) -> Any | None:
        return self.query_one(Listing).picked

    def on_mount(self) -> None:
        self.tell(Notice(Tone.NEUTRAL, *self.GUIDE), aloud=False)

    def on_screen_resume(self) -> None:
        self.log_changed()

    def log_changed(self) -> None:
        self._stale = True
        if self.is_active and not self._loading:
            self._loading = True
            self.run_worker(self._load())

    async def _load(self) -> None:
        while self._stale:
            self._stale = False
            try:
                self.shown = await run_job(with_own_booth(self.booth, self.report))
            except (BoothError, OSError) as error:
                self.tell(Notice(Tone.REFUSED, "× Not shown", str(error)), aloud=not self._failing)
                self._failing = True
                self.set_timer(RETRY, self.log_changed)
            else:
                if self._failing:
                    self.tell(Notice(Tone.NEUTRAL, *self.GUIDE), aloud=False)
                self._failing = False
                self.show(self.shown)
        self._loading = False

    def show(self, report: Report[Any]) -> None:
        self.query_one("#summary", Static).update(lines_of(report.summary))
        self.query_one("#facts").display = bool(report.summary)
        self.query_one("#detail").display = report.detail is not None
        self.query_one(Listing).show(report.columns, report.items, partial(self._row, report), report.empty)

    def _row(self, report: Report[Any], item: Any) -> Sequence[Cell]:
        try:
            return report.row(self.booth, item)
        except BoothError:  # the next load says what is wrong
            return ()

    def on_listing_moved(self) -> None:
        if self.shown and self.shown.detail:
            with self.explaining("Not shown"):
                detail = "" if self.picked is None else self.shown.detail(self.booth, self.picked)
                self.query_one("#detail", Static).update(Content(detail))

    def action_step(self, by: int) -> None:
        self.query_one(Listing).step(by)

    def action_leaf(self, by: int) -> None:
        self.action_step(by * (self.query_one(Listing).size.height - 1))

    def fill_in(self, form: ProposalForm) -> None:
        self.ask(form, self.propose)

    def propose(self, proposal: Proposal) -> None:
        def done(effect: Effect) -> None:
            teams = self.booth.ledger.teams
            gains = ", ".join(f"{teams[team].name} {effect.gain(team):+,}" for team in Team if effect.gain(team))
            self.tell(Notice(Tone.DONE, f"√ Done: {proposal.title}", f"{gains or 'The totals are unchanged'}."))
            self.kiosk.follow_log()

        self.ask(Confirm(proposal), done)
