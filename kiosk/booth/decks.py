"""The cards that a game is played with."""

from collections import Counter

from engine.card_sets import card_set
from engine.cards import Design
from kiosk.booth.booth import Booth


def designs_in_play(booth: Booth | None, game: str) -> list[tuple[Design, int]]:
    """The event's (design, copies) for a game, less void cards. With no event or no such cards, the starter list's."""
    if booth and (copies := Counter(card.design for card, now in booth.ledger.cards(game) if not now.void)):
        return list(copies.items())
    from engine.catalog.card_list import starter_list

    return starter_list(card_set(game)).copies
