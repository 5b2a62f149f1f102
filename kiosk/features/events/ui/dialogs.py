"""Asking for a new event's name, and for the games on offer."""

from collections.abc import Sequence
from itertools import compress

from engine.card_sets import GAMES, card_set
from engine.teams import TEAMS_GAME
from engine.words import shorten
from kiosk.core.booth import checked_event_name
from kiosk.features.events.switching import KeptEvent
from kiosk.ui.form import Form
from kiosk.ui.widgets.choices import Choice, Picker
from kiosk.ui.widgets.field import Field


def new_event_form(earlier: Sequence[KeptEvent]) -> Form[tuple[str, KeptEvent | None]]:
    """Ask for a name, and for the event that the new one is to be like."""
    choices: list[Choice[KeptEvent | None]] = [Choice("No other", "it starts with no cards", None)]
    choices += [Choice(shorten(event.name, 10), shorten(event.name, 36), event) for event in earlier if event.id]
    return Form(
        "A new event. It can take an earlier one's teams, look and designs, with new codes.",
        [Field("Name"), Picker("Like", choices)],
        "Create it",
        lambda name, like: (checked_event_name(name), like),
    )


def games_form(offered: Sequence[str]) -> Form[list[str]]:
    choices = [Choice("Offered", "", True), Choice("Hidden", "", False)]
    return Form(
        "Games in the menu and in players' mode. ↑ ↓ pick one, and ← → change it.",
        [Picker("Duel" if game == TEAMS_GAME else card_set(game).title, choices, game in offered) for game in GAMES],
        "Keep these",
        lambda *on_offer: list(compress(GAMES, on_offer)),
    )
