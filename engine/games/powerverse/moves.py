"""What a saved game is made of: its set-up and its moves."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from engine.games.game import Rolled, Seat
from engine.games.powerverse.cards import AnyDesign


class Mode(StrEnum):
    """One of the rule book's three levels of play."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


@dataclass(frozen=True)
class Piece:
    """One copy of a design, printed or virtual."""

    code: str
    design: AnyDesign


@dataclass(frozen=True)
class Solo:
    """A solo game is against the kiosk, which cannot draw from a printed deck, and so has a virtual copy."""

    seed: int
    deck: tuple[tuple[AnyDesign, int], ...]
    printed: bool  # the person's copy; otherwise the kiosk deals that too
    one_deck: bool = False  # no card is in play twice. Under version 1 of the rules, each side had a whole deck

    @property
    def shared(self) -> bool:
        """Whether both hands come from one Action Deck."""
        return self.one_deck and not self.printed


@dataclass(frozen=True)
class Setup:
    """The set-up is what is agreed before a game."""

    mode: Mode
    deck_size: int  # in a solo game, of the person's copy
    solo: Solo | None = None
    own_dice: bool = True  # or the kiosk rolls everything
    turn_limit: int | None = None  # version 1 of the rules had none


@dataclass(frozen=True)
class Play:
    """Lays a card in the arena."""

    card: Piece
    kind: Literal["play"] = "play"


@dataclass(frozen=True)
class Direct:
    """Puts a card in the Director Seat."""

    card: Piece
    kind: Literal["direct"] = "direct"


@dataclass(frozen=True)
class Shed:
    """Discards a card from the hand, or gives it away, as an ability has asked."""

    card: Piece
    kind: Literal["shed"] = "shed"


@dataclass(frozen=True)
class Done:
    """The players have done what a card left to them."""

    kind: Literal["done"] = "done"


@dataclass(frozen=True)
class PassTurn:
    """The player has no card for this. The kiosk cannot see a printed hand, so it takes that on trust."""

    kind: Literal["pass"] = "pass"


@dataclass(frozen=True)
class Recount:
    """Sets the counts of a player's cards to what is on the table. It uses no turn.

    It is the one move that may follow the end, if the player who went out still holds cards.
    """

    player: Seat
    hand: int
    lockdown: int
    kind: Literal["recount"] = "recount"


Choice = Play | Direct | Shed | Done | PassTurn
Move = Annotated[Choice | Recount | Rolled, Field(discriminator="kind")]
