"""What must be true for an effect to act."""

from dataclasses import dataclass
from enum import Enum

from engine.games.tf2.abilities.rule import Occasion, Requirement
from engine.games.tf2.board import area_of, squares_of
from engine.games.tf2.position import CRITICAL, Piece, Position
from engine.games.tf2.roles import Role


class Sort(Enum):
    """Something that a piece can be, besides its class. The value is its wording on a card."""

    BUILDING = "a building"
    BURNING = "burning"
    HURT = "hurt"
    UNHURT = "at full Health"
    CARRIER = "carrying the Intel"
    HIDDEN = "cloaked or disguised"
    UNARMED = "unarmed"

    def fits(self, piece: Piece) -> bool:
        return {
            Sort.BUILDING: not piece.is_teammate,
            Sort.BURNING: piece.burning > 0,
            Sort.HURT: piece.health < piece.full_health,
            Sort.UNHURT: piece.health == piece.full_health,
            Sort.CARRIER: piece.carrying,
            Sort.HIDDEN: piece.cloaked,
            Sort.UNARMED: not piece.caps,
        }[self]


Sorts = tuple[Sort | Role, ...]


def _is_one_of(piece: Piece, sorts: Sorts) -> bool:
    return any(piece.role is sort if isinstance(sort, Role) else sort.fits(piece) for sort in sorts)


def _named(sorts: Sorts) -> str:
    return " or ".join(
        f"{'an' if sort is Role.ENGINEER else 'a'} {sort.label}" if isinstance(sort, Role) else sort.value
        for sort in sorts
    )


@dataclass(frozen=True)
class OwnPieceIs(Requirement):
    sorts: Sorts

    def holds(self, position: Position, occasion: Occasion) -> bool:
        return _is_one_of(occasion.piece, self.sorts)

    def words(self) -> str:
        return f"if {_named(self.sorts)}"


@dataclass(frozen=True)
class TargetIs(Requirement):
    sorts: Sorts
    about_target = True

    def holds(self, position: Position, occasion: Occasion) -> bool:
        return occasion.target is not None and _is_one_of(occasion.target, self.sorts)

    def words(self) -> str:
        return f"if the target is {_named(self.sorts)}"


@dataclass(frozen=True)
class OwnHealthAtMost(Requirement):
    health: int

    def holds(self, position: Position, occasion: Occasion) -> bool:
        return occasion.piece.health <= self.health

    def words(self) -> str:
        return f"if down to {self.health} Health or less"


@dataclass(frozen=True)
class TargetHealthAtMost(Requirement):
    health: int
    about_target = True

    def holds(self, position: Position, occasion: Occasion) -> bool:
        return occasion.target is not None and occasion.target.health <= self.health

    def words(self) -> str:
        return f"if the target has {self.health} Health or less"


@dataclass(frozen=True)
class HasMoved(Requirement):
    moved: bool

    def holds(self, position: Position, occasion: Occasion) -> bool:
        return position.has_moved(occasion.at) == self.moved

    def words(self) -> str:
        return f"if it has {'' if self.moved else 'not '}moved this turn"


@dataclass(frozen=True)
class Accompanied(Requirement):
    accompanied: bool

    def holds(self, position: Position, occasion: Occasion) -> bool:
        beside = (position.pieces.get(at) for at in squares_of(position.board.beside(occasion.at)))
        seat = occasion.piece.seat
        return any(other and other.seat is seat and other.is_teammate for other in beside) == self.accompanied

    def words(self) -> str:
        return f"with {'a' if self.accompanied else 'no'} friend beside it"


@dataclass(frozen=True)
class Outnumbered(Requirement):
    def holds(self, position: Position, occasion: Occasion) -> bool:
        seats = [piece.seat for piece in position.pieces.values() if piece.is_teammate]
        return 2 * seats.count(occasion.piece.seat) < len(seats)

    def words(self) -> str:
        return "if you have fewer teammates on the board"


@dataclass(frozen=True)
class AtObjective(Requirement):
    def holds(self, position: Position, occasion: Occasion) -> bool:
        board = position.board
        things = [side.intel for side in position.sides.values() if side.intel is not None]
        near = board.spread(area_of([*things, *board.track[position.cart : position.cart + 1]]))
        return bool((near | sum(board.points)) >> occasion.at & 1)

    def words(self) -> str:
        return "if on a point, or by the cart or an Intel"


@dataclass(frozen=True)
class AtRange(Requirement):
    further: bool
    squares: int
    about_target = True

    def holds(self, position: Position, occasion: Occasion) -> bool:
        if occasion.target is None:
            return False
        distance = position.board.distance(occasion.at, occasion.to)
        return distance >= self.squares if self.further else distance <= self.squares

    def words(self) -> str:
        return f"at range {self.squares}" + (" or more" if self.further else " or less" if self.squares > 1 else "")


@dataclass(frozen=True)
class DieShows(Requirement):
    higher: bool
    face: int
    about_die = True

    def holds(self, position: Position, occasion: Occasion) -> bool:
        return occasion.die >= self.face if self.higher else 0 < occasion.die <= self.face

    def words(self) -> str:
        only = self.face == (CRITICAL if self.higher else 1)
        return f"on a roll of {self.face}" + ("" if only else " or more" if self.higher else " or less")
