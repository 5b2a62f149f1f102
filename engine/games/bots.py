"""Dice, and whole games played by bots. The only random source among the games."""

import random
from collections import Counter
from dataclasses import dataclass, field

from engine.errors import BoothError
from engine.games.game import Chance, E, M, Outcome, Players, Roll, Rolled, S, Seat, U
from engine.games.match import Match
from engine.games.simulation import Study

FACES = (1, 2, 3, 4, 5, 6)
MOST_MOVES = 100_000


class Stuck(BoothError):
    """A game between bots did not end."""


def seeded(*parts: object) -> Chance:
    return random.Random(":".join(map(str, parts)))


def roll(asked: Roll, chance: Chance | None = None) -> Rolled:
    chance = chance or random.SystemRandom()
    return Rolled(tuple([chance.choice(FACES) for _ in range(asked.dice)]))


def play_out(match: Match[U, S, M | Rolled, E], players: Players[S, M | Rolled, E], chance: Chance) -> Outcome:
    for _ in range(MOST_MOVES):
        prompt = match.state.prompt()
        if isinstance(prompt, Outcome):
            return prompt
        move = roll(prompt, chance) if isinstance(prompt, Roll) else players.choose(match.state, prompt)
        players.observe(move, match.play(move))
    raise Stuck(f"A game had not ended after {MOST_MOVES:,} moves. Check that these cards can finish one.")


@dataclass
class Results:
    """The results count how a run of games ended, and who won them."""

    endings: Counter[str] = field(default_factory=Counter)
    wins: Counter[Seat] = field(default_factory=Counter)

    def play(self, study: Study[U, S, M | Rolled, E], chance: Chance) -> Match[U, S, M | Rolled, E]:
        """One more game."""
        match, players = study.deal(chance)
        outcome = play_out(match, players, chance)
        study.record(match)
        self.endings[outcome.reason] += 1
        if outcome.winner:
            self.wins[outcome.winner] += 1
        return match
