"""Trying a card list in games between bots, for `simulate` and the Cards screen."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any

from engine.card_sets import card_set, studies
from engine.cards import Design
from engine.catalog.card_list import starter_list
from engine.games.bots import Results, seeded
from engine.games.card_tally import CardResult, CardTally, Strength
from engine.games.levels import Levels
from engine.games.simulation import Simulation, Study

PROGRESS_STEPS = 200
CARD_HEADER = ("Card", "Played in", "Games won", "Margin", "Verdict")


def simulation_of(game: str) -> Simulation[Any, Any, Any, Any]:
    found: Simulation[Any, Any, Any, Any] = import_module(studies()[game]).SIMULATION
    return found


def study_of_list(
    simulation: Simulation[Any, Any, Any, Any], game: str, copies: Sequence[tuple[Design, int]], mode: str, bots: Levels
) -> Study[Any, Any, Any, Any]:
    """Study a designer's list. A few ideas that make no deck are played among the starter cards."""
    if not simulation.lacks_a_deck(copies):
        return simulation.study(copies, mode, bots)
    # Cards are tallied by name, and an idea may have a starter card's.
    starter = [
        (design.model_copy(update={"name": f"{design.name} (starter)"}), number)
        for design, number in starter_list(card_set(game)).copies
    ]
    study = simulation.study([*copies, *starter], mode, bots)
    study.tally = CardTally(design.name for design, number in copies if number)
    return study


def play_games(
    study: Study[Any, Any, Any, Any], games: int, seed: int, progress: Callable[[int, int], object]
) -> Results:
    results = Results()
    for number in range(games):
        results.play(study, seeded(seed, number))
        if number % (games // PROGRESS_STEPS + 1) == 0:
            progress(number + 1, games)
    return results


def try_list(
    game: str, copies: Sequence[tuple[Design, int]], progress: Callable[[int, int], object]
) -> tuple[CardTally, int]:
    """Plays the games that `simulate GAME --cards FILE` does. Returns how the cards fared, and in how many games."""
    simulation = simulation_of(game)
    study = study_of_list(simulation, game, copies, simulation.usual_mode, simulation.usual_bots)
    play_games(study, simulation.trial_games, 0, progress)
    return study.tally, simulation.trial_games


def card_row(card: CardResult) -> tuple[str, ...]:
    figures = (
        ("-", "-") if card.won is None or card.margin is None else (f"{card.won:.0%}", f"±{100 * card.margin:.0f}")
    )
    return card.name, f"{card.played:,}", *figures, card.verdict or ""


def card_verdicts(tally: CardTally) -> list[str]:
    results = tally.results()
    named = {verdict: [card.name for card in results if card.verdict is verdict] for verdict in Strength}
    lines = [f"{verdict.capitalize()}: {', '.join(names)}." for verdict, names in named.items() if names]
    return [
        *(lines or ["No card is clearly too strong or too weak, and every card was played."]),
        f"The average card's player won {tally.average:.0%}. A card within its margin of that may be no different.",
    ]
