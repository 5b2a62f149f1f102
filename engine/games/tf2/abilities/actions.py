"""What only a maneuver can do: go somewhere, build, or attack. A card has at most one of these, and it comes first."""

from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.games.game import IllegalMove
from engine.games.tf2 import reach
from engine.games.tf2.abilities.rule import CardRule, Icon
from engine.games.tf2.board import Area, Square, area_of
from engine.games.tf2.draft import Draft
from engine.games.tf2.events import Placed, Way
from engine.games.tf2.position import Figures, Leap, Piece, Position, Strike
from engine.games.tf2.roles import Building
from engine.words import plural

if TYPE_CHECKING:
    from engine.games.tf2.designs import Maneuver


class ManeuverAction:
    @property
    def icon(self) -> Icon:
        raise NotImplementedError

    def words(self) -> str:
        raise NotImplementedError

    def needs(self) -> str:
        """Say what it must be aimed at."""
        return "a free square within its reach"

    def targets(self, position: Position, by: Square) -> Area:
        raise NotImplementedError

    def begin(self, draft: Draft, by: Square, to: Square, card: "Maneuver") -> None:
        """Carry it out, or leave it pending for its die."""
        raise NotImplementedError


class Travel(ManeuverAction):
    def begin(self, draft: Draft, by: Square, to: Square, card: "Maneuver") -> None:
        draft.shift(by, to, Way.JUMPED)


@dataclass(frozen=True)
class Fly(Travel):
    squares: int
    icon = Icon.ROCKET

    def words(self) -> str:
        return f"fly up to {plural(self.squares, 'square')}, over anything"

    def targets(self, position: Position, by: Square) -> Area:
        return reach.by_air(position, by, self.squares)


@dataclass(frozen=True)
class Vault(Travel):
    further: int
    icon = Icon.ARROWS

    def words(self) -> str:
        return f"move up to Speed + {self.further}, over one obstacle"

    def needs(self) -> str:
        return f"{super().needs()}, past one obstacle at most"

    def targets(self, position: Position, by: Square) -> Area:
        return reach.on_foot(position, by, further=self.further, hop=True)


@dataclass(frozen=True)
class Dash(Travel):
    squares: int
    icon = Icon.ARROWS

    def words(self) -> str:
        return f"move up to {plural(self.squares, 'square')} on foot"

    def targets(self, position: Position, by: Square) -> Area:
        return reach.on_foot(position, by, further=self.squares - position.pieces[by].speed)

    def begin(self, draft: Draft, by: Square, to: Square, card: "Maneuver") -> None:
        draft.shift(by, to, Way.WALKED)


@dataclass(frozen=True)
class FlyByDie(ManeuverAction):
    cap: int
    icon = Icon.BLAST_JUMP

    def words(self) -> str:
        return f"roll a [{self.cap}] die and fly up to that far, over anything"

    def needs(self) -> str:
        return "its own teammate"

    def targets(self, position: Position, by: Square) -> Area:
        return 1 << by

    def begin(self, draft: Draft, by: Square, to: Square, card: "Maneuver") -> None:
        draft.pending = Leap(by, card, self.cap)


@dataclass(frozen=True)
class CardAttack(ManeuverAction):
    """An attack with the teammate's weapon, unless it is in melee or has `caps` of its own."""

    caps: tuple[int, ...] = ()
    melee: bool = False
    icon = Icon.BURST

    def words(self) -> str:
        return (
            f"attack with damage {_by_range(self.caps)}" if self.caps else "attack in melee" if self.melee else "attack"
        )

    def needs(self) -> str:
        return f"an enemy that {'it' if self.caps or self.melee else 'the weapon'} can hit"

    def aim(self, position: Position, by: Square, to: Square, card: "Maneuver | None" = None) -> Strike:
        return reach.aim(position, by, to, melee=self.melee, caps=self.caps, card=card)

    def targets(self, position: Position, by: Square) -> Area:
        hit, seat = 0, position.pieces[by].seat
        for at in position.pieces.keys() & position.board.ranges[by].keys():
            if position.pieces[at].seat is not seat:
                with suppress(IllegalMove):
                    hit |= 1 << self.aim(position, by, at).to
        return hit

    def begin(self, draft: Draft, by: Square, to: Square, card: "Maneuver") -> None:
        draft.pending = self.aim(draft.before, by, to, card)


BUILDING_ICONS = {
    Building.SENTRY_GUN: Icon.SENTRY,
    Building.TELEPORT_ENTRY: Icon.ENTRY,
    Building.TELEPORT_EXIT: Icon.EXIT,
    Building.DISPENSER: Icon.HEART,
    Building.TRAP: Icon.SPLASH,
    Building.BARRIER: Icon.SHIELD,
    Building.MACHINE: Icon.GUST,
}
BUILDING_USES = {
    Building.TELEPORT_ENTRY: ". From beside it, a move can end beside the Exit",
    Building.TELEPORT_EXIT: ". Teammates from the Entry arrive beside it",
    Building.TRAP: ". It works once",
}


@dataclass(frozen=True)
class Build(ManeuverAction):
    building: Building
    health: int
    caps: tuple[int, ...] = ()
    rules: tuple[CardRule, ...] = ()  # that the building comes with, whatever else its card says

    @property
    def icon(self) -> Icon:
        return BUILDING_ICONS[self.building]

    def words(self) -> str:
        use = f". It attacks once a turn: {_by_range(self.caps)}" if self.caps else BUILDING_USES.get(self.building, "")
        return f"build a {self.building.label} beside you, with {self.health} Health{use}"

    def needs(self) -> str:
        return "a free square next to its teammate, off the bases, the track and the Intel"

    def targets(self, position: Position, by: Square) -> Area:
        board = position.board
        intel = area_of(side.intel for side in position.sides.values() if side.intel is not None)
        kept_clear = sum(board.bases.values()) | sum(board.intel.values()) | intel | area_of(board.track)
        return board.beside(by) & reach.free(position, position.pieces[by].seat) & ~kept_clear

    def begin(self, draft: Draft, by: Square, to: Square, card: "Maneuver") -> None:
        seat = draft.turn.seat
        if (earlier := draft.before.find(seat, self.building)) is not None:
            draft.remove(earlier)
        draft.pieces[to] = Piece.of(seat, self.building, Figures(self.health, 0, 0, self.caps, card.script.held))
        draft.events.append(Placed(draft.pieces[to], to))


def _by_range(caps: tuple[int, ...]) -> str:
    return f"{' '.join(map(str, caps))} by range"
