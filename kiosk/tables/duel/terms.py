"""Agreeing a duel's terms."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from engine.cards import Team
from engine.games.duel.rules import RULES, Allowed, Stakes, Terms
from engine.games.match import Match
from kiosk.booth.matches import KeptMatch
from kiosk.palette import team_badge
from kiosk.screens.base import BoothScreen
from kiosk.tables.duel.table import DuelScreen
from kiosk.widgets.choices import Choice, Picker
from kiosk.widgets.key_button import KeyButton
from kiosk.wording import Notice, Tone
from scanner.scans import Scan

MOST_HANDS = 50
TEAMS = [Choice(team_badge(team), "", team) for team in Team]
CARDS = [
    Choice("Unused", "no punched cards", Allowed.UNUSED),
    Choice("Used", "punched cards only", Allowed.USED),
    Choice("Mixed", "any card", Allowed.MIXED),
]
STAKES = [
    Choice("For keeps", "a pair a hand", Stakes.REGULAR),
    Choice("High stakes", "winner takes all", Stakes.HIGH),
    Choice("For fun", "all cards go home", Stakes.FUN),
]


class TermsScreen(BoothScreen):
    HEADING = "Duel"
    HELP = DuelScreen.HELP
    BINDINGS = [("f5", "start"), ("f6", "resume")]
    DEFAULT_CSS = """
    TermsScreen #terms { height: 1fr; align: center middle; }
    TermsScreen Picker { width: 76; }
    """

    def body(self) -> ComposeResult:
        usual = Terms()
        self._first = Picker("Player 1's team", TEAMS, usual.teams[0])
        self._second = Picker("Player 2's team", TEAMS, usual.teams[1])
        self._hands = Picker("Cards each", [Choice(str(n), "", n) for n in range(1, MOST_HANDS + 1)], usual.hands)
        self._cards = Picker("Which cards", CARDS, usual.cards)
        self._stakes = Picker("Stakes", STAKES, usual.stakes)
        yield Vertical(self._first, self._second, self._hands, self._cards, self._stakes, id="terms")
        with Horizontal(classes="buttons"):
            yield KeyButton("Esc", "Back", "back")
            yield KeyButton("F1", "How to play", "help")
            yield KeyButton("F6", "Resume the last duel", "resume", id="resume")
            yield KeyButton("F5", "Start the duel", "start", classes="primary")

    def on_screen_resume(self) -> None:
        self.tell(Notice(Tone.NEUTRAL, "Agree the terms", "Change them with the arrow keys or the mouse, then F5."))
        self.query_one("#resume").display = False
        with self.explaining():
            self.query_one("#resume").display = KeptMatch.resume(self.booth, RULES) is not None

    def scanned(self, scan: Scan) -> None:
        self.tell(Notice(Tone.WARNING, "The duel has not started", "Press F5, then scan that card again."))

    def action_start(self) -> None:
        teams = self._first.value, self._second.value
        terms = Terms(teams, self._hands.value, self._cards.value, self._stakes.value)
        self.app.push_screen(DuelScreen(KeptMatch(self.booth, Match(RULES, terms))))

    def action_resume(self) -> None:
        with self.explaining():
            if kept := KeptMatch.resume(self.booth, RULES):
                self.app.push_screen(DuelScreen(kept))
