"""Syncing with a folder: backing up to it, joining from it, and rebuilding a damaged event from it."""

import errno
import time
from dataclasses import dataclass, replace
from pathlib import Path

from engine.errors import BoothError, NewerFormat
from engine.store import rescue
from engine.store.database import Damaged
from engine.store.exchange import BadFile, Exchange, Progress, Reading
from engine.store.log import Log, holds_event
from engine.store.sync_folder import SyncFolder, backup_root, sync_folders_in
from engine.tally.entries import Entry, Founding, short_id
from engine.words import clean_line, plural, shorten
from kiosk.core import sticks
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop, event_settings
from kiosk.core.logs import traced
from kiosk.features.backup.choice import BackupChoice, LastBackup, chosen_backup


@dataclass(frozen=True)
class Synced:
    event_id: str
    name: str
    folder: Path
    received: int
    sent: int
    bad: list[BadFile]
    own_disk: bool
    chosen: bool  # the kiosk backs up to this folder
    other_events: int  # in the folder. Two laptops that each made the event never merge
    joined: bool = False
    kept_aside: Path | None = None  # the damaged database
    salvaged: int = 0  # entries that only the damaged database had


@dataclass(frozen=True)
class Offer:
    """An event that a folder holds."""

    sync_folder: SyncFolder
    name: str
    founding: Entry


class SeveralEvents(BoothError):
    def __init__(self, problem: str, offers: list[Offer]) -> None:
        listed = "".join(f"\n  {offer.name}  ({short_id(offer.founding.id)})" for offer in offers)
        super().__init__(f"{problem} Add --join and one of these names or ids:{listed}")
        self.offers = offers


class NoFolder(BoothError):
    def __init__(self, folder: Path) -> None:
        super().__init__(f"{folder} is not there. Plug the stick in, or check the path.")


class CannotWrite(BoothError):
    def __init__(self, folder: Path, error: OSError, received: int = 0) -> None:
        self.full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        next_step = "Free some space on it" if self.full else "Check that it is plugged in and not locked"
        took = f" {plural(received, 'entry', 'entries')} came in from it." if received else ""
        super().__init__(f"Could not back up to {folder}: {error.strerror}. {next_step}, or use another stick.{took}")


def sync(
    event: Path,
    laptop: Laptop,
    folder: Path,
    *,
    join: str | None = None,
    choose: bool = False,
    progress: Progress = lambda *_: None,
) -> Synced:
    """Checks every file. The folder becomes the kiosk's backup if it has none, or with `choose`."""
    folder = backup_root(folder)
    if folder.is_file():
        raise BoothError(f"{folder} is a file. Give a folder or a USB stick.")
    if not holds_event(event):
        return _join(event, laptop, folder, join)
    try:
        with Booth.open(event, laptop) as booth:
            booth.log.check()
            if join is not None and not _means(join, booth.ledger.name, booth.log.event_id):
                raise BoothError(f"{event} already holds {booth.ledger.name}. Join into another folder with --event.")
            return _exchange(booth, folder, choose, progress)
    except Damaged:
        return _rebuild(event, laptop, folder, join)


def join_event(event: Path, offer: Offer) -> Reading:
    reading = _read_whole(offer)
    Log.create(event, reading.new.values()).close()
    return reading


def _offers_in(folder: Path, name: str | None) -> list[Offer]:
    if not folder.is_dir():
        raise NoFolder(folder)
    sync_folders, offers, newer = sync_folders_in(folder), [], None
    for sync_folder in sync_folders:
        try:
            if (founding := sync_folder.founding()) and isinstance(founding.deed, Founding):
                offers.append(Offer(sync_folder, founding.deed.name, founding))
        except NewerFormat as error:
            newer = error
    if newer and not any(name and _means(name, offer.name, offer.founding.id) for offer in offers):
        raise newer  # it may be the one that is meant
    if offers:
        return offers
    if unread := [path for sync_folder in sync_folders for path, _ in sync_folder.files()]:
        raise BoothError(f"Every file of the event in {folder} is damaged, such as {unread[0]}. Use another backup.")
    raise BoothError(
        f"There is no backup of an event in {folder}. Sync a laptop that has the event with it, then try again."
    )


def require_stick(choice: BackupChoice, folder: Path) -> None:
    """Without its stick, the same path leads to the laptop's own disk."""
    if choice.mount and folder.is_relative_to(choice.mount) and sticks.mount_of(folder) in choice.mount.parents:
        raise NoFolder(folder)


def give(exchange: Exchange, log: Log, reading: Reading, progress: Progress, received: int = 0) -> int:
    try:
        return len(exchange.give(log, reading, progress))
    except OSError as error:
        raise CannotWrite(exchange.sync_folder.path.parent, error, received) from error


def _exchange(booth: Booth, folder: Path, choose: bool, progress: Progress) -> Synced:
    sync_folder = SyncFolder.of(folder, booth.log.event_id)
    require_stick(chosen_backup(booth), folder)
    if not sync_folder.path.is_dir():
        _make(sync_folder)
    exchange = Exchange(sync_folder)
    reading = exchange.read(booth.log.ids())
    if reading.newer:
        raise reading.newer
    received = exchange.take(booth.log, reading)
    sent = give(exchange, booth.log, reading, progress, received)
    return _finish(booth, folder, reading, received, sent, choose)


def _make(sync_folder: SyncFolder) -> None:
    """A new folder is made, but not the way to it: that is how a stick that is out looks."""
    folder = sync_folder.path.parent
    if holds_event(folder):
        raise BoothError(f"{folder} is an event's own folder. Sync each event with a stick or a third folder instead.")
    if not folder.parent.is_dir() or sticks.is_empty_dock(folder) or sticks.is_empty_dock(folder.parent):
        raise NoFolder(folder)
    try:
        folder.mkdir(exist_ok=True)
        sync_folder.path.mkdir(exist_ok=True)
    except OSError as error:
        raise CannotWrite(folder, error) from error


def _join(event: Path, laptop: Laptop, folder: Path, name: str | None) -> Synced:
    reading = join_event(event, pick_event(folder, name))
    with Booth.open(event, laptop) as booth:
        return replace(_finish(booth, folder, reading, len(reading.new)), joined=True)


def _rebuild(event: Path, laptop: Laptop, folder: Path, name: str | None) -> Synced:
    salvaged = rescue.salvage(event)
    ours = next((entry.id for entry in salvaged if isinstance(entry.deed, Founding)), None)
    try:
        offer = pick_event(folder, ours or name or event_settings(laptop, event).recall(BackupChoice).event_id or None)
    except SeveralEvents:
        if not ours:
            raise
        raise BoothError(f"The event in {event} is damaged, and {folder} holds only others. Use its backup.") from None
    except BoothError as error:
        raise BoothError(f"The event in {event} is damaged, and cannot be rebuilt from there. {error}") from error
    reading = _read_whole(offer)
    # Without its founding, the old file is known to be this event's only by an entry that both hold.
    related = any(entry.id in reading.new for entry in salvaged)
    extra = {entry.id: entry for entry in salvaged if related and entry.id not in reading.new}
    aside = rescue.replace_damaged(event, (extra | reading.new).values())
    with Booth.open(event, laptop) as booth:
        sent = 0
        with traced(OSError):  # the event is whole again, and the next sync will say what is wrong with the stick
            sent = len(Exchange(offer.sync_folder).give(booth.log, reading))
        return replace(_finish(booth, folder, reading, len(reading.new), sent), kept_aside=aside, salvaged=len(extra))


def _read_whole(offer: Offer) -> Reading:
    reading = Exchange(offer.sync_folder).read(set())
    if reading.newer:
        raise reading.newer
    reading.new[offer.founding.id] = offer.founding
    return reading


def pick_event(folder: Path, name: str | None) -> Offer:
    offers = _offers_in(folder, name)
    meant = [offer for offer in offers if name is None or _means(name, offer.name, offer.founding.id)]
    if not meant:
        raise SeveralEvents(f"{folder} holds no event called '{shorten(clean_line(name or ''))}'.", offers)
    if len(meant) > 1:
        raise SeveralEvents(f"{folder} holds {len(meant)} events{' of that name' if name else ''}.", meant)
    return meant[0]


def _means(typed: str, name: str, event_id: str) -> bool:
    typed = clean_line(typed).casefold()
    return typed == name.casefold() or (event_id.startswith(typed) and typed.startswith(short_id(event_id)))


def _finish(booth: Booth, folder: Path, reading: Reading, received: int, sent: int = 0, choose: bool = False) -> Synced:
    """Settles whether the folder is the kiosk's backup."""
    settings, this = event_settings(booth.laptop, booth.folder), BackupChoice.of(booth, folder)
    before = chosen_backup(booth)
    syncthings = folder.is_relative_to(settings.home.resolve())  # good to rebuild from, but no backup
    chosen = (choose or before.folder in (None, folder)) and not syncthings
    if chosen and this != before:
        settings.remember(this)
    if chosen and (sent or len(reading.held | set(reading.new)) >= booth.log.length()):
        settings.remember(LastBackup(event_id=this.event_id, folder=folder, at=time.time()))
    others = len(sync_folders_in(folder)) - 1
    return Synced(this.event_id, booth.ledger.name, folder, received, sent, reading.bad, this.own_disk, chosen, others)
