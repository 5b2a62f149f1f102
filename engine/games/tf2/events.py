"""What happened, as data for the kiosk to word."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.games.game import Seat
from engine.games.tf2.board import Square
from engine.games.tf2.designs import Maneuver, Weapon
from engine.games.tf2.position import Piece, Strike


class Way(Enum):
    WALKED = auto()
    TELEPORTED = auto()
    JUMPED = auto()
    PUSHED = auto()


class Harm(Enum):
    ATTACK = auto()
    SPLASH = auto()
    FIRE = auto()
    RECOIL = auto()


class Errand(Enum):
    TOOK = auto()
    DROPPED = auto()
    CAPTURED = auto()


@dataclass(frozen=True, slots=True)
class Drew:
    seat: Seat
    teammate: bool
    loadout: bool


@dataclass(frozen=True, slots=True)
class Placed:
    piece: Piece
    at: Square


@dataclass(frozen=True, slots=True)
class Armed:
    piece: Piece
    weapon: Weapon  # the piece is as it was before


@dataclass(frozen=True, slots=True)
class Moved:
    piece: Piece
    start: Square
    end: Square
    way: Way


@dataclass(frozen=True, slots=True)
class Played:
    piece: Piece
    card: Maneuver


@dataclass(frozen=True, slots=True)
class Struck:
    piece: Piece
    target: Piece
    strike: Strike
    die: int
    amount: int  # of damage, or of healing


@dataclass(frozen=True, slots=True)
class Launched:
    piece: Piece
    die: int
    cap: int


@dataclass(frozen=True, slots=True)
class Hurt:
    piece: Piece  # as it was before
    amount: int  # 0 under an Ubercharge
    harm: Harm


@dataclass(frozen=True, slots=True)
class Fell:
    piece: Piece


@dataclass(frozen=True, slots=True)
class Carried:
    piece: Piece
    errand: Errand


@dataclass(frozen=True, slots=True)
class PointTaken:
    seat: Seat
    number: int


@dataclass(frozen=True, slots=True)
class CartPushed:
    left: int  # squares


Event = Drew | Placed | Armed | Moved | Played | Struck | Launched | Hurt | Fell | Carried | PointTaken | CartPushed
