"""What happened, as data for the kiosk to word."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from engine.games.game import Seat
from engine.games.tf2.board import Square
from engine.games.tf2.position import Piece, Strike

if TYPE_CHECKING:
    from engine.games.tf2.designs import Maneuver, Weapon


class Way(Enum):
    """How a piece came to another square."""

    WALKED = auto()
    TELEPORTED = auto()
    JUMPED = auto()
    PUSHED = auto()


class Harm(Enum):
    """What hurt a piece."""

    ATTACK = auto()
    SPLASH = auto()
    FIRE = auto()
    RECOIL = auto()
    ABILITY = auto()


class Errand(Enum):
    """What a piece did with the Intel."""

    TOOK = auto()
    DROPPED = auto()
    CAPTURED = auto()


@dataclass(frozen=True, slots=True)
class Drew:
    """A turn began, and its player drew."""

    seat: Seat
    teammate: bool
    loadout: bool


@dataclass(frozen=True, slots=True)
class Placed:
    """A teammate spawned, or a building was built."""

    piece: Piece
    at: Square


@dataclass(frozen=True, slots=True)
class Armed:
    """A teammate took a weapon."""

    piece: Piece
    weapon: "Weapon"  # the piece is as it was before


@dataclass(frozen=True, slots=True)
class Moved:
    """A piece changed squares."""

    piece: Piece
    start: Square
    end: Square
    way: Way


@dataclass(frozen=True, slots=True)
class Played:
    """A teammate played a maneuver."""

    piece: Piece
    card: "Maneuver"


@dataclass(frozen=True, slots=True)
class Struck:
    """An attack or a healing got its die."""

    piece: Piece
    target: Piece
    strike: Strike
    die: int
    amount: int  # of damage, or of healing
    flourish: str  # "critical" or "backstab", if it was one


@dataclass(frozen=True, slots=True)
class Launched:
    """A jump got its die."""

    piece: Piece
    die: int
    cap: int


@dataclass(frozen=True, slots=True)
class Hurt:
    """A piece took damage."""

    piece: Piece  # as it was before
    amount: int  # 0 under a shield
    harm: Harm


@dataclass(frozen=True, slots=True)
class Fell:
    """A piece left the board."""

    piece: Piece
    at: Square


@dataclass(frozen=True, slots=True)
class Healed:
    """An ability gave a piece Health."""

    piece: Piece
    amount: int


@dataclass(frozen=True, slots=True)
class Affected:
    """An ability changed a piece in some other way, which the effect has worded."""

    piece: Piece
    words: str


@dataclass(frozen=True, slots=True)
class DrewMore:
    """An ability drew loadout cards."""

    seat: Seat
    cards: int


@dataclass(frozen=True, slots=True)
class PlayersAsked:
    """A `players:` ability was set off."""

    words: str


@dataclass(frozen=True, slots=True)
class Carried:
    """A piece took, dropped or captured the Intel."""

    piece: Piece
    errand: Errand


@dataclass(frozen=True, slots=True)
class PointTaken:
    """A side took a control point."""

    seat: Seat
    number: int


@dataclass(frozen=True, slots=True)
class CartPushed:
    """The cart moved along its track."""

    left: int  # squares
    moved: int  # below 0 if it went back


Event = (
    Drew
    | Placed
    | Armed
    | Moved
    | Played
    | Struck
    | Launched
    | Hurt
    | Fell
    | Carried
    | PointTaken
    | CartPushed
    | Healed
    | Affected
    | DrewMore
    | PlayersAsked
)
