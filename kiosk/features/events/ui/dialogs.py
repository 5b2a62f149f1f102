"""Asking for a new event's name, and for the games on offer."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.widgets import Static

from engine.card_sets import GAMES, card_set
from engine.errors import BoothError
from engine.words import shorten
from kiosk.core.booth import checked_event_name
from kiosk.features.events.switching import KeptEvent
from kiosk.ui.dialog import Dialog
from kiosk.ui.keys import GO_BACK, Key
from kiosk.ui.widgets.choices import Choice, Picker
from kiosk.ui.widgets.field import Field


class NewEventDialog(Dialog[tuple[str, KeptEvent | None]]):
    """This dialog answers with a name, and the event that the new one is to be like."""

    KEYS = [GO_BACK, Key("F5", "Create it", "create", primary=True)]
    BINDINGS = [("up", "app.focus_previous"), ("down", "app.focus_next")]

    def __init__(self, earlier: Sequence[KeptEvent]) -> None:
        super().__init__("A new event. It can take an earlier one's look and designs, with new codes.")
        self._event_name = Field("Name")
        choices: list[Choice[KeptEvent | None]] = [Choice("No other", "it starts with no cards", None)]
        choices += [Choice(shorten(event.name, 10), shorten(event.name, 36), event) for event in earlier if event.id]
        self._like = Picker("Like", choices)

    def body(self) -> ComposeResult:
        yield self._event_name
        yield self._like
        yield Static(classes="trouble")

    def action_create(self) -> None:
        try:
            self.answer((checked_event_name(self._event_name.value), self._like.value))
        except BoothError as error:
            self.complain(str(error))


class GamesDialog(Dialog[list[str]]):
    """This dialog answers with the games to offer."""

    KEYS = [GO_BACK, Key("F5", "Keep these", "keep", primary=True)]

    def __init__(self, offered: Sequence[str]) -> None:
        super().__init__("Games in the menu and in players' mode. ↑ ↓ pick one, and ← → change it.")
        choices = [Choice("Offered", "", True), Choice("Hidden", "", False)]
        titles = {game: "Duel" if game == "heroes" else card_set(game).title for game in GAMES}
        self._pickers = {game: Picker(titles[game], choices, game in offered) for game in GAMES}

    def body(self) -> ComposeResult:
        yield from self._pickers.values()

    def action_keep(self) -> None:
        self.answer([game for game, picker in self._pickers.items() if picker.value])
