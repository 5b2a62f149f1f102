"""The protocol that serves every game, its bots, its tests and its table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Generic, Literal, Protocol, Self, TypeVar

from pydantic import TypeAdapter

from engine.errors import BoothError


class Seat(IntEnum):
    FIRST = 1
    SECOND = 2

    @property
    def other(self) -> "Seat":
        return Seat.SECOND if self is Seat.FIRST else Seat.FIRST


class IllegalMove(BoothError):
    """The rules forbid the move. The message is the reason, worded for the players."""


@dataclass(frozen=True)
class Decide:
    """`options` are the moves that the state can list. A card from a hidden hand is never among them."""

    player: Seat
    options: Sequence[Any] = ()


@dataclass(frozen=True)
class Roll:
    player: Seat
    dice: int


@dataclass(frozen=True)
class Outcome:
    winner: Seat | None
    reason: str


Prompt = Decide | Roll | Outcome


@dataclass(frozen=True)
class Rolled:
    """The move that answers a `Roll`."""

    faces: tuple[int, ...]
    kind: Literal["rolled"] = "rolled"

    def check(self, asked: Roll) -> None:
        if len(self.faces) != asked.dice or not all(1 <= face <= 6 for face in self.faces):
            raise IllegalMove(f"Roll {'one die' if asked.dice == 1 else f'{asked.dice} dice'}, from 1 to 6.")


class State(Protocol):
    """Frozen, and holding only what both players can see."""

    def prompt(self) -> Prompt: ...

    def apply(self, move: Any) -> tuple[Self, Sequence[Any]]:
        """The next state and what happened, as data. Raises IllegalMove."""
        ...


S = TypeVar("S", bound=State)
T = TypeVar("T")


@dataclass(frozen=True)
class Rules(Generic[S]):
    game: str
    version: int  # raise it when the same moves would give another result
    setup: TypeAdapter[Any]
    moves: TypeAdapter[Any]  # for a list of moves
    start: Callable[[Any], S]


class Chance(Protocol):
    """Randomness handed to a bot from outside, seeded, so that a game's package needs no source of its own."""

    def random(self) -> float: ...
    def choice(self, seq: Sequence[T], /) -> T: ...
    def shuffle(self, x: list[Any], /) -> None: ...


class Players(Protocol):
    """Whoever holds the hidden cards and makes the choices, for either seat."""

    def choose(self, state: Any, prompt: Decide) -> Any: ...

    def observe(self, move: Any, events: Sequence[Any]) -> None:
        """Every move that was made, so that hidden hands can follow the draws."""
        ...
