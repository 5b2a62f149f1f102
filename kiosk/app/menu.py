"""The F9 menu: the volunteer's own screens, with the games and the lead's screens one level down."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from kiosk.app.host import Host
from kiosk.app.registry import DESTINATIONS
from kiosk.core.feature import Destination
from kiosk.features.events import DESTINATION as EVENTS
from kiosk.features.events.games import games_for_menu
from kiosk.ui.dialogs import Which
from kiosk.ui.keys import GO_BACK, Key
from kiosk.ui.kiosk import Kiosk
from kiosk.ui.widgets.choices import Choice, Choices

MenuAction = Callable[[], object]
MenuLine = Choice["MenuAction | Submenu"]


@dataclass(frozen=True)
class Submenu:
    title: str
    lines: Sequence[MenuLine]


class Menu(Which[MenuAction]):
    """Answers with the chosen line's action. In a submenu, Esc goes up one level."""

    KEYS = [GO_BACK, Key("F5", "Open", "pick", primary=True), Key("F9", "", "leave", in_row=False)]

    def __init__(self, lines: Sequence[Choice[Any]]) -> None:
        super().__init__("Menu", lines)
        self._opened: int | None = None  # the line whose submenu is on show

    def answer(self, result: MenuAction | Submenu | None) -> None:
        if isinstance(result, Submenu):
            self._opened = self.query_one(Choices).highlighted
            self._show(result.title, result.lines)
        else:
            super().answer(result)

    def action_close(self) -> None:
        if self._opened is None:
            self.answer(None)
        else:
            self._show("Menu", self._choices)
            self.query_one(Choices).highlighted, self._opened = self._opened, None

    def action_leave(self) -> None:
        self.answer(None)

    def _show(self, title: str, lines: Sequence[Choice[Any]]) -> None:
        self.query_one(".dialog").border_title = title
        self.query_one(Choices).offer(lines)


def on_offer(kiosk: Kiosk) -> list[Destination]:
    """Return the screens that can be opened just now."""
    places = [place for place in DESTINATIONS if place.for_players or not kiosk.players_only]
    if not kiosk.has_booth:
        return [place for place in places if place is EVENTS]
    if kiosk.practising:  # its PIN is not the lead's, so it must not lead to the real events
        return [place for place in places if place is not EVENTS]
    games = games_for_menu(kiosk.session.booth.ledger)
    return [place for place in places if place.game is None or place.game in games]


def menu_lines(app: Host) -> list[MenuLine]:
    def line(place: Destination) -> MenuLine:
        return Choice(place.title, place.blurb, partial(app.guard.visit, place))

    places, home = on_offer(app), partial(app.go, None)
    if app.players_only:
        return [
            *map(line, places),
            Choice("Start screen", "A game in play is kept", home),
            Choice("End players' mode", "For staff: needs the PIN", app.guard.take_back),
        ]
    lines = [line(place) for place in places if not (place.for_lead or place.for_players)]
    if not app.at_home and app.has_booth:
        lines.insert(0, Choice("Counting desk", "Count a player's cards", home))
    if not app.practising:
        lines.append(Choice("Practice", "Try everything on a throwaway event", app.start_practice))
    elif not app.launch.practice:
        lines.append(Choice("Leave practice", "Back to the real event", app.open_event))
    if games := [line(place) for place in places if place.for_players]:
        lines.append(_submenu("Games", ", ".join(game.title for game in games), games))
    leads = [line(place) for place in places if place.for_lead]
    if len(leads) > 1:
        leads = [_submenu("Lead's menu", "Corrections, cards, backup, TV", leads)]
    return [*lines, *leads, Choice("Quit", "Nothing is lost", app.action_quit)]


def _submenu(title: str, blurb: str, lines: Sequence[MenuLine]) -> MenuLine:
    return Choice(f"{title} ►", blurb, Submenu(title, lines))
