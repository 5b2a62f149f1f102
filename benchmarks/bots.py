"""The bots' win rates and CPU times: `python -m benchmarks.bots`. `--all` adds the other levels and modes."""

import argparse
import gc
import sys
import time
from dataclasses import dataclass, field
from math import sqrt
from statistics import median
from typing import Any

from engine.games.bots import roll, seeded
from engine.games.game import Outcome, Roll, Seat
from engine.games.levels import Level
from engine.games.match import Match
from engine.games.powerverse import study as powerverse
from engine.games.simulation import Simulation
from engine.games.tf2 import study as tf2
from engine.games.tf2.variants import VARIANTS
from kiosk.features.games.decks import designs_in_play

SIMULATIONS: dict[str, Simulation[Any, Any, Any, Any]] = {"powerverse": powerverse.SIMULATION, "tf2": tf2.SIMULATION}
SLOWEST_TURN, SLOWEST_RESUME = 1.0, 0.1  # seconds
RESUMED = 10  # games of each contest


@dataclass(frozen=True)
class Contest:
    """A run of seeded games between two levels, which change seats after each."""

    game: str
    mode: str
    bot: Level
    rival: Level
    games: int
    target: float = 0.0  # the bot's least share of the decided games


TARGETS = [
    Contest("powerverse", "normal", Level.EXPERT, Level.RANDOM, 300, 0.70),
    Contest("tf2", "three-a-side", Level.EXPERT, Level.NOVICE, 300, 0.65),
    Contest("tf2", "arena", Level.EXPERT, Level.NOVICE, 10),  # the most pieces, and so the slowest turns
]
OTHERS = [
    Contest("powerverse", "normal", Level.NOVICE, Level.RANDOM, 2000),
    Contest("powerverse", "normal", Level.EXPERT, Level.NOVICE, 300),
    *(Contest("powerverse", mode, Level.EXPERT, Level.RANDOM, 50) for mode in ("easy", "hard")),
    *(
        Contest("tf2", mode, Level.EXPERT, Level.NOVICE, 50 if variant.short else 6)
        for mode, variant in VARIANTS.items()
        if mode not in ("three-a-side", "arena")
    ),
]


@dataclass
class Measures:
    """What a contest showed of its bot. The times are in CPU seconds."""

    wins: int = 0
    decided: int = 0
    instant_wins: int = 0  # that PowerVerse offered it
    missed: int = 0
    turns: list[float] = field(default_factory=list)
    resumes: list[float] = field(default_factory=list)


def measure(contest: Contest) -> Measures:
    copies, measures = designs_in_play(None, contest.game), Measures()
    seatings = {Seat.FIRST: (contest.bot, contest.rival), Seat.SECOND: (contest.rival, contest.bot)}
    studies = {seat: SIMULATIONS[contest.game].study(copies, contest.mode, seatings[seat]) for seat in Seat}
    for number in range(contest.games):
        seat, chance = Seat(number % 2 + 1), seeded("bots", contest.game, contest.mode, number)
        match, players = studies[seat].deal(chance)
        thought = 0.0  # since the rival last decided
        while not isinstance(prompt := match.prompt(), Outcome):
            if isinstance(prompt, Roll):
                move = roll(prompt, chance)
            else:
                started = time.process_time()
                move = players.choose(match.state, prompt)
                if prompt.player is seat:
                    thought += time.process_time() - started
                elif thought:
                    measures.turns.append(thought)
                    thought = 0.0
                if prompt.player is seat and isinstance(players, powerverse.Opponents):
                    winning = [each for each in players.hands.legal_moves(match.state) if wins(match, each, seat)]
                    measures.instant_wins += bool(winning)
                    measures.missed += bool(winning) and move not in winning
            players.observe(move, match.play(move))
        if thought:
            measures.turns.append(thought)
        measures.wins += prompt.winner is seat
        measures.decided += prompt.winner is not None
        if number < RESUMED:
            saved, started = match.save(), time.process_time()
            Match.resume(match.rules, saved)
            measures.resumes.append(time.process_time() - started)
    return measures


def wins(match: Match[Any, Any, Any, Any], move: object, seat: Seat) -> bool:
    prompt = match.rules.apply(match.state, move)[0].prompt()
    return isinstance(prompt, Outcome) and prompt.winner is seat


def report(contest: Contest) -> list[str]:
    """Returns the targets that were missed."""
    started = time.process_time()
    found, name = measure(contest), f"{contest.game} {contest.mode}, {contest.bot} against {contest.rival}"
    share = found.wins / max(1, found.decided)
    margin = 1.96 * sqrt(share * (1 - share) / max(1, found.decided))
    print(f"{name}: {contest.games} games in {time.process_time() - started:.0f} CPU seconds")
    print(f"  won {found.wins} of the {found.decided} decided: {share:.1%}, give or take {margin:.1%}")
    print(f"  a turn: median {median(found.turns) * 1000:.0f} ms, slowest {max(found.turns) * 1000:.0f} ms")
    print(f"  replaying a saved game, slowest: {max(found.resumes) * 1000:.0f} ms", flush=True)
    if found.instant_wins:
        print(f"  missed {found.missed} of {found.instant_wins} instant wins", flush=True)
    missed = {
        "win rate": share < contest.target,
        "instant wins": found.missed > 0,
        "turn": max(found.turns) >= SLOWEST_TURN,
        "resume": max(found.resumes) >= SLOWEST_RESUME,
    }
    return [f"{name}: {target}" for target, failed in missed.items() if failed]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--game", choices=list(SIMULATIONS), help="only this game's contests")
    options = parser.parse_args()
    contests = [each for each in (TARGETS + OTHERS if options.all else TARGETS) if options.game in (None, each.game)]
    gc.freeze()  # as the kiosk does
    if missed := [target for contest in contests for target in report(contest)]:
        sys.exit(f"Missed: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
