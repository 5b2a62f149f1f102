"""Renaming the desk."""

from dataclasses import replace

from engine.errors import BoothError
from engine.words import clean_line
from kiosk.core.booth import Booth
from kiosk.core.laptop import LONGEST_DESK_NAME, DeskName


def rename_desk(booth: Booth, name: str, on_shift: str) -> None:
    """Rename the desk from the next entry on, and after a restart. Earlier entries keep the name that they have."""
    name, on_shift = clean_line(name), clean_line(on_shift)
    if not name or max(len(name), len(on_shift)) > LONGEST_DESK_NAME:
        raise BoothError(f"Give the desk a name. Each name can have up to {LONGEST_DESK_NAME} characters.")
    if booth.ledger.card(name) or booth.ledger.card(on_shift):  # a slow reader types like a person
        raise BoothError("That is a card's code, and names are published with the result. Type a name.")
    instead_of = booth.laptop.given or booth.laptop.desk_name().instead_of
    named = DeskName(name=name, on_shift=on_shift, instead_of=instead_of)
    booth.laptop.remember(named)
    booth.laptop = replace(booth.laptop, station=named.station)
    booth.author = replace(booth.author, station=named.station)
