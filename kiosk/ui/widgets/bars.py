"""The lines above and below every screen."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from engine.cards import Team
from engine.words import shorten
from kiosk.core.devices import CAMERA, READER
from kiosk.core.notices import Tone
from kiosk.ui.keys import HELP_KEY, LAY_CARDS, MENU, KeyButton
from kiosk.ui.kiosk import kiosk_of
from kiosk.ui.palette import DOT, MUTED, TONE
from scanner.scans import Health

FOR_PLAYERS = (CAMERA, READER, "Error", "Event")  # the rest of the status bar is the staff's business
GAP = Content("  ")
HEALTH = {
    Health.GOOD: ("●", TONE[Tone.GOOD]),
    Health.IDLE: ("○", MUTED),
    Health.TROUBLE: ("▲", f"bold {TONE[Tone.WARNING]}"),
}


class TopBar(Horizontal):
    """The top bar shows the screen's name and the totals."""

    DEFAULT_CSS = """
    TopBar { height: 1; background: $panel; }
    TopBar #place { width: 1fr; text-wrap: nowrap; text-overflow: ellipsis; }
    TopBar #totals { width: auto; }
    TopBar KeyButton.-style-default { margin: 0; }
    """

    def __init__(self, heading: str, *, helped: bool) -> None:
        super().__init__()
        self._heading = heading
        self._helped = helped

    def compose(self) -> ComposeResult:
        yield KeyButton(MENU)
        if self._helped:
            yield KeyButton(HELP_KEY)
        yield Static(self._place(), id="place")
        yield Static(id="totals")

    def show_place(self) -> None:
        self.query_one("#place", Static).update(self._place())

    def _place(self) -> Content:
        app = kiosk_of(self)
        where = f" · {app.session.booth.ledger.name} · {app.session.booth.laptop.station}" if app.has_booth else ""
        return Content.assemble(("│ ", MUTED), (self._heading, "bold"), (where, MUTED))

    def on_mount(self) -> None:
        if not kiosk_of(self).players_only:  # a lead may be keeping the totals for the ceremony
            for name in ("score", "teams"):
                self.watch(self.app, name, self._show_score)

    def _show_score(self) -> None:
        score, teams = kiosk_of(self).score, kiosk_of(self).teams
        totals = [(f" {teams[t].badge} {score.of(t):,} ", f"bold white on {teams[t].fill}") for t in Team if score]
        self.query_one("#totals", Static).update(Content.assemble(*totals))


class CodeLine(Horizontal):
    """Where typed codes appear. In practice it also carries the mark that nothing counts."""

    DEFAULT_CSS = """
    CodeLine { height: 1; padding-left: 1; }
    CodeLine #code { width: 1fr; text-wrap: nowrap; text-overflow: ellipsis; }
    CodeLine #practice { width: auto; padding: 0 1; background: $warning; color: $background; text-style: bold; }
    CodeLine KeyButton.-style-default { margin: 0; }
    """

    def compose(self) -> ComposeResult:
        yield Static(id="code")
        if kiosk_of(self).practising:
            yield Static("PRACTICE: nothing counts", id="practice")
            yield KeyButton(LAY_CARDS)

    def on_mount(self) -> None:
        for name in ("code_line", "hint_line"):
            self.watch(self.app, name, self._show)

    def _show(self) -> None:
        app = kiosk_of(self)
        if app.code_line:
            typed = DOT * len(app.code_line) if app.players_only else app.code_line.upper()
            said = Content.assemble(("Code ", MUTED), (typed[-24:] + "_", "bold"), (" Enter", MUTED))
        elif app.hint_line:
            said = Content.styled(app.hint_line, TONE[Tone.WARNING])
        else:
            said = Content.styled("Code _ scan, or type and Enter", MUTED)
        self.query_one("#code", Static).update(said, layout=False)


class StatusBar(Static):
    """The status bar shows the state of each device and service."""

    DEFAULT_CSS = "StatusBar { height: auto; min-height: 1; max-height: 2; padding: 0 1; background: $panel; }"

    def on_mount(self) -> None:
        self.watch(self.app, "statuses", self._show)

    def on_resize(self) -> None:
        self._show()

    def _show(self) -> None:
        """An item that does not fit goes to the second line whole."""
        first: list[Content] = []
        second: list[Content] = []
        for name, state in sorted(kiosk_of(self).statuses.items()):
            if kiosk_of(self).players_only and name not in FOR_PLAYERS:
                continue
            symbol, style = HEALTH[state.health]
            item = Content.styled(f"{symbol} {name}: {shorten(state.words, 60)}", style)
            fits = GAP.join([*first, item]).cell_length <= self.app.size.width - self.styles.padding.width
            (first if fits or not first else second).append(item)
        lines = [GAP.join(line) for line in (first, second) if line]
        self.update(Content("\n").join(lines), layout=self.size.height != max(len(lines), 1))
