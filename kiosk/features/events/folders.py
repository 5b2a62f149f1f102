"""Where this laptop keeps its events, and which one is current: the one that opens when none is named."""

import secrets
from pathlib import Path

from engine.store.log import holds_event
from kiosk.core.laptop import Laptop, Preferences, recall

FIRST = "event"  # in the data folder. The others are beside it, with names that begin the same


class EventFolders(Preferences):
    """The laptop's choice of event. A folder in the data folder is kept by name, so that the two can move."""

    topic = "current-event"
    current: Path = Path(FIRST)
    elsewhere: tuple[Path, ...] = ()  # those that were named with --event, and then switched to or from


def current_folder(home: Path) -> Path:
    return home / recall(home, EventFolders).current


def event_folders(laptop: Laptop, in_use: Path) -> list[Path]:
    """Return each folder that holds an event. `in_use` may be one that --event named."""
    elsewhere = laptop.recall(EventFolders).elsewhere
    folders = [laptop.home / FIRST, *sorted(laptop.home.glob(f"{FIRST}-*")), *elsewhere, in_use]
    return [folder for folder in dict.fromkeys(folder.resolve() for folder in folders) if holds_event(folder)]


def new_folder(laptop: Laptop) -> Path:
    """Settings are kept by an event's path, so a later event's folder gets a name that none has had."""
    first = laptop.home / FIRST
    if not holds_event(first) and current_folder(laptop.home) == first:
        return first
    return laptop.home / f"{FIRST}-{secrets.token_hex(4)}"


def make_current(laptop: Laptop, folder: Path, *, leaving: Path) -> None:
    home, folder = laptop.home.resolve(), folder.resolve()
    known = dict.fromkeys([*laptop.recall(EventFolders).elsewhere, leaving.resolve(), folder])
    elsewhere = tuple(each for each in known if each.parent != home or each.name.partition("-")[0] != FIRST)
    laptop.remember(EventFolders(current=Path(folder.name) if folder.parent == home else folder, elsewhere=elsewhere))
