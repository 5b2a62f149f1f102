"""The duel at this laptop, as an audience may see it. It is a draft, so a TV in another process finds it too."""

import time
from collections.abc import Collection, Sequence

from engine.cards import Team
from engine.errors import BoothError
from engine.formats import read_versioned
from engine.games.duel.cards import DuelDesign
from engine.games.duel.rules import Decider, Duel
from engine.games.game import Seat
from engine.tally.entries import Frozen
from kiosk.core.booth import Booth
from kiosk.core.logs import traced

DRAFT = "duel-on-show"
FORMAT = 1
ABANDONED = 90  # seconds with no move, after which it leaves the TV until the next
RESULT_STAYS = 15


class Player(Frozen):
    """This is one side of the duel. Of a card that lies face down, it says only that there is one."""

    name: str
    team: Team
    wins: int
    face_down: bool


class SettledHand(Frozen):
    """A settled hand holds both cards' designs, and no code."""

    designs: tuple[DuelDesign, DuelDesign]
    winner: Seat | None
    by: Decider
    reason: str


class DuelOnShow(Frozen):
    """This is a duel as it stood at one time. `hand` is the last one, until a card of the next is laid."""

    format: int = FORMAT
    at: float
    players: tuple[Player, Player]
    number: int
    hands: int
    hand: SettledHand | None
    over: bool
    winner: Seat | None


def put_on_show(booth: Booth, duel: Duel, names: Sequence[str], reason: str, face_down: Collection[Seat] = ()) -> None:
    """`reason` says why the last hand went as it did."""
    hand = None
    if duel.hands and (duel.over or not face_down):
        last = duel.hands[-1]
        designs = last.plays[0].design, last.plays[1].design
        hand = SettledHand(designs=designs, winner=last.winner, by=last.by, reason=reason)
    first, second = (
        Player(name=name, team=duel.terms.team(seat), wins=duel.wins(seat), face_down=seat in face_down)
        for seat, name in zip(Seat, names, strict=True)
    )
    shown = DuelOnShow(
        at=time.time(),
        players=(first, second),
        number=len(duel.hands) + (hand is None),
        hands=duel.terms.hands,
        hand=hand,
        over=duel.over,
        winner=duel.leader if duel.over else None,
    )
    with traced(BoothError):  # the duel goes on without an audience
        booth.drafts.put(DRAFT, shown.model_dump_json())


def take_off_show(booth: Booth) -> None:
    """For players who leave the table. A result stays for its time."""
    duel = duel_on_show(booth)
    if duel and not duel.over:
        with traced(BoothError):
            booth.drafts.discard(DRAFT)


def duel_on_show(booth: Booth) -> DuelOnShow | None:
    with traced(BoothError):
        duel = read_versioned(DuelOnShow, booth.drafts.get(DRAFT), "The duel on show", FORMAT)
        if duel and abs(time.time() - duel.at) < (RESULT_STAYS if duel.over else ABANDONED):
            return duel
    return None
