"""How a person deals cards onto a pile, or thumbs through one: where each card and hand is at each moment.

Lengths are in millimetres, and times in seconds. A pose is x, y, degrees turned, and height above the table.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from harness.handling import Rng
from scanner.camera.vision import Matrix, np

Path = Callable[[float], Matrix]  # the pose at each time

STILL_FIRST_S = 1.5  # long enough for the camera to come to rest
CARD_THICKNESS = 0.3
REACH = 135  # from the pile to the cards that are yet to be dealt
SCATTER, TURN = 4.0, 6.0  # standard deviations of where a card lands, in millimetres and degrees
SLOPPY = 1.75  # times those
SLIDES, BOUNCES, UPSIDE_DOWN, PAUSES = 0.15, 0.1, 0.04, 0.04  # shares of the cards
HASTY_S = 0.07, 0.12  # for which a card lies, if the next one comes almost with it
HAND = -1  # in the place of a card's number


@dataclass(frozen=True)
class Prop:
    """A card or a hand in one frame."""

    number: int
    path: Path
    fixed: bool = False  # it will not move again before the pile is picked up


class Deal(Protocol):
    shown_at: list[float]  # when each card lands, or is uncovered
    pile_of: list[int]
    dealt_at: float  # when the last card has been dealt, and the pile is yet to be taken away
    seconds: float

    def parts(self, time: float) -> list[Prop]:
        """Return what is there at this time, the lowest first."""
        ...


def _eased(share: float) -> float:
    share = min(1, max(0, share))
    return share * share * (3 - 2 * share)


def _through(keys: Sequence[tuple[float, Matrix]]) -> Path:
    """Return a path that stops at each of these times and poses."""
    times = [time for time, _ in keys]

    def path(time: float) -> Matrix:
        n = int(np.clip(np.searchsorted(times, time), 1, len(keys) - 1))
        (start, before), (end, after) = keys[n - 1], keys[n]
        pose: Matrix = before + (after - before) * _eased((time - start) / max(end - start, 1e-6))
        return pose

    return path


def _added(one: Path, other: Path) -> Path:
    return lambda time: one(time) + other(time)


def _pose(place: complex, degrees: float = 0, height: float = 0) -> Matrix:
    return np.array([place.real, place.imag, degrees, height])


def _way(degrees: float) -> complex:
    return complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))


def _timetable(rate: float, hasty: Sequence[bool], rng: Rng) -> list[float]:
    times = [STILL_FIRST_S + 0.5]
    for covered_at_once in hasty[:-1]:
        gap = rng.uniform(0.85, 1.15) / rate + (rng.uniform(0.4, 1.2) if rng.random() < PAUSES else 0)
        times.append(times[-1] + (rng.uniform(*HASTY_S) if covered_at_once else gap))
    return times


class OntoPiles:
    """One hand takes each card from a source pile, drops it, and goes back. At the end it carries a pile off."""

    def __init__(
        self, rate: float, hasty: Sequence[bool], piles: int, source_in_view: bool, rng: Rng, *, sloppy: bool = False
    ) -> None:
        scatter, turns = (SLOPPY * SCATTER, SLOPPY * TURN) if sloppy else (SCATTER, TURN)
        self.shown_at = _timetable(rate, hasty, rng)
        self.pile_of = rng.integers(piles, size=len(hasty)).tolist()
        self._source_in_view = source_in_view
        self._flight = min(0.2, 0.5 / rate)
        side = rng.uniform(55, 125) if piles > 1 else rng.choice([0, 180]) + rng.uniform(-25, 25)
        turn = rng.choice([0, 180]) + rng.uniform(-10, 10)
        middle = complex(*rng.uniform(-20, 20, 2)) - 35 * _way(side)
        self._source = middle + _way(side) * (REACH if source_in_view else 1.6 * REACH)
        places = [middle + 95 * (n - (piles - 1) / 2) for n in range(piles)]
        self._cards: list[Path] = []
        away = _pose(middle + 450 * _way(side), side, 60)
        hand = [(STILL_FIRST_S, away)]
        for number, lands in enumerate(self.shown_at):
            height = CARD_THICKNESS * self.pile_of[:number].count(self.pile_of[number])
            degrees = turn + rng.normal(0, turns) + 180 * (rng.random() < UPSIDE_DOWN)
            rest = _pose(places[self.pile_of[number]] + complex(*rng.normal(0, scatter, 2)), degrees, height)
            start = _pose(self._source + complex(*rng.normal(0, 1, 2)), degrees + rng.normal(0, 3), 20)
            self._cards.append(self._thrown(start, rest, lands, rng))
            # The hand's pose is its thumb's tip, which holds the card near an edge, anywhere along it.
            grip = _pose(_way(side) * complex(rng.uniform(14, 26), rng.uniform(-32, 32)))
            wrist = side + rng.uniform(-20, 20)
            before = self.shown_at[number - 1] if number else 0
            if lands - before > 0.6 and number and rng.random() < 0.5:  # in a pause, it may rest on the pile
                on_pile = _pose(places[self.pile_of[number - 1]] - _way(side) * rng.uniform(0, 70), wrist, 10)
                hand += [(before + 0.3, on_pile), (lands - self._flight - 0.12, on_pile)]
            elif lands - before > 0.6 and number:
                hand.append((before + 0.2, _pose(self._source, wrist, 25)))
            if lands - self._flight > hand[-1][0]:
                hand.append((lands - self._flight, _pose(complex(*start[:2]), wrist, 25) + grip))
            hand.append((lands, _pose(complex(*rest[:2]), wrist, height + 5) + grip))
        self._settled_at = [lands + 0.3 for lands in self.shown_at]
        for number, pushed in enumerate(self.shown_at[1:] if sloppy else []):  # the next card drags it a little
            drag = _through([(pushed, _pose(0j)), (pushed + 0.1, np.array([*rng.normal(0, 1.5, 3), 0]))])
            self._cards[number], self._settled_at[number] = _added(self._cards[number], drag), pushed + 0.3
        last, pile = self.shown_at[-1], places[self.pile_of[-1]]
        self.dealt_at, self._lifted_at, self.seconds = last + 0.9, last + 1.5, last + 2.6
        waiting, grasp = _pose(self._source, side, 25), _pose(pile + _way(side) * rng.uniform(-30, 15), side, 20)
        hand += [(last + 0.2, waiting), (self.dealt_at, waiting), (last + 1.2, grasp), (self._lifted_at, grasp)]
        self._carry = _through([(self._lifted_at, _pose(0j)), (last + 2.1, _pose(450 * _way(side), 0, 40))])
        self._hand = _through(hand)

    def _thrown(self, start: Matrix, rest: Matrix, lands: float, rng: Rng) -> Path:
        heading = (rest - start) * [1, 1, 0, 0] / math.dist(rest[:2], start[:2])
        slide = heading * rng.uniform(5, 15) * (rng.random() < SLIDES)
        bounce = np.array([*rng.normal(0, 1.5, 2), rng.normal(0, 2), 6]) * (rng.random() < BOUNCES)
        flight = _through([(lands - self._flight, start), (lands, rest - slide / 2)])

        def path(time: float) -> Matrix:
            since = max(0, time - lands)
            dying = math.exp(-since / 0.06)
            pose: Matrix = flight(time) + slide * (1 - dying) + bounce * dying * abs(math.sin(since * 40))
            return pose

        return path

    def parts(self, time: float) -> list[Prop]:
        thrown = [n for n, lands in enumerate(self.shown_at) if time >= lands - self._flight]
        waiting = range(len(thrown), len(self.shown_at))[:2][::-1] if self._source_in_view else range(0)
        parts = [Prop(n, self._cards[n], time > self._settled_at[n]) for n in thrown]
        lying = sum(part.fixed for part in parts)
        parts[lying:lying] = [Prop(n, self._cards[n]) for n in waiting]
        if time >= self._lifted_at:
            lifted = [part for part in parts if self.pile_of[part.number] == self.pile_of[-1]]
            parts = [part for part in parts if part not in lifted]
            parts += [Prop(part.number, _added(part.path, self._carry)) for part in lifted[-4:]]
        return [*parts, Prop(HAND, _added(self._hand, self._carry))]


class BeforeTheLid:
    """One hand holds the pile up, and sways. The other pulls each card off its front, and out of the picture."""

    def __init__(self, rate: float, hasty: Sequence[bool], rng: Rng) -> None:
        self.shown_at = _timetable(rate, hasty, rng)
        self.pile_of = [0] * len(hasty)
        self.dealt_at = self.shown_at[-1] + 0.5
        self.seconds = self.dealt_at + 1.5
        pull, side = min(0.2, 0.5 / rate), rng.choice([0, 180]) + rng.uniform(-15, 15)
        phases, middle = rng.uniform(0, math.tau, (2, 4)), _pose(complex(*rng.uniform(-25, 25, 2)))
        raised = _through([(self.shown_at[0] - 0.8, middle + _pose(300j)), (self.shown_at[0] - 0.3, middle)])

        def held(time: float) -> Matrix:
            sway = np.sin(2.2 * time + phases[0]) * [4, 3, 2, 5] + np.sin(19 * time + phases[1]) * [0.3, 0.3, 0.2, 0]
            pose: Matrix = raised(time) + sway
            return pose

        moved = partial(_added, held)

        self._gone_at = [*(time + pull / 2 for time in self.shown_at[1:]), self.dealt_at + pull]
        self._cards: list[Path] = []
        hand = [(0.0, _pose(complex(450 * _way(side)), side))]
        for gone in self._gone_at:
            rest = _pose(complex(*rng.normal(0, 1.5, 2)), rng.normal(0, 1.5))
            off = _pose(complex(150 * _way(side), 0) + 40j, rng.normal(0, 10), 15)
            self._cards.append(moved(_through([(gone - pull, rest), (gone, off), (gone + pull, off + _pose(300j))])))
            grip = _pose(_way(side) * complex(rng.uniform(20, 29), rng.uniform(-32, 32)), side + rng.uniform(-20, 20))
            if gone - pull > hand[-1][0]:
                hand += [(max(hand[-1][0], gone - pull - 0.15), hand[-1][1]), (gone - pull, grip)]
            hand.append((gone, grip + off * [1, 1, 0, 1]))
        self._puller = moved(_through(hand))
        hold = _pose(-_way(side) * complex(27, rng.uniform(-25, 25)), side + 180 + rng.uniform(-20, 20))
        self._holder = moved(lambda time: hold)

    def parts(self, time: float) -> list[Prop]:
        left = [n for n, gone in enumerate(self._gone_at) if time < gone + 0.2][:4]
        cards = [Prop(n, self._cards[n]) for n in reversed(left)]
        return [*cards, Prop(HAND, self._holder), Prop(HAND, self._puller)]


class OneByOne:
    """A hand shows each card at about the same place, and takes it away again. No pile is made in view."""

    def __init__(self, rate: float, cards: int, rng: Rng) -> None:
        self.shown_at = _timetable(rate, [False] * cards, rng)
        self.pile_of = [0] * cards
        self.dealt_at = self.shown_at[-1] + 0.3 / rate
        self.seconds = self.dealt_at + 1.5
        side, middle = rng.uniform(0, 180), complex(*rng.uniform(-25, 25, 2))
        away, trip = _pose(complex(330 * _way(side)), 0, 20), 0.22 / rate
        self._cards: list[Path] = []
        hand: list[tuple[float, Matrix]] = []
        for shown in self.shown_at:
            rest = _pose(middle + complex(*rng.normal(0, 2 * SCATTER, 2)), rng.normal(0, TURN), 10)
            drifted = rest + np.array([*rng.normal(0, 1.5, 3), 0])
            times = shown - trip, shown, shown + 0.3 / rate, shown + 0.3 / rate + trip
            keys = list(zip(times, (rest + away, rest, drifted, drifted + away), strict=True))
            self._cards.append(_through(keys))
            grip = _pose(_way(side) * complex(rng.uniform(26, 34), rng.uniform(-20, 20)), side + rng.uniform(-20, 20))
            hand += [(time, pose + grip) for time, pose in keys]
        self._hand, self._trip = _through(hand), trip

    def parts(self, time: float) -> list[Prop]:
        held = [n for n, shown in enumerate(self.shown_at) if time >= shown - self._trip][-1:]
        return [*(Prop(n, self._cards[n]) for n in held), Prop(HAND, self._hand)]
