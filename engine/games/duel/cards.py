"""The teams' cards: the ones that score, and duel."""

from enum import StrEnum
from typing import Annotated

from pydantic import TypeAdapter

from engine.cards import CardSet, Design, Points, Team, TeamCell
from engine.cells import one_of
from engine.words import plural


class Symbol(StrEnum):
    """A card's symbol is the first thing that decides a hand."""

    ROCK = "rock"
    PAPER = "paper"
    SCISSORS = "scissors"


SYMBOL_SPELLINGS = {"scissor": Symbol.SCISSORS, "rocks": Symbol.ROCK, "stone": Symbol.ROCK, "papers": Symbol.PAPER}


class DuelDesign(Design):
    """Such a design has a team, a symbol and points."""

    team: TeamCell
    symbol: Annotated[Symbol, one_of(Symbol, SYMBOL_SPELLINGS)]
    points: Points

    @property
    def worth(self) -> int:
        return self.points

    @property
    def allegiance(self) -> Team:
        return self.team

    def summary(self) -> str:
        return f"{self.symbol}, {plural(self.points, 'point')}"

    def traits(self) -> dict[str, str]:
        return {"symbol": self.symbol}


CARD_SET = CardSet(
    game="heroes",
    title="Heroes vs Villains",
    package="engine.games.duel",
    designs=TypeAdapter(DuelDesign),
    required=("name", "team", "symbol", "points"),
)
