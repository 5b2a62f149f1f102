"""Syncing with a folder: backing up to it, joining from it, and rebuilding a damaged event from it."""

import errno
import time
from dataclasses import dataclass, replace
from pathlib import Path

from engine.errors import BoothError, NewerFormat
from engine.store.database import Damaged, StoreError
from engine.store.derive import Progress, no_progress
from engine.store.exchange import BadFile, Exchange, FolderScan, note_expected
from engine.store.files import make_folder
from engine.store.log import Log, holds_event
from engine.store.queries.laptops import LaptopRecord
from engine.store.repair import BeyondRepair, Repair, repair
from engine.store.salvage import Salvage
from engine.store.sync_folder import SyncFolder, backup_root, sync_folders_in
from engine.tally.entries import Entry, EventCreated, short_id
from engine.words import clean_line, plural, shorten
from kiosk.core import sticks
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop, event_settings
from kiosk.core.logs import trace
from kiosk.features.backup.choice import BackupChoice, LastBackup, NoFolder, chosen_backup, is_backup, mark_backup


@dataclass(frozen=True)
class Synced:
    """What one sync did and found."""

    event_id: str
    name: str
    folder: Path
    received: int
    sent: int
    bad: list[BadFile]
    own_disk: bool
    chosen: bool  # the kiosk backs up to this folder
    other_events: int  # in the folder. Two laptops that each made the event never merge
    missing: list[LaptopRecord]  # the laptops with entries that are known to exist, and are not here
    repaired: Repair | None
    joined: bool = False
    unannounced: bool = False  # the folder would not take this laptop's join


@dataclass(frozen=True)
class Offer:
    """An event that a folder holds."""

    sync_folder: SyncFolder
    name: str
    creation: Entry


class SeveralEvents(BoothError):
    """The folder's events leave a choice that only the user can make."""

    def __init__(self, problem: str, offers: list[Offer]) -> None:
        listed = "".join(f"\n  {offer.name}  ({short_id(offer.creation.id)})" for offer in offers)
        super().__init__(f"{problem} Add --join and one of these names or ids:{listed}")
        self.offers = offers


class CannotWrite(BoothError):
    """The folder refused a file, perhaps after its own entries were taken in."""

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
    choose: bool | None = None,
    progress: Progress = no_progress,
    upgrading: Progress = no_progress,
) -> Synced:
    """Checks every file. `choose` makes the folder the kiosk's backup, or forbids that. None does if it has none."""
    folder = backup_root(folder)
    if folder.is_file():
        raise BoothError(f"{folder} is a file. Give a folder or a USB stick.")
    if not holds_event(event):
        return _join(event, laptop, folder, join)
    try:
        booth = _open_checked(event, laptop, upgrading)
    except BeyondRepair:
        booth = _rebuild(event, laptop, folder, join)
    with booth:
        if join is not None and not means(join, booth.ledger.name, booth.log.event_id):
            raise BoothError(
                f"{event} already holds {booth.ledger.name}. To join another, use `cardbooth events join DIR`."
            )
        return _exchange(booth, folder, choose, progress)


def join_event(event: Path, laptop: Laptop, offer: Offer) -> FolderScan:
    """The caller sends the join that this writes."""
    reading = _read_whole(offer)
    with Booth(event, laptop, Log.create(event, reading.new.values())) as booth:
        note_expected(booth.log, reading)
        booth.announce()
    return reading


def _open_checked(event: Path, laptop: Laptop, upgrading: Progress) -> Booth:
    booth = Booth.open(event, laptop, progress=upgrading)
    try:
        booth.log.check()
    except Damaged:
        booth.close()
        return Booth.open(event, laptop)  # which repairs it
    return booth


def _offers_in(folder: Path, name: str | None) -> list[Offer]:
    if not folder.is_dir():
        raise NoFolder(folder)
    sync_folders, offers, newer = sync_folders_in(folder), [], None
    for sync_folder in sync_folders:
        try:
            if (creation := sync_folder.creation()) and isinstance(creation.payload, EventCreated):
                offers.append(Offer(sync_folder, creation.payload.name, creation))
        except NewerFormat as error:
            newer = error
    if newer and not any(name and means(name, offer.name, offer.creation.id) for offer in offers):
        raise newer  # it may be the one that is meant
    if offers:
        return offers
    if unread := [path for sync_folder in sync_folders for path, _ in sync_folder.files()]:
        raise BoothError(f"Every file of the event in {folder} is damaged, such as {unread[0]}. Use another backup.")
    raise BoothError(
        f"There is no backup of an event in {folder}. Sync a laptop that has the event with it, then try again."
    )


def give(exchange: Exchange, log: Log, reading: FolderScan, progress: Progress, received: int = 0) -> int:
    try:
        return len(exchange.give(log, reading, progress))
    except OSError as error:
        raise CannotWrite(exchange.sync_folder.path.parent, error, received) from error


def _exchange(booth: Booth, folder: Path, choose: bool | None, progress: Progress) -> Synced:
    sync_folder = SyncFolder.of(folder, booth.log.event_id)
    if chosen_backup(booth).is_unplugged(folder):
        raise NoFolder(folder)
    if not sync_folder.path.is_dir():
        _make(sync_folder)
    exchange = Exchange(sync_folder)
    reading = exchange.read(booth.log.ids())
    if reading.newer:
        note_expected(booth.log, reading)  # which stops this laptop counting
        raise reading.newer
    received = exchange.take(booth.log, reading)
    booth.announce()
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
        make_folder(folder)
        make_folder(sync_folder.path)
    except OSError as error:
        raise CannotWrite(folder, error) from error


def _join(event: Path, laptop: Laptop, folder: Path, name: str | None) -> Synced:
    offer = pick_event(folder, name)
    reading = join_event(event, laptop, offer)
    with Booth.open(event, laptop) as booth:
        try:
            sent, unannounced = give(Exchange(offer.sync_folder), booth.log, reading, no_progress), False
        except CannotWrite as error:  # a stick that is locked or full still gives the event
            trace(error)
            sent, unannounced = 0, True
        return replace(_finish(booth, folder, reading, len(reading.new), sent), joined=True, unannounced=unannounced)


@dataclass(frozen=True)
class _Backup:
    """A folder to rebuild from. It never passes off some other event that it holds as the damaged one."""

    folder: Path
    name: str | None  # the user's word on which event it is
    chosen: str  # the event that this laptop was backing up from its folder

    def identify(self, entry_ids: set[str]) -> str:
        offers = _offers_in(self.folder, self.name)
        for offer in offers:
            if any(entry_id in entry_ids for _, entry_id in offer.sync_folder.files()):
                return offer.creation.id
        if self.name is not None:
            return pick_event(self.folder, self.name).creation.id
        if self.chosen and not entry_ids:
            return self.chosen
        raise SeveralEvents("This laptop's event is damaged, and nothing that is left says which it was.", offers)

    def complete(self, found: Salvage) -> None:
        try:
            backed_up = _read_whole(pick_event(self.folder, found.event_id)).new
        except SeveralEvents:
            raise BoothError(f"{self.folder} holds only others. Use its backup.") from None
        if backed_up.keys().isdisjoint(found.entries):  # an entry of format 1 does not say whose it is
            found.entries = {entry.id: entry for entry in found.entries.values() if entry.number}
        found.entries |= backed_up
        found.accounted_for = True


def _rebuild(event: Path, laptop: Laptop, folder: Path, name: str | None) -> Booth:
    backup = _Backup(folder, name, event_settings(laptop, event).recall(BackupChoice).event_id)
    try:
        repaired = repair(event, backup=backup)
    except (SeveralEvents, StoreError):
        raise
    except BoothError as error:
        raise BoothError(f"The event in {event} is damaged, and cannot be rebuilt from there. {error}") from error
    booth = Booth.open(event, laptop)
    booth.log.repaired = repaired
    return booth


def _read_whole(offer: Offer) -> FolderScan:
    reading = Exchange(offer.sync_folder).read(set())
    if reading.newer:
        raise reading.newer
    reading.new[offer.creation.id] = offer.creation
    return reading


def pick_event(folder: Path, name: str | None) -> Offer:
    offers = _offers_in(folder, name)
    meant = [offer for offer in offers if name is None or means(name, offer.name, offer.creation.id)]
    if not meant:
        raise SeveralEvents(f"{folder} holds no event called '{shorten(clean_line(name or ''))}'.", offers)
    if len(meant) > 1:
        raise SeveralEvents(f"{folder} holds {len(meant)} events{' of that name' if name else ''}.", meant)
    return meant[0]


def means(typed: str, name: str, event_id: str) -> bool:
    """Whether `typed` is an event's name, or enough of its id."""
    typed = clean_line(typed).casefold()
    return typed == name.casefold() or (event_id.startswith(typed) and typed.startswith(short_id(event_id)))


def _finish(
    booth: Booth, folder: Path, reading: FolderScan, received: int, sent: int = 0, choose: bool | None = None
) -> Synced:
    """Settles whether the folder is the kiosk's backup."""
    settings, this = event_settings(booth.laptop, booth.folder), BackupChoice.of(booth, folder)
    before = chosen_backup(booth)
    syncthings = folder.is_relative_to(settings.home.resolve())  # good to rebuild from, but no backup
    if choose is None:
        choose = before.folder is None
    chosen = (choose or is_backup(booth, before, folder)) and not syncthings
    if chosen:
        mark_backup(booth, this, SyncFolder.of(folder, this.event_id))
    if chosen and this != before:
        settings.remember(this)
    if chosen and (sent or len(reading.held | set(reading.new)) >= booth.log.length()):
        settings.remember(LastBackup(event_id=this.event_id, folder=folder, at=time.time()))
    others = len(sync_folders_in(folder)) - 1
    return Synced(
        event_id=this.event_id,
        name=booth.ledger.name,
        folder=folder,
        received=received,
        sent=sent,
        bad=reading.bad,
        own_disk=this.own_disk,
        chosen=chosen,
        other_events=others,
        missing=[laptop for laptop in booth.laptops.listed() if laptop.missing],
        repaired=booth.log.repaired,
    )
