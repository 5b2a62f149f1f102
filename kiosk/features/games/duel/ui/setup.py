"""Agreeing a duel's terms."""

from textual.app import ComposeResult
from textual.containers import Vertical

from engine.cards import Team
from engine.games.duel.rules import RULES, Allowed, Duel, Hand, Move, Stakes, Terms
from engine.games.game import Seat
from engine.games.match import Match
from engine.tally.ladder import Pass
from kiosk.core.notices import Notice, Tone
from kiosk.features.games.duel.duelling import KeptDuel
from kiosk.features.games.duel.seating import with_passes
from kiosk.features.games.duel.ui.table import DuelScreen
from kiosk.features.games.ui.terms import PassLines, TermsScreen
from kiosk.ui.widgets.choices import Choice, Picker

MOST_HANDS = 50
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


class DuelSetupScreen(TermsScreen[Terms, Duel, Move, Hand]):
    """Lets two players agree a duel's terms."""

    HEADING = "Duel"
    HELP = DuelScreen.HELP
    RULES = RULES
    NOUN = "duel"
    WITHOUT_PASSES = "This duel is not for the ladder."

    def body(self) -> ComposeResult:
        usual = Terms()
        teams = [Choice(self.kiosk.teams[team].badge, "", team) for team in Team]
        self._first = Picker("Player 1's team", teams, usual.teams[0])
        self._second = Picker("Player 2's team", teams, usual.teams[1])
        self._hands = Picker("Cards each", [Choice(str(n), "", n) for n in range(1, MOST_HANDS + 1)], usual.hands)
        self._cards = Picker("Which cards", CARDS, usual.cards)
        self._stakes = Picker("Stakes", STAKES, usual.stakes)
        yield Vertical(PassLines(), self._first, self._second, self._hands, self._cards, self._stakes, id="terms")

    async def introduce(self) -> None:
        self.tell(Notice(Tone.NEUTRAL, "Agree the terms", "Change them with the arrow keys or the mouse, then F5."))

    def pass_seated(self, seat: Seat, player: Pass) -> str:
        (self._first if seat is Seat.FIRST else self._second).pick(player.team)
        if len(self.seated) < len(Seat):
            return "Now the other player's pass."
        return "This duel is for the ladder. F5 starts it."

    def asks_before_replacing(self, put_aside: Match[Terms, Duel, Move, Hand]) -> bool:
        return False  # a duel lasts a minute, and its players have left

    def table_for(self, kept: KeptDuel) -> DuelScreen:
        return DuelScreen(kept)

    def agreed(self) -> Terms:
        teams = self._first.value, self._second.value
        return with_passes(Terms(teams, self._hands.value, self._cards.value, self._stakes.value), self.seated)
