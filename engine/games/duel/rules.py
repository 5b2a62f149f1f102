"""A duel, hand by hand. The manual's account is docs/games/duel.md."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

from pydantic import TypeAdapter

from engine.cards import Team
from engine.games.duel.cards import DuelDesign, Symbol
from engine.games.game import Decide, IllegalMove, Outcome, Rules, Seat


class Stakes(StrEnum):
    """The stakes say who leaves with which cards."""

    REGULAR = "regular"
    HIGH = "high"
    FUN = "fun"


class Allowed(StrEnum):
    """The players agree to allow unused cards, used cards or both."""

    UNUSED = "unused"
    USED = "used"
    MIXED = "mixed"


class Decider(StrEnum):
    """The step that settled a hand."""

    SYMBOL = "symbol"
    TEAM = "team"
    POINTS = "points"
    TIE = "tie"


@dataclass(frozen=True)
class Terms:
    """What the players agree before a duel."""

    teams: tuple[Team, Team] = (Team.HEROES, Team.VILLAINS)
    hands: int = 5
    cards: Allowed = Allowed.UNUSED
    stakes: Stakes = Stakes.REGULAR
    names: tuple[str, str] = ("Player 1", "Player 2")
    passes: tuple[str | None, str | None] = (None, None)  # codes. With both, the duel is for the ladder

    def name(self, seat: Seat) -> str:
        return self.names[seat - 1]

    def team(self, seat: Seat) -> Team:
        return self.teams[seat - 1]


@dataclass(frozen=True)
class Play:
    """A revealed card, with what the booth knew of it then, so that a replay needs no log."""

    seat: Seat
    code: str
    design: DuelDesign
    used: bool = False
    void: bool = False


@dataclass(frozen=True)
class TakeBack:
    """Both players agree to play the last hand again. It is a move so that the duel remembers it."""

    kind: Literal["take_back"]  # no default, or a damaged play in a save would pass for one


TAKE_BACK = TakeBack("take_back")
Move = Play | TakeBack


@dataclass(frozen=True)
class Hand:
    """One card from each player, and how it was settled."""

    plays: tuple[Play, Play]
    winner: Seat | None
    by: Decider


BEATS = {Symbol.ROCK: Symbol.SCISSORS, Symbol.SCISSORS: Symbol.PAPER, Symbol.PAPER: Symbol.ROCK}


def _loyal(terms: Terms, play: Play) -> bool:
    return play.design.team is terms.team(play.seat)


DECIDERS: tuple[tuple[Decider, Callable[[Terms, Play, Play], bool]], ...] = (
    (Decider.SYMBOL, lambda _, mine, theirs: BEATS[mine.design.symbol] is theirs.design.symbol),
    (Decider.TEAM, lambda terms, mine, theirs: _loyal(terms, mine) and not _loyal(terms, theirs)),
    (Decider.POINTS, lambda _, mine, theirs: mine.design.points > theirs.design.points),
)


def settle_hand(terms: Terms, first: Play, second: Play) -> Hand:
    """Symbols decide, then allegiance, then points."""
    for decider, beats in DECIDERS:
        if beats(terms, first, second):
            return Hand((first, second), Seat.FIRST, decider)
        if beats(terms, second, first):
            return Hand((first, second), Seat.SECOND, decider)
    return Hand((first, second), None, Decider.TIE)


@dataclass(frozen=True)
class Duel:
    """The terms, and the hands played so far."""

    terms: Terms
    hands: tuple[Hand, ...] = ()
    waiting: Play | None = None  # either player may reveal first
    taken_back: int = 0  # hands

    def prompt(self) -> Decide | Outcome:
        if not self.over:
            return Decide(self.waiting.seat.other if self.waiting else Seat.FIRST)
        return Outcome(self.leader, "more_hands" if self.leader else "draw")

    def apply(self, move: Move) -> tuple["Duel", list[Hand]]:
        if isinstance(move, TakeBack):
            if self.waiting or not self.hands:
                raise IllegalMove("A hand can be taken back only before the next one begins.")
            return replace(self, hands=self.hands[:-1], taken_back=self.taken_back + 1), []
        self._check(move)
        if self.waiting is None:
            return replace(self, waiting=move), []
        hand = settle_hand(self.terms, *sorted((self.waiting, move), key=lambda play: play.seat))
        return replace(self, hands=(*self.hands, hand), waiting=None), [hand]

    @property
    def over(self) -> bool:
        return len(self.hands) == self.terms.hands

    @property
    def plays(self) -> list[Play]:
        return [play for hand in self.hands for play in hand.plays] + ([self.waiting] if self.waiting else [])

    @property
    def leader(self) -> Seat | None:
        first, second = self.wins(Seat.FIRST), self.wins(Seat.SECOND)
        return None if first == second else Seat.FIRST if first > second else Seat.SECOND

    def wins(self, seat: Seat) -> int:
        return sum(hand.winner is seat for hand in self.hands)

    def keeps(self, seat: Seat) -> list[Play]:
        """The cards that this player leaves with."""
        return [play for hand in self.hands for play in hand.plays if (self._taker(hand) or play.seat) is seat]

    def won(self, seat: Seat) -> list[Play]:
        """The cards that this player takes from the other."""
        return [play for play in self.keeps(seat) if play.seat is not seat]

    def points_won(self, seat: Seat) -> int:
        """What those cards would score at the desk. A used one scores nothing."""
        return sum(play.design.points for play in self.won(seat) if not play.used)

    def _taker(self, hand: Hand) -> Seat | None:
        if hand.winner is None or self.terms.stakes is Stakes.FUN:
            return None
        return self.leader if self.terms.stakes is Stakes.HIGH else hand.winner

    def _check(self, play: Play) -> None:
        name = play.design.name
        if self.over:
            raise IllegalMove("This duel is over.")
        if self.waiting and self.waiting.code == play.code:  # it is face down, so it must not be named
            raise IllegalMove("That card was already played in this hand.")
        if any(earlier.code == play.code for earlier in self.plays):
            raise IllegalMove(f"{name} was already played in this duel.")
        if self.waiting and self.waiting.seat is play.seat:
            raise IllegalMove(f"{self.terms.name(play.seat)} has already shown a card for this hand.")
        if play.void:
            raise IllegalMove(f"{name} is void.")
        if self.terms.cards is Allowed.UNUSED and play.used:
            raise IllegalMove(f"{name} is used, and you agreed on unused cards.")
        if self.terms.cards is Allowed.USED and not play.used:
            raise IllegalMove(f"{name} is unused, and you agreed on used cards.")


RULES = Rules("duel", 1, TypeAdapter(Terms), TypeAdapter(list[Move]), Duel, Duel.apply)
