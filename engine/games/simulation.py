"""What a game supplies so that bots can play it through, and what an organiser learns from that."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol

from engine.cards import Design
from engine.games.card_tally import CardTally
from engine.games.game import Chance, E, M, Players, S, U
from engine.games.levels import Levels
from engine.games.match import Match


@dataclass(frozen=True)
class StudyTable:
    """A small table for the organiser."""

    header: tuple[str, ...]
    rows: Sequence[Sequence[object]]


class Study(Protocol[U, S, M, E]):
    """One run of games, with one card list and one mode."""

    tally: CardTally

    def deal(self, chance: Chance) -> tuple[Match[U, S, M, E], Players[S, M, E]]: ...

    def record(self, match: Match[U, S, M, E]) -> None:
        """A finished match."""
        ...

    def findings(self) -> Sequence[StudyTable]: ...


@dataclass(frozen=True)
class Simulation(Generic[U, S, M, E]):
    """How bots play a game. A game's module `study` names one `SIMULATION`."""

    modes: tuple[str, ...]
    usual_mode: str
    usual_bots: Levels
    endings: tuple[str, ...]
    # From the list's (design, copies), a mode and the bots' levels. Raises BoothError if the cards cannot make a game.
    study: Callable[[Sequence[tuple[Design, int]], str, Levels], Study[U, S, M, E]]
    lacks_a_deck: Callable[[Sequence[tuple[Design, int]]], bool]  # so it is tried among the starter cards
    trial_games: int = 1000  # for a list that is tried before it is imported: as many as take some ten seconds
