"""The organiser's logo, colours and templates. They are in the log, so a reprint on any laptop matches."""

import re
from typing import Annotated, Literal

from pydantic import Field

from engine.formats import read_setting
from engine.store.queries.ledger import Ledger
from engine.tally.entries import Frozen

SETTING = "look"
FORMAT = 1
ColourName = Literal["main", "heroes", "villains"]
COLOURS: dict[ColourName, str] = {"main": "backs and posters", "heroes": "hero cards", "villains": "villain cards"}
STORED_PICTURE = re.compile(r'"/art-([0-9a-f]+)"')  # how a template names an artwork in the log


class Look(Frozen):
    """An event's logo, colours and templates."""

    format: int = FORMAT
    logo: str = ""  # the digest of an artwork
    colours: dict[ColourName, Annotated[str, Field(pattern=r"^#[0-9a-f]{6}$")]] = {}
    templates: dict[Annotated[str, Field(pattern=r"^[a-z0-9]+$")], str] = {}  # Typst, by game


def look_of(ledger: Ledger) -> Look:
    return read_setting(
        Look, ledger.setting(SETTING), "The cards' look", FORMAT, "Reset it with `cardbooth cards look --reset`."
    )
