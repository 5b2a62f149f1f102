"""Both teams' totals over time, on one time line even when a laptop's clock is years off."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from engine.cards import Team
from engine.tally.entries import Frozen

STEPS = 160
MINUTE = 60_000
SHORTEST = 10 * MINUTE
LONGEST_LULL = 36 * 60 * MINUTE  # longer than any night, so what lies beyond it is a wrong clock or a rehearsal
EARLIEST_REHEARSAL = 90 * 24 * 60 * MINUTE  # before the event. A run of counts further off is a wrong clock.
FEWEST_COUNTS = 3  # that start a new race, so that a bonus entered days later does not


class Gain(NamedTuple):
    """Points that a team scored at one time."""

    wall: int
    team: Team
    points: int


class Race(Frozen):
    """The running totals at even steps from `start` to `end`, which are wall times."""

    start: int
    end: int
    heroes: tuple[int, ...]
    villains: tuple[int, ...]


def race(gains: Sequence[Gain], now: int) -> Race | None:
    """`gains` are in the log's order. One from outside the race takes the time of the one before it.

    So a rehearsal's points, which have none before them, are where the lines start.
    """
    if not gains:
        return None
    first, end = _event_stretch([gain.wall for gain in gains], now)
    start = min(first, end - SHORTEST)
    steps = {team: [0] * (STEPS + 1) for team in Team}
    step = 0
    for gain in gains:
        if first <= gain.wall <= end:
            step = 1 + (gain.wall - start) * STEPS // (end - start + 1)
        steps[gain.team][step] += gain.points
    heroes, villains = (tuple(accumulate(steps[team])) for team in Team)
    return Race(start=start, end=end, heroes=heroes, villains=villains)


def _event_stretch(walls: list[int], now: int) -> tuple[int, int]:
    """The busiest run of counts, unless a later one has begun that looks like the event itself."""
    stretches: list[list[int]] = []
    for wall in sorted(walls):
        if not stretches or wall - stretches[-1][-1] > LONGEST_LULL:
            stretches.append([])
        stretches[-1].append(wall)
    busiest = event = max(reversed(stretches), key=len)
    for stretch in stretches:
        if busiest[-1] < stretch[0] <= min(now, busiest[-1] + EARLIEST_REHEARSAL) and len(stretch) >= FEWEST_COUNTS:
            event = stretch
    return event[0], event[-1]
