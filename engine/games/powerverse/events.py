"""What a move brought about, in order. The table words these, and virtual hands follow them."""

from dataclasses import dataclass

from engine.games.game import Seat
from engine.games.powerverse.battle import Attack
from engine.games.powerverse.moves import Piece


@dataclass(frozen=True)
class Redealt:
    player: Seat


@dataclass(frozen=True)
class LockedDown:
    player: Seat


@dataclass(frozen=True)
class Seated:
    player: Seat
    card: Piece | None  # None: the seat stays empty


@dataclass(frozen=True)
class Played:
    player: Seat
    card: Piece


@dataclass(frozen=True)
class Passed:
    player: Seat


@dataclass(frozen=True)
class Threw:
    player: Seat
    dice: tuple[int, ...]


@dataclass(frozen=True)
class Fought:
    cards: tuple[Piece, Piece]  # by seat, as are the attacks
    attacks: tuple[Attack, Attack]
    winner: Seat | None
    directors: bool


@dataclass(frozen=True)
class Matched:
    """Easy mode's win."""

    player: Seat


@dataclass(frozen=True)
class Unopposed:
    player: Seat


@dataclass(frozen=True)
class Spent:
    player: Seat
    card: Piece


@dataclass(frozen=True)
class Drew:
    player: Seat
    cards: int  # 0: there was nothing left to draw


@dataclass(frozen=True)
class Unlocked:
    player: Seat
    cards: int


@dataclass(frozen=True)
class Reshuffled:
    player: Seat
    codes: tuple[str, ...]


Event = (
    Redealt
    | LockedDown
    | Seated
    | Played
    | Passed
    | Threw
    | Fought
    | Matched
    | Unopposed
    | Spent
    | Drew
    | Unlocked
    | Reshuffled
)
