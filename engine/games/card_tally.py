"""How each card fared in games between bots, and whether chance could explain it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from math import sqrt
from statistics import NormalDist

from engine.games.game import Seat

RISK = 0.05  # that a margin misses the true share, and that any card of an even list is called strong or weak
TOLERATED = 0.05  # a card this near the average share is fair, however many games show the difference


class Strength(StrEnum):
    TOO_STRONG = "too strong"
    TOO_WEAK = "too weak"
    NEVER_PLAYED = "never played"


@dataclass(frozen=True)
class CardResult:
    name: str
    played: int  # decided games, counted once for each side that played it
    won: float | None  # the share of those
    margin: float | None  # of that share
    verdict: Strength | None


class CardTally:
    """Counts the games in which each card was played, and those that its player won.

    It goes by name: hashing a whole design for every card played would cost more than the game.
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._names = list(dict.fromkeys(names))
        self._seen: set[str] = set()
        self.played: Counter[str] = Counter()
        self.won: Counter[str] = Counter()

    def record(self, played: Iterable[tuple[Seat, str]], winner: Seat | None) -> None:
        cards = set(played)
        self._seen.update([name for _, name in cards])
        if winner:
            self.played.update([name for _, name in cards])
            self.won.update([name for seat, name in cards if seat is winner])

    @property
    def average(self) -> float:
        """The share that cards are judged against. It is not a half, since a winner gets to play more cards."""
        return self.won.total() / self.played.total() if self.played else 0.5

    def results(self) -> list[CardResult]:
        """Return every card, the strongest first."""
        average = self.average
        results = [self._result(name, average) for name in self._names]
        return sorted(results, key=lambda card: (1 if card.won is None else -card.won, card.name))

    def _result(self, name: str, average: float) -> CardResult:
        if not (games := self.played[name]):
            return CardResult(name, 0, None, None, None if name in self._seen else Strength.NEVER_PLAYED)
        share = self.won[name] / games
        adjusted = (self.won[name] + 2) / (games + 4)  # Agresti and Coull's: a few games, all won, still have a margin
        error = sqrt(adjusted * (1 - adjusted) / (games + 4))
        # Among sixty fair cards, three would lie outside their own margins. So the risk is shared among them all.
        beyond_chance = abs(adjusted - average) > _errors(RISK / len(self._names)) * error
        verdict = None
        if beyond_chance and abs(share - average) > TOLERATED:
            verdict = Strength.TOO_STRONG if share > average else Strength.TOO_WEAK
        return CardResult(name, games, share, _errors(RISK) * error, verdict)


def _errors(risk: float) -> float:
    """Return how many standard errors chance exceeds, either way, with that risk."""
    return NormalDist().inv_cdf(1 - risk / 2)
