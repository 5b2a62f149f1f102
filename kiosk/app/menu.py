"""F9: everywhere that the kiosk can go."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from kiosk.app.destinations import DESTINATIONS
from kiosk.ui.dialog import Dialog
from kiosk.ui.keys import KeyButton
from kiosk.ui.widgets.choices import Choice, Choices


class Menu(Dialog[None]):
    BINDINGS = [("f5", "open"), ("f9", "close")]

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog wide") as dialog:
            dialog.border_title = "Menu"
            yield Choices(self._choices())
            with Horizontal(classes="buttons"):
                yield KeyButton("Esc", "Close", "close")
                yield KeyButton("F5", "Open", "open", classes="primary")

    def _choices(self) -> list[Choice[Callable[[], object]]]:
        app = self.kiosk
        choices: list[Choice[Callable[[], object]]] = []
        if app.has_booth:
            places = [place for place in DESTINATIONS if place.for_players or not app.players_only]
            choices += [Choice(place.title, place.blurb, partial(app.guard.visit, place)) for place in places]
        if app.players_only:
            return [
                *choices,
                Choice("Start screen", "A game in play is kept", partial(app.go, None)),
                Choice("End players' mode", "For staff: needs the PIN", app.guard.take_back),
            ]
        if app.has_booth:
            # From the desk, the likeliest wish is a game; from anywhere else, the desk.
            at = len(choices) if len(app.screen_stack) <= 3 else 0
            choices.insert(at, Choice("Counting desk", "Count a player's cards", partial(app.go, None)))
        if not app.practising:
            choices.append(Choice("Practice", "Try everything on a throwaway event", app.start_practice))
        elif not app.launch.practice:
            choices.append(Choice("Leave practice", "Back to the real event", app.open_event))
        return [*choices, Choice("Quit", "Nothing is lost", app.action_quit)]

    def action_open(self) -> None:
        self.query_one(Choices).action_select()

    def on_choices_chosen(self, chosen: Choices.Chosen) -> None:
        if self.is_active:
            self.dismiss()
            self.app.call_later(chosen.value)
