"""The TF2 game's speed, and its bot against random play. `--balance` adds 1,000 checked matches a mode."""

import argparse
import gc
import time
from dataclasses import replace
from itertools import combinations
from statistics import median

from engine.cards import Design
from engine.games.bots import Results, roll, seeded
from engine.games.game import Chance, Decide, Outcome, Roll, Seat
from engine.games.levels import Level
from engine.games.match import Match
from engine.games.tf2.hands import DealtDeck
from engine.games.tf2.moves import EndTurn
from engine.games.tf2.novice import Novice
from engine.games.tf2.orders import piece_orders
from engine.games.tf2.roles import Role
from engine.games.tf2.rules import RULES, Game, Tf2Match
from engine.games.tf2.study import SIMULATION, Opponents, Tf2Study
from engine.games.tf2.variants import VARIANTS
from harness.tf2 import conserves_cards, replays
from kiosk.features.games.decks import designs_in_play
from kiosk.features.games.tf2.ui.painting import CELLS, Lights, paint

Copies = list[tuple[Design, int]]
TIMED, WATCHED, AGAINST_RANDOM, BALANCED = 200, 10, 400, 1000
TEAMS = list(combinations(Role, 3))


def matches_a_second(copies: Copies, mode: str) -> float:
    study, results, started = Tf2Study(copies, mode), Results(), time.process_time()
    for number in range(TIMED):
        results.play(study, seeded("speed", number))
    return TIMED / (time.process_time() - started)


def turns_and_highlights(copies: Copies, mode: str) -> tuple[list[float], list[float]]:
    """Milliseconds for each whole turn of the bot, and to light and paint the board for each piece at its start."""
    turns, highlights = [], []
    for number in range(WATCHED):
        match, players = Tf2Study(copies, mode).deal(chance := seeded("turns", number))
        started = time.process_time()
        while not isinstance(prompt := match.state.prompt(), Outcome):
            assert isinstance(prompt, Roll | Decide)
            move = roll(prompt, chance) if isinstance(prompt, Roll) else players.choose(match.state, prompt)
            match.play(move)
            if isinstance(move, EndTurn):
                turns.append(1000 * (time.process_time() - started))
                highlights += _highlights(match.state)
                started = time.process_time()
    return turns, highlights


def _highlights(game: Game) -> list[float]:
    spans = []
    for square in (square for square, piece in game.pieces.items() if piece.seat is game.turn.seat):
        started = time.process_time()
        paint(game, Lights.of(piece_orders(game, square), square), CELLS[0])
        spans.append(1000 * (time.process_time() - started))
    return spans


def wins_against_random(copies: Copies, mode: str) -> int:
    """The bot takes each side in turn. A stalemate is no win."""
    wins = 0
    for seat, players in ((Seat.FIRST, (Level.NOVICE, Level.RANDOM)), (Seat.SECOND, (Level.RANDOM, Level.NOVICE))):
        study, results = Tf2Study(copies, mode, players), Results()
        for number in range(AGAINST_RANDOM // 2):
            results.play(study, seeded("random", seat, number))
        wins += results.wins[seat]
    return wins


class AnyTeams(Tf2Study):
    """A study in which each side's three classes are picked by chance."""

    def deal(self, chance: Chance) -> tuple[Tf2Match, Opponents]:
        match, _ = super().deal(chance)
        setup = replace(match.setup, teams=(chance.choice(TEAMS), chance.choice(TEAMS)))
        players = {seat: Novice(DealtDeck(seat, setup.deck(seat), chance), chance) for seat in Seat}
        return Match(RULES, setup), Opponents(players)


def balance(study: Tf2Study) -> str:
    """Play the same matches as `cardbooth simulate tf2 --games 1000`, given the usual study. A stuck one raises."""
    results, conserved, replayed = Results(), 0, 0
    for number in range(BALANCED):
        match = results.play(study, seeded(0, number))
        conserved += all(conserves_cards(match.setup, step.state) for step in match.steps)
        replayed += replays(match)
    red = results.wins[Seat.FIRST] / results.wins.total()
    tables = "".join(f"\n    {finding.header}: {list(finding.rows)}" for finding in study.findings())
    return (
        f"{dict(results.endings)}, RED won {red:.1%} of the decided, {conserved} conserved, {replayed} replayed{tables}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--balance", action="store_true")
    checked = parser.parse_args().balance
    copies = designs_in_play(None, "tf2")
    gc.freeze()  # as the kiosk does
    for mode in SIMULATION.modes:
        turns, highlights = turns_and_highlights(copies, mode)
        print(f"{mode}: {matches_a_second(copies, mode):.0f} matches a second")
        print(f"  a bot's turn: median {median(turns):.1f} ms, worst {max(turns):.1f} ms")
        print(f"  a teammate's highlights: median {median(highlights):.1f} ms, worst {max(highlights):.1f} ms")
        print(f"  the bot beat random play in {wins_against_random(copies, mode)} of {AGAINST_RANDOM}", flush=True)
        if checked:
            print(f"  {BALANCED:,} matches: {balance(Tf2Study(copies, mode))}", flush=True)
        if checked and VARIANTS[mode].short:
            print(f"  {BALANCED:,} between any teams: {balance(AnyTeams(copies, mode))}", flush=True)


if __name__ == "__main__":
    main()
