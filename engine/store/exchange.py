"""Backup, restore, joining and merging: a log and a sync folder each get the entries that they lack.

What a sync folder holds is never stored, so a copied event folder, or a stick that others wrote to, cannot mislead it.
"""

import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial
from pathlib import Path

from engine.errors import BoothError, NewerFormat
from engine.store.derive import Progress, no_progress
from engine.store.entry_file import Broken, EntryFile, TooLarge, Unusable
from engine.store.expected import Expected, Written, held_counts
from engine.store.files import write_in_parallel
from engine.store.log import Log
from engine.store.old_entries import compare_with_files
from engine.store.older_releases import stop_older_releases
from engine.store.sync_folder import SyncFolder
from engine.tally.entries import Entry

WRITTEN_AT_ONCE = 32
MERGED_AT_ONCE = 100
BREATHER = 0.03  # seconds between merges, in which a waiting desk gets the lock


class Flaw(Enum):
    """What is wrong with a file in a sync folder."""

    DAMAGED = auto()
    REPLACED = auto()  # it was damaged
    TOO_LARGE = auto()
    UNUSABLE = auto()
    NEWER = auto()
    FOREIGN = auto()  # another event's
    DIFFERS = auto()  # an entry of format 1, which damage changed either here or on the laptop that wrote the file


REPLACEABLE = (Flaw.DAMAGED, Flaw.TOO_LARGE)


@dataclass(frozen=True)
class BadFile:
    """A file in a sync folder that could not be taken as it was."""

    path: Path
    entry_id: str  # empty for a manifest
    flaw: Flaw


@dataclass
class FolderScan:
    """What one look at a sync folder found."""

    held: set[str] = field(default_factory=set)  # ids with a file that must not be written over
    new: dict[str, Entry] = field(default_factory=dict)
    bad: list[BadFile] = field(default_factory=list)
    newer: NewerFormat | None = None
    old: dict[str, EntryFile] = field(default_factory=dict)  # files of format 1 whose entries the log has
    manifests: dict[Path, dict[str, Written]] = field(default_factory=dict)

    @property
    def expected(self) -> Expected:
        """The entries that the folder speaks of, whether or not it could give them."""
        ids = {bad.entry_id for bad in self.bad if bad.entry_id and bad.flaw is not Flaw.FOREIGN}
        expected = Expected(ids=ids, newer_format=self.newer.found if self.newer else None)
        for laptops in self.manifests.values():
            expected.add(laptops)
        return expected


class OtherEvent(BoothError):
    """A log was about to be exchanged with another event's sync folder."""

    def __init__(self, sync_folder: SyncFolder) -> None:
        super().__init__(f"{sync_folder.path} belongs to another event than the one that is open. Choose a backup.")


class Exchange:
    """An exchange syncs one log with one folder.

    It reads each sound file once. Make a new one to check them all again.
    """

    def __init__(self, sync_folder: SyncFolder) -> None:
        self.sync_folder = sync_folder
        self._sound: set[str] = set()
        self._settled: dict[str, tuple[list[str], set[str]]] = {}  # subfolders with no bad file: their names and ids

    def read(self, known: set[str]) -> FolderScan:
        """What the sync folder holds beyond `known`. It needs no log, so a stick that hangs holds no lock."""
        reading = FolderScan()
        reading.manifests = self.sync_folder.manifests(
            lambda path: reading.bad.append(BadFile(path, "", Flaw.TOO_LARGE))
        )
        for subfolder, names in self.sync_folder.listings():
            before, held = self._settled.pop(subfolder, (None, set()))
            bad = len(reading.bad)
            if names != before or not held <= known:  # a visit changes one subfolder, so the rest cost next to nothing
                held = self._read_subfolder(subfolder, known, reading)
            if len(reading.bad) == bad:
                self._settled[subfolder] = names, held
            reading.held |= held
        return reading

    def _read_subfolder(self, subfolder: str, known: set[str], reading: FolderScan) -> set[str]:
        held = set()
        for path, entry_id in self.sync_folder.files_in(subfolder):
            flaw = None if path in self._sound and entry_id in known else self._read(path, entry_id, known, reading)
            if flaw:
                reading.bad.append(BadFile(Path(path), entry_id, flaw))
            if flaw not in REPLACEABLE:
                held.add(entry_id)
        return held

    def take(self, log: Log, reading: FolderScan) -> int:
        """Oldest first, so that cards are known before their visits. Returns how many were new."""
        self._require_same_event(log)
        note_expected(log, reading)  # first, so that a kill in mid-merge leaves it known
        for entry_id in compare_with_files(log, reading.old):
            reading.bad.append(BadFile(self.sync_folder.place_for(entry_id), entry_id, Flaw.DIFFERS))
        entries = sorted(reading.new.values(), key=lambda entry: entry.rank)
        taken = 0
        for start in range(0, len(entries), MERGED_AT_ONCE):
            time.sleep(BREATHER if start else 0)
            taken += log.merge(entries[start : start + MERGED_AT_ONCE])
        return taken

    def give(self, log: Log, reading: FolderScan, progress: Progress = no_progress) -> list[Path]:
        """Writes what the sync folder lacks or has damaged, and marks the latter in `reading`."""
        self._require_same_event(log)
        stop_older_releases(log)
        known = log.ids()
        damaged = {bad.path: bad.entry_id for bad in reading.bad if bad.flaw in REPLACEABLE and bad.entry_id in known}
        due = {self.sync_folder.place_for(entry_id): entry_id for entry_id in known - reading.held} | damaged
        if not due:
            return []
        creation = log.entry(self.sync_folder.event_id)
        paths = list(due)
        if len(paths) > 1:  # one file alone is whole or absent
            self._write_manifest(log, reading)
        for done in range(0, len(paths), WRITTEN_AT_ONCE):
            progress(done, len(paths))
            batch = paths[done : done + WRITTEN_AT_ONCE]
            write_in_parallel([partial(self.sync_folder.write, path, creation, log.entry(due[path])) for path in batch])
        reading.bad = [replace(bad, flaw=Flaw.REPLACED) if bad.path in damaged else bad for bad in reading.bad]
        return paths

    def _write_manifest(self, log: Log, reading: FolderScan) -> None:
        """Write this laptop's manifest, in place of those that said no more."""
        expected = Expected.read(log.db)
        expected.add(held_counts(log.db))
        written = self.sync_folder.write_manifest(expected.laptops)
        for path, laptops in reading.manifests.items():
            if path != written and expected.covers(laptops):
                with suppress(FileNotFoundError, PermissionError):  # Windows deletes no open file, and it can stay
                    path.unlink()

    def _require_same_event(self, log: Log) -> None:
        if log.event_id != self.sync_folder.event_id:
            raise OtherEvent(self.sync_folder)

    def _read(self, path: str, entry_id: str, known: set[str], reading: FolderScan) -> Flaw | None:
        try:
            file = self.sync_folder.read(path)
            if file.entry_id != entry_id:
                return Flaw.DAMAGED
            if file.event_id != self.sync_folder.event_id:
                return Flaw.FOREIGN
            if entry_id not in known:
                reading.new[entry_id] = file.entry()
            elif file.format == 1:
                reading.old[entry_id] = file
        except TooLarge:
            return Flaw.TOO_LARGE
        except (Broken, OSError):
            return Flaw.DAMAGED
        except Unusable:
            return Flaw.UNUSABLE
        except NewerFormat as newer:
            reading.newer = newer
            return Flaw.NEWER
        self._sound.add(path)
        return None


def note_expected(log: Log, reading: FolderScan) -> None:
    """Keeps what the folder says should exist, so that the seal can ask for it long after the stick has gone."""
    heard, noted = reading.expected, Expected.read(log.db)
    if heard.ids:
        heard.ids -= log.ids() | noted.ids
    if heard.ids or not noted.covers(heard.laptops) or (heard.newer_format or 0) > (noted.newer_format or 0):
        with log.writing():
            heard.save(log.db)
