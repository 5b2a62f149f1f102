"""What a game supplies so that bots can play it through, and what an organiser learns from that."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from engine.cards import Design
from engine.games.game import Chance, Players
from engine.games.match import Match


@dataclass(frozen=True)
class Finding:
    """A small table for the organiser."""

    header: tuple[str, ...]
    rows: Sequence[Sequence[object]]


class Study(Protocol):
    """One run of games, with one card list and one mode."""

    def deal(self, chance: Chance) -> tuple[Match[Any], Players]: ...

    def record(self, match: Match[Any]) -> None:
        """A finished match."""
        ...

    def findings(self) -> Sequence[Finding]: ...


@dataclass(frozen=True)
class Simulation:
    """A game's package names one `SIMULATION` in its module `study`."""

    modes: tuple[str, ...]
    usual_mode: str
    endings: tuple[str, ...]
    # From the list's (design, copies) and a mode. Raises BoothError if the cards cannot make a game.
    study: Callable[[Sequence[tuple[Design, int]], str], Study]
