"""What a game says of a match that has ended."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.games.game import Seat

MOST_TURNING_POINTS, MOST_FIGURES = 5, 4  # that fit at 80 x 24


@dataclass(frozen=True)
class TurningPoint:
    """A turning point is a moment that mattered. `seat` gained by it."""

    when: str
    what: str
    seat: Seat | None = None


@dataclass(frozen=True)
class Figure:
    """One count for each seat, such as the battles won."""

    name: str
    first: int
    second: int

    def of(self, seat: Seat) -> int:
        return self.first if seat is Seat.FIRST else self.second


@dataclass(frozen=True)
class Summary:
    """Why a match ended as it did, with its turning points in the order of play."""

    why: str
    turning_points: Sequence[TurningPoint] = ()
    figures: Sequence[Figure] = ()
