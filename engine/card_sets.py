"""The games that cards can be printed for. Each loads when first needed, to keep start-up short."""

from importlib import import_module
from typing import Any

from engine.cards import CardSet
from engine.errors import BoothError

MODULES = {
    "heroes": "engine.games.duel.cards",
    "powerverse": "engine.games.powerverse.cards",
    "tf2": "engine.games.tf2.cards",
}


def card_set(game: str) -> CardSet[Any]:
    if game not in MODULES:
        raise BoothError(f"There is no game '{game}'. Choose one of: {', '.join(MODULES)}.")
    found: CardSet[Any] = import_module(MODULES[game]).CARD_SET
    return found
