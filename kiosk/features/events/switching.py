"""Listing this laptop's events, and going from one to another."""

from dataclasses import dataclass
from pathlib import Path

from engine.errors import BoothError
from engine.store.log import Log
from engine.store.queries.ledger import Ledger
from engine.store.sync_folder import backup_root
from engine.tally.entries import short_id
from engine.words import clean_line, shorten
from kiosk.core.laptop import Laptop
from kiosk.core.logs import trace
from kiosk.features.backup import syncing
from kiosk.features.events.folders import event_folders, new_folder


@dataclass(frozen=True)
class KeptEvent:
    """One of the laptop's events. One that cannot be opened has no id, and goes by its folder's name."""

    folder: Path
    name: str
    current: bool
    id: str | None = None
    created: int = 0  # in milliseconds
    trouble: str = ""

    @property
    def short_id(self) -> str:
        return short_id(self.id or "")


def kept_events(laptop: Laptop, in_use: Path) -> list[KeptEvent]:
    """Return them oldest first. The one in the folder `in_use` is marked as current."""
    events = [_describe(folder, current=folder == in_use.resolve()) for folder in event_folders(laptop, in_use)]
    return sorted(events, key=lambda event: event.created)


def _describe(folder: Path, *, current: bool) -> KeptEvent:
    try:
        log = Log.open(folder)
        try:
            return KeptEvent(folder, Ledger(log).name, current, log.event_id, log.entry(log.event_id).wall)
        finally:
            log.close()
    except (BoothError, OSError) as error:  # it must not hide the others
        trace(error)
        return KeptEvent(folder, clean_line(folder.name), current, trouble=str(error))


def find_event(laptop: Laptop, in_use: Path, typed: str) -> KeptEvent:
    """Find an event by its name, or by its id or the start of that."""
    events = kept_events(laptop, in_use)
    meant = [event for event in events if syncing.means(typed, event.name, event.id or "-")]
    if len(meant) == 1:
        return meant[0]
    name = shorten(clean_line(typed))
    if not events:
        raise BoothError("This laptop has no event yet. Start one with `cardbooth events new NAME`.")
    problem = (
        f"Several events are called '{name}'. Give one of these ids:"
        if meant
        else f"This laptop has no event '{name}'. It has:"
    )
    raise BoothError(problem + "".join(f"\n  {event.name}  {event.short_id}" for event in meant or events))


def join_another(laptop: Laptop, in_use: Path, stick: Path, name: str | None = None) -> tuple[Path, syncing.Synced]:
    """Join an event on `stick`, beside the laptop's others, and return its folder.

    One that the laptop has already is only synced: in a second folder, the laptop would count as a clone of itself.
    """
    kept = {event.id: event for event in kept_events(laptop, in_use)}
    try:
        offer = syncing.pick_event(backup_root(stick), name)
    except syncing.SeveralEvents as several:
        # A sync before the join may have left the laptop's trial event on the stick too.
        unknown = [each for each in several.offers if each.creation.id not in kept]
        if name is not None or len(unknown) != 1:
            raise
        offer = unknown[0]
    event_id = offer.creation.id
    folder = kept[event_id].folder if event_id in kept else new_folder(laptop)
    return folder, syncing.sync(folder, laptop, stick, join=event_id)
