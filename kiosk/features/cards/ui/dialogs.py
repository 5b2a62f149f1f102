"""Asks which game a list or template is for."""

from typing import Any

from engine.card_sets import GAMES, card_set
from engine.cards import CardSet
from kiosk.ui.dialogs import Which
from kiosk.ui.widgets.choices import Choice


def which_game() -> Which[CardSet[Any]]:
    return Which("For which game?", [Choice(cards.title, "", cards) for cards in map(card_set, GAMES)])
