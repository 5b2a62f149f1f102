"""Tells a reader from a person by the times of their keys, where the content cannot."""

from collections.abc import Sequence
from itertools import pairwise

PACE = 0.05  # seconds between a quick reader's keys, at most
SILENCE = 0.4  # ends a scan that has no ending, if nothing says that more may come
STALL = 1.0  # ends any other
SHORTEST_BURST = 4  # a quick typist rolls two or three keys together
TYPIST = 0.15  # seconds between the keys of somebody who copies a code, at least
JITTER = 0.02  # seconds by which a slow reader's gaps differ

Times = Sequence[float]


def gaps(times: Times) -> list[float]:
    return [after - before for before, after in pairwise(times)]


def usual_gap(times: Times) -> float:
    return sorted(gaps(times))[(len(times) - 1) // 2] if len(times) > 1 else 0.0


def quick_keys(times: Times) -> int:
    """Return how many of the last keys came together."""
    keys = min(1, len(times))
    while keys < len(times) and times[-keys] - times[-keys - 1] < PACE:
        keys += 1
    return keys


def is_burst(times: Times) -> bool:
    """Return whether these keys came, or ended, faster than anybody types."""
    return len(times) >= SHORTEST_BURST and (quick_keys(times) >= SHORTEST_BURST or usual_gap(times) < PACE)


def is_steady(times: Times) -> bool:
    """Return whether these keys came faster or more evenly than anybody types."""
    if len(times) < SHORTEST_BURST:
        return False
    ordered = sorted(gaps(times))
    quarter = len(ordered) // 4
    return usual_gap(times) < PACE or ordered[-1 - quarter] - ordered[quarter] < JITTER


def is_by_hand(times: Times) -> bool:
    return usual_gap(times) > TYPIST and not is_steady(times)


def after_pauses(times: Times, most: int = 4) -> list[int]:
    """Return the places of the last few keys that came after a pause, for the pace of those that follow them."""
    waits = [(place, gap) for place, gap in enumerate(gaps(times), 1) if gap >= PACE]
    return [place for place, gap in waits if gap > 2 * usual_gap(times[place:])][-most:]
