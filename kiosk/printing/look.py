"""The organiser's logo, colours and templates. They are in the log, so a reprint on any laptop matches."""

import re
from typing import Annotated, Literal

from pydantic import Field

from engine.cards import Team
from engine.formats import read_setting
from engine.store.queries.ledger import Ledger
from engine.tally.entries import Frozen
from engine.teams import SETTING as TEAMS_SETTING

SETTING = "look"
FORMAT = 1
ColourName = Literal["main", "heroes", "villains"]  # the teams' are only read: see `colours_in_print`
STORED_PICTURE = re.compile(r'"/art-([0-9a-f]+)"')  # how a template names an artwork in the log


class PrintStyle(Frozen):
    """An event's logo, colours and templates."""

    format: int = FORMAT
    logo: str = ""  # the digest of an artwork
    colours: dict[ColourName, Annotated[str, Field(pattern=r"^#[0-9a-f]{6}$")]] = {}
    templates: dict[Annotated[str, Field(pattern=r"^[a-z0-9]+$")], str] = {}  # Typst, by game


def colours_in_print(ledger: Ledger, look: PrintStyle) -> dict[str, str]:
    """Return those that are not standard. Until the teams are set, theirs are where releases up to 0.2.0 kept them."""
    colours = dict[str, str](look.colours.items())
    if not ledger.setting(TEAMS_SETTING):
        return colours
    teams, main = ledger.teams, {"main": colours["main"]} if "main" in colours else {}
    return main | {team.value: teams[team].colour for team in Team if teams.recoloured(team)}


def look_of(ledger: Ledger) -> PrintStyle:
    return read_setting(
        PrintStyle, ledger.setting(SETTING), "The cards' look", FORMAT, "Reset it with `cardbooth cards look --reset`."
    )
