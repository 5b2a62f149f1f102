"""The one list of games. Each loads when first needed, to keep start-up short."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from engine.cards import CardSet
from engine.errors import BoothError

# Each game's package has `CARD_SET` in its module `cards`. If bots can play it, it has `SIMULATION` in `study`.
GAMES = {
    "heroes": "engine.games.duel",
    "powerverse": "engine.games.powerverse",
    "tf2": "engine.games.tf2",
}


def card_set(game: str) -> CardSet[Any]:
    if game not in GAMES:
        raise BoothError(f"There is no game '{game}'. Choose one of: {', '.join(GAMES)}.")
    found: CardSet[Any] = import_module(f"{GAMES[game]}.cards").CARD_SET
    return found


def studies() -> dict[str, str]:
    """The module `study` of each game that bots can play, without loading it."""
    return {game: f"{package}.study" for game, package in GAMES.items() if find_spec(f"{package}.study")}
