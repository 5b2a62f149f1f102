"""The duel at this laptop, as an audience may see it. It is a draft, so a TV in another process finds it too.

Players can be quicker than an audience can read, so the draft is a timetable of views, and each gets its time.
"""

import time
from collections.abc import Collection

from engine.cards import Team
from engine.errors import BoothError
from engine.formats import read_versioned
from engine.games.duel.cards import DuelDesign
from engine.games.duel.rules import Decider, Duel
from engine.games.game import Seat
from engine.tally.entries import Frozen
from engine.words import capitalised
from kiosk.core.booth import Booth
from kiosk.core.logs import traced
from kiosk.features.games.duel.reasons import reason

DRAFT = "duel-on-show"
FORMAT = 2
SHORTEST_VIEW_S = 3  # of a hand or a result. It is longer than the plain page's refresh, so no TV misses one
RESULT_STAYS_S = 12
ABANDONED_AFTER_S = 90  # with no move. The duel comes back with the next
LONGEST_BACKLOG_S = 15  # past it the TV catches up with the table


class ShownPlayer(Frozen):
    """One side of the duel. Of a card that lies face down, it says only that there is one."""

    name: str
    team: Team
    wins: int
    face_down: bool


class SettledHand(Frozen):
    """Both cards' designs, and no code."""

    designs: tuple[DuelDesign, DuelDesign]
    winner: Seat | None
    by: Decider
    reason: str


class DuelView(Frozen):
    """A duel at one time: waiting for cards, with a settled `hand`, or `over`."""

    players: tuple[ShownPlayer, ShownPlayer]
    number: int
    hands: int
    hand: SettledHand | None = None
    over: bool = False
    winner: Seat | None = None

    @property
    def shortest_s(self) -> float:
        return SHORTEST_VIEW_S if self.hand or self.over else 0

    @property
    def longest_s(self) -> float:
        return RESULT_STAYS_S if self.over else ABANDONED_AFTER_S


class _Slot(Frozen):
    starts: float
    view: DuelView


class _Timetable(Frozen):
    format: int = FORMAT
    slots: list[_Slot]


def put_on_show(booth: Booth, duel: Duel, face_down: Collection[Seat] = (), *, interrupt: bool = False) -> None:
    """Queue the duel as it stands. `interrupt` drops what is queued, as when a hand is taken back."""
    now, views = time.time(), _views(duel, face_down)
    slots = [] if interrupt else _current(booth, now)
    if slots and slots[-1].view == views[-1]:
        return
    if slots and slots[-1].starts - now > LONGEST_BACKLOG_S:
        slots = []
    slots = [slot for slot in slots if slot.view.shortest_s]
    for view in views:
        starts = max(now, slots[-1].starts + slots[-1].view.shortest_s) if slots else now
        slots.append(_Slot(starts=starts, view=view))
    _save(booth, slots)


def take_off_show(booth: Booth) -> None:
    """Take the duel off the TV as its players leave. One that they finished still plays out to its result."""
    slots = _current(booth, time.time())
    while slots and not slots[-1].view.over:
        slots.pop()
    _save(booth, slots)


def duel_on_show(booth: Booth, now: float) -> DuelView | None:
    slots = _current(booth, now)
    return slots[0].view if slots else None


def _views(duel: Duel, face_down: Collection[Seat]) -> list[DuelView]:
    terms = duel.terms
    first, second = (
        ShownPlayer(name=capitalised(terms.name(s)), team=terms.team(s), wins=duel.wins(s), face_down=s in face_down)
        for s in Seat
    )
    played = DuelView(players=(first, second), number=len(duel.hands), hands=terms.hands)
    if not duel.over and (face_down or not duel.hands):
        return [played.model_copy(update={"number": played.number + 1})]
    last = duel.hands[-1]
    designs = last.plays[0].design, last.plays[1].design
    hand = SettledHand(designs=designs, winner=last.winner, by=last.by, reason=reason(last, terms))
    views = [played.model_copy(update={"hand": hand})]
    if duel.over:
        views.append(played.model_copy(update={"over": True, "winner": duel.leader}))
    return views


def _current(booth: Booth, now: float) -> list[_Slot]:
    """Return the slot that is on show, and those that follow it."""
    with traced(BoothError):
        if timetable := read_versioned(_Timetable, booth.drafts.get(DRAFT), "The duel on show", FORMAT):
            slots = timetable.slots
            while len(slots) > 1 and slots[1].starts <= now:
                slots = slots[1:]
            if slots and abs(now - slots[0].starts) < slots[0].view.longest_s:  # the clock may have been set back
                return slots
    return []


def _save(booth: Booth, slots: list[_Slot]) -> None:
    with traced(BoothError):  # the duel goes on without an audience
        booth.drafts.put(DRAFT, _Timetable(slots=slots).model_dump_json())
