"""Where the menu leads. A screen's module loads when it is first opened, to keep start-up short."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from textual.screen import Screen


@dataclass(frozen=True)
class Destination:
    title: str
    blurb: str
    screen: str  # "module:Class", made with no arguments
    for_players: bool = False

    def make(self) -> Screen[Any]:
        made: Screen[Any] = resolve_name(self.screen)()
        return made


DESTINATIONS = (
    Destination("Duel", "Heroes vs Villains, card against card", "kiosk.tables.duel.terms:TermsScreen", True),
)
