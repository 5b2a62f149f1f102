"""What a player can do. A piece is named by its square, and `code` tells one copy of a card from another."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from engine.games.game import Rolled
from engine.games.tf2.board import Square
from engine.games.tf2.designs import Maneuver, Teammate, Weapon


@dataclass(frozen=True, slots=True)
class Spawn:
    """Puts a teammate in its base."""

    card: Teammate
    to: Square
    kind: Literal["spawn"] = "spawn"


@dataclass(frozen=True, slots=True)
class Attach:
    """Gives a teammate a weapon."""

    card: Weapon
    code: str
    to: Square
    kind: Literal["attach"] = "attach"


@dataclass(frozen=True, slots=True)
class Walk:
    """Takes a teammate to a square, on foot or through the teleport."""

    by: Square
    to: Square
    kind: Literal["walk"] = "walk"


@dataclass(frozen=True, slots=True)
class Attack:
    """Aims at a piece, and then waits for a die."""

    by: Square
    to: Square
    melee: bool = False
    kind: Literal["attack"] = "attack"


@dataclass(frozen=True, slots=True)
class Play:
    """Plays a maneuver. One with no target is aimed at its own teammate."""

    card: Maneuver
    code: str
    by: Square
    to: Square
    kind: Literal["play"] = "play"


@dataclass(frozen=True, slots=True)
class Land:
    """Ends a jump, once its die is known."""

    to: Square
    kind: Literal["land"] = "land"


@dataclass(frozen=True, slots=True)
class EndTurn:
    kind: Literal["end"] = "end"


class Fix(StrEnum):
    HURT = "hurt"
    HEAL = "heal"
    READY = "ready"
    DISARM = "disarm"
    DRAW = "draw"
    REMOVE = "remove"
    MOVE = "move"


@dataclass(frozen=True, slots=True)
class Correct:
    """A change to the piece on `by`, as a `players:` card asks. Only a move has another square for `to`."""

    fix: Fix
    by: Square
    to: Square
    kind: Literal["correct"] = "correct"


@dataclass(frozen=True, slots=True)
class CarryOn:
    """The players have done what a `players:` card asks."""

    kind: Literal["carry_on"] = "carry_on"


Move = Annotated[
    Spawn | Attach | Walk | Attack | Play | Land | EndTurn | Correct | CarryOn | Rolled, Field(discriminator="kind")
]
