"""Players' mode: whether this laptop is left to players. Nothing here depends on the event's database being whole."""

from collections.abc import Iterable
from pathlib import Path

from engine.errors import BoothError
from engine.store.log import holds_event
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop, Preferences, event_settings, recall
from kiosk.core.logs import traced
from kiosk.features.access.pin import stored_pin


class PlayersMode(Preferences):
    """The ids of the events for which this laptop is left to players."""

    topic = "players"
    events: frozenset[str] = frozenset()


class LastOpened(Preferences):
    """The event that a folder held when it was last opened, for when its database cannot say."""

    topic = "last-opened"
    event_id: str = ""
    pin: str | None = None  # its hash


def last_opened(laptop: Laptop, folder: Path) -> LastOpened:
    return event_settings(laptop, folder).recall(LastOpened)


def note_opened(booth: Booth) -> LastOpened:
    before, event_id = last_opened(booth.laptop, booth.folder), booth.log.event_id
    # A PIN is never taken away, so one that has gone was lost to damage.
    now = LastOpened(event_id=event_id, pin=stored_pin(booth) or (before.pin if before.event_id == event_id else None))
    if now != before:
        with traced(OSError):  # the kiosk must open on a full disk
            event_settings(booth.laptop, booth.folder).remember(now)
    return now


def left_to_players(booth: Booth) -> bool:
    return booth.log.event_id in booth.laptop.recall(PlayersMode).events


def was_left_to_players(laptop: Laptop, folder: Path) -> bool:
    """Whether an event that cannot be opened was in players' mode.

    If nothing says which event it was, any may be it.
    """
    events = laptop.recall(PlayersMode).events
    if event_id := last_opened(laptop, folder).event_id:
        return event_id in events
    return bool(events) and holds_event(folder)


def players_pin(laptop: Laptop, folders: Iterable[Path]) -> str | None:
    """Return the PIN's hash of an event that is left to players, looking in `folders` first."""
    events = laptop.recall(PlayersMode).events
    for folder in filter(holds_event, folders):
        noted = last_opened(laptop, folder)
        if not noted.event_id or noted.event_id in events:
            with traced(BoothError, OSError), Booth.open(folder, laptop) as booth:  # the PIN may have changed since
                noted = note_opened(booth)
        if noted.event_id in events and noted.pin:
            return noted.pin
    # Its folder is gone, or only --event names it.
    notes = (recall(settings, LastOpened) for settings in sorted(laptop.home.glob("events/*")))
    return next((noted.pin for noted in notes if noted.event_id in events and noted.pin), None)


def leave_to_players(booth: Booth) -> None:
    if note_opened(booth).pin is None:
        raise BoothError("Players' mode needs a PIN to get out of it. Set one first, with `cardbooth pin`.")
    booth.laptop.remember(PlayersMode(events=booth.laptop.recall(PlayersMode).events | {booth.log.event_id}))


def take_back(laptop: Laptop) -> None:
    """End players' mode for every event, since any one of them keeps the laptop's commands locked."""
    laptop.remember(PlayersMode())
