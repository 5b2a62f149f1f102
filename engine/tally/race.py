"""Both teams' totals over time, on one time line even when a laptop's clock is years off."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from engine.cards import Team
from engine.tally.entries import Frozen

STEPS = 160
MINUTE = 60_000
SHORTEST = 10 * MINUTE
LONGEST_LULL = 36 * 60 * MINUTE  # longer than any night, so what lies beyond it is a wrong clock or a rehearsal


@dataclass(frozen=True)
class Gain:
    wall: int
    team: Team
    points: int


class Race(Frozen):
    """Running totals at even steps from `start` to `end`, which are wall times."""

    start: int
    end: int
    heroes: tuple[int, ...]
    villains: tuple[int, ...]


def race(gains: Sequence[Gain]) -> Race | None:
    """`gains` are in the log's order. One with an unlikely time takes that of the one before it."""
    if not gains:
        return None
    first, end = _busiest_stretch([gain.wall for gain in gains])
    start = min(first, end - SHORTEST)
    steps = {team: [0] * (STEPS + 1) for team in Team}
    wall = first
    for gain in gains:
        wall = gain.wall if first <= gain.wall <= end else wall
        steps[gain.team][1 + (wall - start) * STEPS // (end - start + 1)] += gain.points
    heroes, villains = (tuple(accumulate(steps[team])) for team in Team)
    return Race(start=start, end=end, heroes=heroes, villains=villains)


def _busiest_stretch(walls: list[int]) -> tuple[int, int]:
    stretches: list[list[int]] = []
    for wall in sorted(walls):
        if not stretches or wall - stretches[-1][-1] > LONGEST_LULL:
            stretches.append([])
        stretches[-1].append(wall)
    busiest = max(reversed(stretches), key=len)
    return busiest[0], busiest[-1]
