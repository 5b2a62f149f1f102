"""How a feature declares itself. Code is named as "module:Class", and loads on first use to keep start-up short."""

from collections.abc import Sequence
from typing import NamedTuple


class Destination(NamedTuple):
    """A line of the menu, and the screen that it opens."""

    title: str
    blurb: str
    screen: str  # made with no arguments
    for_players: bool = False  # offered in players' mode
    for_lead: bool = False  # behind the PIN
    needs_pin: bool = False  # so an event with none has one chosen on the way in
    game: str | None = None  # offered only while the lead has this game on offer


class Feature(NamedTuple):
    """One folder, with what it adds to the menu, the command line and the work behind the screens."""

    package: str
    destination: Destination | None = None
    commands: Sequence[str] = ()  # those of the Typer called `commands` in the package's `cli`
    service: str | None = None  # started once an event's first screen is up
