"""PowerVerse's speed, and 10,000 seeded games a mode under random legal play: `python -m benchmarks.powerverse`."""

import sys
import time

from engine.games.bots import Results, play_out, seeded
from engine.games.game import Seat
from engine.games.match import Match
from engine.games.powerverse.hands import Hands
from engine.games.powerverse.moves import Mode
from engine.games.powerverse.rules import PASS, RULES, PowerVerseMatch
from engine.games.powerverse.state import ENDINGS
from engine.games.powerverse.study import PowerVerseStudy
from harness.rig import rig
from kiosk.features.games.decks import designs_in_play
from kiosk.features.games.matches import KeptMatch
from kiosk.features.games.powerverse.referee import PowerVerseReferee
from kiosk.features.games.powerverse.starting import Company, EventDeck

GAMES = 10_000
SLOWEST_GAMES_A_SECOND = 300
SLOWEST_RESUME = 0.1  # seconds
FAIR = (0.45, 0.55)
RESUMES = 20


def conserved(match: PowerVerseMatch, hands: Hands, codes: list[str]) -> bool:
    """The counts add up after every move, and at the end each card is in exactly one place."""
    for state in (step.state for step in match.steps):
        held = sum(side.hand + side.lockdown + bool(side.director) + bool(side.arena) for side in state.sides)
        if held + state.piles[0].deck + len(state.piles[0].spent) != len(codes):
            return False
    shown = [card for side in match.state.sides for card in (side.director, side.arena) if card]
    hidden = [card for seat in Seat for card in hands.hand[seat] + hands.lockdown[seat]]
    return sorted(card.code for card in shown + hidden + hands.deck + hands.spent) == codes


def study_mode(mode: Mode) -> list[str]:
    """Returns the targets that were missed. A stuck game raises."""
    study, results = PowerVerseStudy(designs_in_play(None, RULES.game), mode), Results()
    codes = sorted(card.code for card in study.cards)
    seconds, leaked, diverged = 0.0, 0, 0
    for number in range(GAMES):
        started = time.process_time()
        chance = seeded(0, number)
        match, bots = study.deal(chance)
        outcome = play_out(match, bots, chance)
        study.record(match)
        seconds += time.process_time() - started
        results.endings[outcome.reason] += 1
        results.wins.update(filter(None, [outcome.winner]))
        leaked += not conserved(match, bots.hands, codes)
        diverged += Match.resume(RULES, match.save()).state != match.state
    shares = [results.wins[seat] / GAMES for seat in Seat]
    endings = ", ".join(f"{ending} {results.endings[ending] / GAMES:.1%}" for ending in ENDINGS)
    print(
        f"{mode}: {GAMES / seconds:,.0f} games a CPU second; seats win {shares[0]:.1%} and {shares[1]:.1%}; {endings}"
    )
    print(f"  of {GAMES:,} games, all ended, {leaked} lost or gained a card, and {diverged} replayed differently")
    missed = {
        "speed": GAMES / seconds < SLOWEST_GAMES_A_SECOND,
        "fairness": not all(FAIR[0] <= share <= FAIR[1] for share in shares),
        "conservation": leaked > 0,
        "replay": diverged > 0,
    }
    return [f"{mode} {target}" for target, failed in missed.items() if failed]


def time_resume() -> list[str]:
    """Games against the kiosk, one move from their end: these also deal both virtual decks again."""
    slowest, longest = 0.0, 0
    with rig() as laptop:
        laptop.run("init", "Benchmark")
        with laptop.open() as booth:
            for _ in range(RESUMES):
                setup = EventDeck(booth).setup(Mode.NORMAL, Company.NO_CARDS, 0, own_dice=False)
                referee = PowerVerseReferee(played := KeptMatch(booth, Match(RULES, setup)))
                while not referee.state.outcome:
                    step(referee)
                played.rewind(-1)
                referee = PowerVerseReferee(played)
                started = time.perf_counter()
                kept = KeptMatch.resume(booth, RULES)
                assert kept and PowerVerseReferee(kept).hand == referee.hand
                slowest, longest = max(slowest, time.perf_counter() - started), max(longest, len(referee.steps))
    print(f"resume: {slowest * 1000:.1f} ms at worst, over {RESUMES} games of up to {longest} moves")
    return ["resume"] if slowest >= SLOWEST_RESUME else []


def step(referee: PowerVerseReferee) -> None:
    if referee.kiosk_is_due:
        referee.move_kiosk()
    elif card := next((card for card in referee.hand if not referee.objection(card)), None):
        referee.lay(card)
    else:
        referee.move(PASS)


if __name__ == "__main__":
    if missed := time_resume() + [target for mode in Mode for target in study_mode(mode)]:
        sys.exit(f"Missed: {', '.join(missed)}")
