"""What a move brought about, in order. The table words these, and virtual hands follow them."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.games.game import Seat
from engine.games.powerverse.abilities.actions import Action
from engine.games.powerverse.battle import Attack
from engine.games.powerverse.moves import Piece


@dataclass(frozen=True)
class Redealt:
    """A hand with no character was dealt again."""

    player: Seat


@dataclass(frozen=True)
class LockedDown:
    """A player's Lockdown was dealt."""

    player: Seat


@dataclass(frozen=True)
class Seated:
    """A player filled the Director Seat, or could not."""

    player: Seat
    card: Piece | None  # None: the seat stays empty


@dataclass(frozen=True)
class Played:
    """A player laid a card in the arena."""

    player: Seat
    card: Piece


@dataclass(frozen=True)
class Passed:
    """A player gave up the lead or the answer."""

    player: Seat


@dataclass(frozen=True)
class Threw:
    """A player rolled dice."""

    player: Seat
    dice: tuple[int, ...]


@dataclass(frozen=True)
class Fought:
    """A battle was won or tied."""

    cards: tuple[Piece, Piece]  # by seat, as are the attacks
    attacks: tuple[Attack, Attack]
    winner: Seat | None
    directors: bool

    @property
    def overruled(self) -> bool:
        """Whether an ability chose the winner, and not the higher total."""
        return (
            self.winner is not None and self.attacks[self.winner - 1].total <= self.attacks[self.winner.other - 1].total
        )


@dataclass(frozen=True)
class Matched:
    """A player won by matching, in Easy mode."""

    player: Seat


@dataclass(frozen=True)
class Unopposed:
    """A player won because the lead had no answer."""

    player: Seat


@dataclass(frozen=True)
class Spent:
    """A card was discarded."""

    player: Seat
    card: Piece


@dataclass(frozen=True)
class Drew:
    """A player drew from the Action Deck."""

    player: Seat
    cards: int  # 0: there was nothing left to draw


@dataclass(frozen=True)
class Unlocked:
    """A player took cards from Lockdown."""

    player: Seat
    cards: int


@dataclass(frozen=True)
class Reshuffled:
    """The spent cards became the Action Deck."""

    player: Seat
    codes: tuple[str, ...]


@dataclass(frozen=True)
class Recounted:
    """A player's counts were corrected."""

    player: Seat
    hand: int
    lockdown: int


@dataclass(frozen=True)
class Triggered:
    """A card's ability acted. The events that follow say what came of it."""

    player: Seat
    name: str
    action: Action


class Place(Enum):
    SPENT = auto()
    LOCKDOWN = auto()
    OPPONENT = auto()  # their hand


@dataclass(frozen=True)
class Parted:
    """A player chose a card from their hand to discard or give away."""

    player: Seat
    card: Piece
    to: Place


@dataclass(frozen=True)
class Lost:
    """Cards left a player's hand at random, unseen."""

    player: Seat
    cards: int
    to: Place


@dataclass(frozen=True)
class SwappedHands:
    player: Seat


@dataclass(frozen=True)
class ShowedHand:
    player: Seat


@dataclass(frozen=True)
class Returned:
    """A card that was just spent went back to its player's hand."""

    player: Seat
    card: Piece


@dataclass(frozen=True)
class Skipped:
    player: Seat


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
    | Recounted
    | Triggered
    | Parted
    | Lost
    | SwappedHands
    | ShowedHand
    | Returned
    | Skipped
)
