"""Asks which game a list or template is for."""

from typing import Any

from engine.card_sets import GAMES, card_set_for
from engine.cards import CardSet
from engine.teams import Teams
from kiosk.ui.dialogs import Which
from kiosk.ui.widgets.choices import Choice


def which_game(teams: Teams) -> Which[CardSet[Any]]:
    sets = [card_set_for(game, teams) for game in GAMES]
    return Which("For which game?", [Choice(cards.title, "", cards) for cards in sets])
