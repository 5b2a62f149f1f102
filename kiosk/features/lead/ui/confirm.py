"""The last step of every correction: see its effect, give the reason, and agree."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from engine.errors import BoothError
from engine.tally.entries import LONGEST_REASON
from engine.words import clean_line
from kiosk.features.lead.effects import Effect, EffectOutdated, Proposal, carry_out, foresee
from kiosk.features.lead.messages import consequences, totals_change
from kiosk.ui.dialog import Dialog
from kiosk.ui.jobs import run_job, with_own_booth
from kiosk.ui.keys import GO_BACK, Key
from kiosk.ui.widgets.field import Field
from kiosk.ui.widgets.listing import lines_of


class Confirm(Dialog[Effect]):
    """Shows a correction's effect, takes the reason, and makes the correction."""

    KEYS = [GO_BACK, Key("F5", "Leave it", "close", primary=True), Key("F6", "Do it", "agree", id="agree")]
    BINDINGS = [("up", "scroll(-1)"), ("down", "scroll(1)")]
    DEFAULT_CSS = """
    Confirm #effect { max-height: 10; margin: 1 0; padding: 0 2; scrollbar-size-vertical: 1; }
    """

    def __init__(self, proposal: Proposal) -> None:
        super().__init__(f"{proposal.title}?")
        self._proposal = proposal
        self._reason = Field("Reason", hint="" if proposal.needs_reason else "optional", longest=LONGEST_REASON)
        self._foreseen: Effect | None = None
        self._writing = False

    def body(self) -> ComposeResult:
        yield Static(Content(self._proposal.detail), classes="muted")
        yield VerticalScroll(Static("Working out the effect…\n", id="lines"), id="effect", can_focus=False)
        yield self._reason
        yield Static(classes="trouble")

    def on_mount(self) -> None:
        self.run_worker(self._foresee())

    def action_scroll(self, by: int) -> None:
        self.query_one("#effect").scroll_relative(y=by, animate=False)

    def action_close(self) -> None:
        if not self._writing:  # it cannot be called back, so its result must be seen
            super().action_close()

    def action_agree(self) -> None:
        if not self._foreseen or self._writing:
            return
        if self._proposal.needs_reason and not clean_line(self._reason.value):
            self.complain("Type the reason first. It stays in the history.")
        else:
            self._writing = True
            self.complain("Saving…")
            self.run_worker(self._carry_out(self._reason.value))

    async def _foresee(self) -> None:
        self._foreseen = None
        try:
            effect = await run_job(with_own_booth(self.booth, lambda booth: foresee(booth, self._proposal)))
        except BoothError as error:
            said = Content(str(error))
        else:
            self._foreseen = effect if effect.changed else None
            lines = totals_change(effect, self.booth.ledger.teams) + consequences(effect, self.booth.ledger.teams)
            said = lines_of(lines if effect.changed else ["That is so already. Nothing would change."])
        self.query_one("#lines", Static).update(said)
        self.query_one("#agree").display = self._reason.display = self._foreseen is not None

    async def _carry_out(self, reason: str) -> None:
        try:
            self.answer(
                await run_job(
                    with_own_booth(self.booth, lambda b: carry_out(b, self._proposal, reason, self._foreseen))
                )
            )
        except BoothError as error:
            if isinstance(error, EffectOutdated):
                await self._foresee()
            self.complain(str(error))
        self._writing = False
