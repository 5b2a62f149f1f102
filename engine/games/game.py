"""The protocol that serves every game, its bots, its tests and its table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import Generic, Literal, Protocol, TypeVar

from pydantic import TypeAdapter

from engine.errors import BoothError


class Seat(IntEnum):
    """One of the two players' places."""

    FIRST = 1
    SECOND = 2

    @property
    def other(self) -> "Seat":
        return _SEATS[2 - self]


_SEATS = tuple(Seat)  # quicker than naming a member, and bots ask millions of times


class Holder(StrEnum):
    """Whoever holds a seat's cards."""

    PRINTED = "printed"
    SCREEN = "screen"  # a person, with cards that the kiosk deals
    KIOSK = "kiosk"


class IllegalMove(BoothError):
    """The rules forbid the move. The message is the reason, worded for the players."""


@dataclass(frozen=True)
class Decide:
    """A player must choose a move. `options` are those that the state can list, and hold no hidden card."""

    player: Seat
    options: Sequence[object] = ()


@dataclass(frozen=True)
class Roll:
    """A player must roll dice."""

    player: Seat
    dice: int


@dataclass(frozen=True)
class Outcome:
    """Who won a finished game, if anybody did, and why."""

    winner: Seat | None
    reason: str


CONCEDED = "conceded"  # the one reason that every game has

_FACES = frozenset(range(1, 7))
Prompt = Decide | Roll | Outcome


@dataclass(frozen=True)
class Rolled:
    """Answers a `Roll` with the faces that came up."""

    faces: tuple[int, ...]
    kind: Literal["rolled"] = "rolled"

    def check(self, asked: Roll) -> None:
        if len(self.faces) != asked.dice or not _FACES.issuperset(self.faces):
            raise IllegalMove(f"Roll {'one die' if asked.dice == 1 else f'{asked.dice} dice'}, from 1 to 6.")


class State(Protocol):
    """One moment of a game. It is frozen, and holds only what both players can see."""

    def prompt(self) -> Prompt: ...


U = TypeVar("U")  # a game's set-up
S = TypeVar("S", bound=State)
M = TypeVar("M")  # its moves
E = TypeVar("E")  # its events
T = TypeVar("T")
S_contra = TypeVar("S_contra", contravariant=True)
E_contra = TypeVar("E_contra", contravariant=True)


@dataclass(frozen=True)
class Rules(Generic[U, S, M, E]):
    """All that it takes to start, play, save and replay a match of one game."""

    game: str
    version: int  # raise it when a save may hold what an older release would misread
    setup: TypeAdapter[U]
    moves: TypeAdapter[list[M]]
    start: Callable[[U], S]
    apply: Callable[[S, M], tuple[S, Sequence[E]]]  # the next state and what happened. Raises IllegalMove
    # The oldest version whose saves still replay, if not `version`. A changed rule goes into the set-up, with the old
    # rule as its default, so that a released version's saves always do.
    oldest: int | None = None


class Chance(Protocol):
    """Chance is a seeded random source that a bot is handed, so that a game's package needs none of its own."""

    def random(self) -> float: ...
    def choice(self, seq: Sequence[T], /) -> T: ...
    def shuffle(self, x: list[T], /) -> None: ...


class Players(Protocol[S_contra, M, E_contra]):
    """The players hold the hidden cards and make the choices, for both seats."""

    def choose(self, state: S_contra, prompt: Decide) -> M: ...

    def observe(self, move: M, events: Sequence[E_contra]) -> None:
        """Every move that was made, so that hidden hands can follow the draws."""
        ...
