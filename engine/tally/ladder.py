"""Passes, and the ladder of the players who wear them."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.cards import Team


@dataclass(frozen=True)
class Pass:
    """A badge sticker that gives a player a name and a team."""

    code: str
    team: Team
    name: str
    void: bool = False


class PassBatchRecord(NamedTuple):
    """A batch is the passes that were made at one time."""

    id: str
    team: Team
    passes: int  # void ones too


class Collector(NamedTuple):
    """A player, with what their visits now score for one team. Equal points share a place: 1, 2, 2, 4."""

    place: int
    name: str
    team: Team
    points: int
    key: str  # the pass's, which is as secret as its code


class Duellist(NamedTuple):
    """A player with their duels. The place goes by `beaten` and then `lost_to`, which count different opponents."""

    place: int  # 0 for a player who is not on the ladder
    name: str
    team: Team
    wins: int = 0
    losses: int = 0
    draws: int = 0
    beaten: int = 0
    lost_to: int = 0


class Ladder(NamedTuple):
    """The ladder lists players, best first. Its collectors add up to the score, so they are as secret as it is."""

    collectors: list[Collector]
    duellists: list[Duellist]


@dataclass(frozen=True)
class PlayerRecord:
    """What one pass has done. `collector_place` is None for a player who is not on that ladder.

    `points` and `collector_place` are as secret as the score is.
    """

    player: Pass
    visits: int
    points: int
    collector_place: int | None
    duels: Duellist
