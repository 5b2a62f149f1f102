"""The numbers, example cards and ability wordings in PowerVerse's rule book. All come from the rules' own code."""

from typing import Any

from engine.games.powerverse.abilities.cell import Home
from engine.games.powerverse.cards import CARD_SET
from engine.games.powerverse.state import HAND, KNOCKOUTS_TO_WIN, LOCKDOWN, PENALTY, TURN_LIMIT
from kiosk.printing.rule_books import example_card

COLUMNS = ("name", "class", "attribute", "attack_bonus", "alignment", "ability", "director_bonus")
EXAMPLES = {
    "lead": ("Zip Circuit", "tech", "speed", "1", "villain", "bonus 3 against champion", "bonus 1 against champion"),
    "answer": ("Parade Runner", "champion", "speed", "2", "hero", "wins ties", ""),
    "misfit": ("Lamp Keeper", "defender", "halo", "1", "hero", "reroll 2", ""),
    "team": ("The Far Choir", "cosmic", "team", "4", "hero", "reroll 1", ""),
    "wildcard": ("Rush Hour", "wildcard", "event", "", "", "opponent draws 2", ""),
    "challenge": ("Gauntlet Down", "challenge", "event", "", "", "", ""),
}
# An ability, and what a player may wonder about it.
RULINGS = (
    ("discard 1", "You choose the card from your hand, and show it. It is spent, and does nothing."),
    ("give 1", "You choose a card from your hand, and it joins theirs."),
    ("steal 1", "Take a card from their hand without looking at it first."),
    ("lock 1", f"It goes from your hand to your Lockdown, unseen. A Lockdown holds {LOCKDOWN} at most."),
    (
        "opponent skips a turn",
        "They give up their next lead or answer, and draw nothing. Nobody skips two turns running.",
    ),
    ("cancel ability", "Two cards can cancel each other. A wildcard is never cancelled."),
    ("wins ties", "If both cards say so, roll again."),
    ("reroll 2", "You must roll those dice again, and the new faces stand."),
    ("roll 3 dice", "Add all three. Nobody rolls more than three dice, or fewer than one."),
    ("next battle bonus 2", "It lasts until your next battle with dice is won or lost."),
)


def contents() -> dict[str, Any]:
    rows = {
        key: {column: cell for column, cell in zip(COLUMNS, row, strict=True) if cell} for key, row in EXAMPLES.items()
    }
    return {
        "hand": HAND,
        "lockdown": LOCKDOWN,
        "penalty": PENALTY,
        "knockouts": KNOCKOUTS_TO_WIN,
        "turns": TURN_LIMIT,
        "cards": {key: example_card(CARD_SET.designs.validate_python(row)) for key, row in rows.items()},
        "rulings": [(Home.CHALLENGE.read(cell).text, ruling) for cell, ruling in RULINGS],
    }
