"""Visits that get the screen for a few seconds: a big one, a player's first legendary card, and a full set."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.cards import Team
from engine.games.duel.cards import DuelDesign
from engine.store.queries.latest import ScoringVisit, best_card, latest_visits, visits_arrived
from engine.tally.album import Milestones
from kiosk.core.booth import Booth
from kiosk.features.tv.picture import visitor

MOMENT_S = 7
RECENT_S = 300  # an older visit that a sync brings is not news. It allows for another laptop's clock
LONGEST_WAIT_S = 600  # behind duels
MOST_WAITING = 4
MOST_ARRIVALS = 20  # that are looked at together
COMPARED = 100  # a big visit beats nine in ten of this many before it
LEAST_BIG_POINTS = 10  # or the first visits of an event would all be big


@dataclass(frozen=True)
class Moment:
    """A visit to celebrate, as it scores now. With no milestone, it is a big one."""

    visit: str
    name: str
    team: Team
    points: int
    card: DuelDesign
    milestones: Milestones


class MomentQueue:
    """Plays each moment once. Only a visit's arrival can start one, so no correction brings an old visit back."""

    def __init__(self, log_length: int) -> None:
        self._log_length = log_length
        self._waiting: dict[Moment, float] = {}  # with when each arrived. The first is next, or is playing
        self._started: float | None = None

    def follow(self, booth: Booth, now: float, *, hidden: bool) -> None:
        """Take in new visits, and correct those that wait. A hidden score ends them all, since cards have points."""
        with booth.log.reading():
            arrived = visits_arrived(booth.log, self._log_length, MOST_ARRIVALS)
            self._log_length = booth.log.length()
            visits = {moment.visit: since for moment, since in self._waiting.items()}
            playing = next(iter(visits), None)
            visits |= {visit: now for visit, counted in arrived.items() if abs(now - counted) < RECENT_S}
            latest = latest_visits(booth.log, 2 * COMPARED) if visits and not hidden else []
            self._waiting = {moment: at for visit, at in visits.items() if (moment := _moment(booth, visit, latest))}
        while len(self._waiting) > MOST_WAITING:
            _, *later = self._waiting
            del self._waiting[min(later, key=lambda moment: (any(moment.milestones), moment.points))]
        if not any(moment.visit == playing for moment in self._waiting):
            self._started = None

    def play(self, now: float) -> Moment | None:
        """Return the moment that has the screen, and start its time if it is new."""
        if self._started is not None and abs(now - self._started) >= MOMENT_S:
            self._finish()
        if self._started is None:
            self._waiting = {each: at for each, at in self._waiting.items() if abs(now - at) < LONGEST_WAIT_S}
            self._started = now if self._waiting else None
        return next(iter(self._waiting), None)

    def pause(self, now: float) -> None:
        """Give way to a duel. A moment that had hardly begun will start again after it."""
        if self._started is not None and abs(now - self._started) >= MOMENT_S / 2:
            self._finish()
        self._started = None

    def _finish(self) -> None:
        del self._waiting[next(iter(self._waiting))]
        self._started = None


def _moment(booth: Booth, visit_id: str, latest: Sequence[ScoringVisit]) -> Moment | None:
    row = next((row for row, visit in enumerate(latest) if visit.id == visit_id), None)
    if row is None:
        return None
    visit, milestones = latest[row], booth.passes.albums.milestones(visit_id)
    if not (any(milestones) or _is_big(visit, latest[row + 1 : row + 1 + COMPARED])):
        return None
    best = best_card(booth.log, visit_id)
    card = milestones.first_legendary or (best and best.design)
    assert isinstance(card, DuelDesign)  # no other kind scores
    return Moment(visit_id, visitor(booth, visit_id), visit.team, visit.points, card, milestones)


def _is_big(visit: ScoringVisit, before: Sequence[ScoringVisit]) -> bool:
    beaten = sum(visit.points > earlier.points for earlier in before)
    return visit.points >= LEAST_BIG_POINTS and 10 * beaten >= 9 * len(before)
