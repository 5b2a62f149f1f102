"""Syncs with the chosen folder behind the desk's back."""

import threading
import time
from dataclasses import dataclass, replace
from enum import Enum
from pathlib import Path

from engine.errors import BoothError
from engine.store.database import StoreError
from engine.store.exchange import BadFile, Exchange, Flaw
from engine.store.sync_folder import SyncFolder
from kiosk.core import sticks
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop, event_settings
from kiosk.core.logs import note_failure, traced
from kiosk.features.backup import syncing
from kiosk.features.backup.choice import BackupChoice, LastBackup, chosen_backup, last_backup

EVERY = 5.0  # seconds between looks at the folder, when nothing is counted
DESK_FIRST = 0.05  # seconds after a visit, in which its order to punch is drawn undisturbed
SLOW = 10.0
RECHECK = 600.0  # seconds after which every file is read again
NOTED_EVERY = 60.0


class Trouble(Enum):
    """This is why a backup is behind. Each value is what the status line says."""

    MISSING = "missing"
    FULL = "full"
    FAILING = "failing"
    SLOW = "slow"
    EVENT = "event unreadable"
    UNEXPECTED = "Cardbooth error"


@dataclass(frozen=True)
class BackupState:
    """This is how the chosen backup stands."""

    choice: BackupChoice
    at: float | None = None  # when the folder last held every entry
    trouble: Trouble | None = None
    reason: str = ""
    bad: tuple[BadFile, ...] = ()
    own_disk: bool = False


class AutoBackup:
    """This is the thread for one choice of folder. If the stick hangs, only this thread does, and it holds no lock."""

    def __init__(self, booth: Booth) -> None:
        choice = chosen_backup(booth)
        self._state = BackupState(choice, last_backup(booth), own_disk=choice.own_disk)
        self._busy_since: float | None = None
        self._exchange: Exchange | None = None
        self._checked_at = self._noted_at = float("-inf")
        self._wake = threading.Event()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, args=(booth.folder, booth.laptop), daemon=True)
        self._thread.start()

    @property
    def state(self) -> BackupState:
        since = self._busy_since
        if since is not None and time.monotonic() - since > SLOW:
            return replace(self._state, trouble=Trouble.SLOW, reason="If this lasts, use another stick.")
        return self._state

    def nudge(self) -> None:
        self._wake.set()

    def stop(self, patience: float = 0) -> None:
        """It syncs once more, so that the last visit is on the stick."""
        self._stopping = True
        self._wake.set()
        self._thread.join(patience)

    def _run(self, event: Path, laptop: Laptop) -> None:
        last_round = False
        while (folder := self._state.choice.folder) and not last_round:
            self._wake.clear()
            last_round, self._busy_since = self._stopping, time.monotonic()
            try:
                with Booth.open(event, laptop) as booth:
                    self._sync(booth, folder)
            except Exception as error:  # the next round starts afresh, and may well work
                self._exchange = None
                self._state = replace(self._state, trouble=_trouble(error), reason=note_failure(error))
            self._busy_since = None
            if self._wake.wait(0 if self._stopping else EVERY) and not self._stopping:
                time.sleep(DESK_FIRST)

    def _sync(self, booth: Booth, folder: Path) -> None:
        choice, started = self._state.choice, time.time()
        sync_folder = chosen_sync_folder(choice, folder)
        own_disk = self._state.own_disk
        if not self._exchange or time.monotonic() - self._checked_at > RECHECK:
            self._exchange, self._checked_at = Exchange(sync_folder), time.monotonic()
            own_disk = sticks.on_own_disk(folder, booth.folder)  # what was stored with the choice may be wrong by now
        reading = self._exchange.read(booth.log.ids())
        self._exchange.take(booth.log, reading)
        sent = syncing.give(self._exchange, booth.log, reading, lambda *_: None)
        bad = tuple(each for each in reading.bad if each.flaw is not Flaw.REPLACED)
        self._state = BackupState(choice, started, bad=bad, own_disk=own_disk)
        if sent or self._stopping or time.monotonic() - self._noted_at > NOTED_EVERY:
            self._noted_at = time.monotonic()
            with traced(OSError):  # the laptop's own disk is full, which is no fault of the backup
                last = LastBackup(event_id=choice.event_id, folder=folder, at=started)
                event_settings(booth.laptop, booth.folder).remember(last)


def chosen_sync_folder(choice: BackupChoice, folder: Path) -> SyncFolder:
    sync_folder = SyncFolder.of(folder, choice.event_id)
    syncing.require_stick(choice, folder)
    if not sync_folder.path.is_dir():  # an empty mount point, or some other stick
        raise syncing.NoFolder(folder)
    return sync_folder


def _trouble(error: Exception) -> Trouble:
    if not isinstance(error, BoothError | OSError):
        return Trouble.UNEXPECTED
    if isinstance(error, StoreError):
        return Trouble.EVENT
    if isinstance(error, syncing.NoFolder):
        return Trouble.MISSING
    return Trouble.FULL if isinstance(error, syncing.CannotWrite) and error.full else Trouble.FAILING
