"""This laptop's last visit, which staff may list, move or undo with no PIN."""

from typing import NamedTuple

from engine.cards import Card, Team
from engine.errors import BoothError
from engine.store.queries.history import History
from engine.tally.standing import VisitRecord
from kiosk.core import corrections
from kiosk.core.booth import Booth


class LastVisit(NamedTuple):
    """The visit as it stood when staff were shown it."""

    record: VisitRecord
    codes: tuple[str, ...]
    points: dict[Team, int]  # a lead may have moved some of its cards


def last_visit(booth: Booth) -> LastVisit | None:
    """None once it is undone: a second undo must not reach the player before."""
    record = booth.laptops.own_latest_visit()
    if record is None or record.undone:
        return None
    return LastVisit(record, booth.ledger.codes_of(record.id), booth.ledger.points_by_team(record.id))


def changeable(booth: Booth) -> LastVisit:
    """After the close or the seal, only a lead changes a total."""
    booth.require_counting()
    if visit := last_visit(booth):
        return visit
    raise BoothError("This laptop has no last visit to change. A lead can correct older ones.")


def lost_by_undo(booth: Booth, visit: LastVisit) -> list[Card]:
    """The cards that score for the visit now, and that could not be counted again after an undo."""
    history, lost = History(booth.log), []
    for code in visit.codes:
        standing = booth.ledger.standing(code)
        holders = [holder for holder in history.holders(code) if not holder.undone]
        if standing.owner == visit.record.id and (standing.void or standing.flagged or len(holders) > 1):
            lost.append(booth.require_card(code))
    return lost


def move(booth: Booth, visit: LastVisit) -> None:
    with booth.log.writing():
        _require_unchanged(changeable(booth) == visit)
        corrections.move(booth, visit.record.id, visit.record.team.other)


def undo(booth: Booth, visit: LastVisit, lost: list[Card]) -> None:
    """`lost` is what staff were told that the undo would lose."""
    with booth.log.writing():
        _require_unchanged(changeable(booth) == visit and lost_by_undo(booth, visit) == lost)
        corrections.undo(booth, visit.record.id)


def _require_unchanged(unchanged: bool) -> None:
    if not unchanged:
        raise BoothError("The last visit has just changed. Look at it below, then try again.")
