"""The cards that a game is played with."""

from collections import Counter

from engine.card_sets import card_set, card_set_for
from engine.cards import Card, Design
from engine.catalog.card_list import starter_list
from engine.errors import BoothError
from kiosk.core.booth import Booth


def designs_in_play(booth: Booth | None, game: str) -> list[tuple[Design, int]]:
    """The event's (design, copies) for a game, less void cards. With no event or no such cards, the starter list's."""
    if booth and (copies := Counter(card.design for card, now in booth.ledger.cards(game) if not now.void)):
        return list(copies.items())
    return starter_list(card_set(game)).copies


def card_of(booth: Booth, game: str, text: str) -> Card:
    """Raises the reason why this is no card of that game."""
    card = booth.require_card(text)
    if card.game != game:
        raise BoothError(
            f"{card.design.name} is a {card_set_for(card.game, booth.ledger.teams).title} card, for another game."
        )
    return card


def card_to_play(booth: Booth, game: str, text: str) -> Card:
    card = card_of(booth, game, text)
    if booth.ledger.standing(card.code).void:
        raise BoothError(f"{card.design.name} is void: a lead withdrew it.")
    return card
