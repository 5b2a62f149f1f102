"""Where a card stands, given everything that the log says of it. Order of arrival plays no part."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from engine.cards import Team


class Status(StrEnum):
    """Where a card stands, in one word."""

    COUNTED = "counted"
    VOID = "void"
    FLAGGED = "flagged"
    UNUSED = "unused"


@dataclass(frozen=True)
class VisitRecord:
    """A visit as it stands after any move or undo."""

    id: str
    team: Team
    wall: int
    laptop: str
    station: str
    undone: bool


@dataclass(frozen=True)
class ExtraRecord:
    """A bonus or a count by value, as it stands after any move or undo."""

    id: str
    source: str
    team: Team
    points: int
    cards: int
    reason: str
    wall: int
    station: str
    undone: bool


@dataclass(frozen=True)
class Standing:
    """What the whole log says of one card."""

    owner: str | None = None  # the visit that it scores for
    void: bool = False
    flagged: bool = False
    conflict: bool = False  # several visits hold it, and no lead has chosen
    ever_counted: bool = False  # so a hole in it is explained, even after an undo

    @property
    def status(self) -> Status:
        if self.owner:
            return Status.COUNTED
        return Status.VOID if self.void else Status.FLAGGED if self.flagged else Status.UNUSED

    @property
    def used(self) -> bool:
        return self.owner is not None or self.flagged


def settle(visits: Sequence[VisitRecord], *, awarded: str | None, void: bool, struck: bool, flagged: bool) -> Standing:
    """`visits` are those that hold the card, earliest first."""
    live = [] if struck else [visit.id for visit in visits if not visit.undone]
    owner = awarded if awarded in live else next(iter(live), None)
    return Standing(owner, void, flagged, conflict=len(live) > 1 and awarded not in live, ever_counted=bool(visits))


@dataclass(frozen=True)
class Score:
    """Both teams' totals, with the number of cards in conflict."""

    heroes: int = 0
    villains: int = 0
    conflicts: int = 0

    def of(self, team: Team) -> int:
        return self.heroes if team is Team.HEROES else self.villains

    @property
    def leader(self) -> Team | None:
        return None if self.heroes == self.villains else max(Team, key=self.of)
