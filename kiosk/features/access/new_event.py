"""Creating an event. It has its PIN from birth, so there is no moment at which anybody can copy its codes."""

from pathlib import Path

from engine.tally.entries import Setting
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.features.access.pin import SETTING


def create_event(folder: Path, laptop: Laptop, name: str, hashed_pin: str) -> Booth:
    """The event and its PIN are written together, or neither is."""
    return Booth.found(folder, laptop, name, first=[Setting(name=SETTING, value=hashed_pin)])
