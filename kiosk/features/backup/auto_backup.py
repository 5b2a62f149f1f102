"""Syncs with the chosen folder in the background."""

import threading
import time
from dataclasses import dataclass, replace
from enum import Enum
from pathlib import Path

from engine.errors import BoothError
from engine.store.database import StoreError
from engine.store.exchange import BadFile, Exchange, Flaw
from kiosk.core import sticks
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop, event_settings
from kiosk.core.logs import note_failure, traced
from kiosk.features.backup import syncing
from kiosk.features.backup.choice import (
    BackupChoice,
    LastBackup,
    NoFolder,
    chosen_backup,
    find_backup,
    last_backup,
    mark_backup,
)

INTERVAL_S = 5.0  # between looks at the folder, when nothing is counted
DESK_FIRST_S = 0.05  # after a visit, in which its order to punch is drawn undisturbed
SLOW_S = 10.0
RECHECK_S = 600.0  # after which every file is read again
NOTE_INTERVAL_S = 60.0


class Trouble(Enum):
    """Why a backup is behind. Each value is what the status line says."""

    MISSING = "missing"
    FULL = "full"
    FAILING = "failing"
    SLOW = "slow"
    EVENT = "event unreadable"
    UNEXPECTED = "Cardbooth error"


@dataclass(frozen=True)
class BackupState:
    """How the chosen backup stands."""

    choice: BackupChoice
    at: float | None = None  # when the folder last held every entry
    trouble: Trouble | None = None
    reason: str = ""
    bad: tuple[BadFile, ...] = ()
    own_disk: bool = False
    found_in: Path | None = None  # differs from the chosen folder if its stick has another name now
    behind: bool = False  # the log has entries that are not yet known to be there


class AutoBackup:
    """The thread for one choice of folder. If the stick hangs, only this thread does, and it holds no lock."""

    def __init__(self, booth: Booth) -> None:
        choice = chosen_backup(booth)
        self._state = BackupState(choice, last_backup(booth), own_disk=choice.own_disk)
        self._logged, self._saved = booth.log.length(), 0  # the log's length now, and at the last sync
        self._busy_since: float | None = None
        self._exchange: Exchange | None = None
        self._checked_at = self._noted_at = float("-inf")
        self._wake = threading.Event()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, args=(booth.folder, booth.laptop), daemon=True)
        self._thread.start()

    @property
    def state(self) -> BackupState:
        behind, since = self._saved < self._logged, self._busy_since
        if since is not None and time.monotonic() - since > SLOW_S:
            return replace(self._state, trouble=Trouble.SLOW, reason="If this lasts, use another stick.")
        return replace(self._state, behind=behind)

    def nudge(self, log_length: int) -> None:
        self._logged = log_length
        self._wake.set()

    def stop(self, timeout_s: float = 0) -> None:
        """Stop, after one more sync, so that the last visit is on the stick."""
        self._stopping = True
        self._wake.set()
        self._thread.join(timeout_s)

    def _run(self, event: Path, laptop: Laptop) -> None:
        last_round = False
        while self._state.choice.folder and not last_round:
            self._wake.clear()
            last_round, self._busy_since = self._stopping, time.monotonic()
            try:
                with Booth.open(event, laptop) as booth:
                    self._sync(booth)
            except Exception as error:  # the next round starts afresh, and may well work
                self._exchange = None
                self._state = replace(self._state, trouble=_trouble(error), reason=note_failure(error))
            self._busy_since = None
            if self._wake.wait(0 if self._stopping else INTERVAL_S) and not self._stopping:
                time.sleep(DESK_FIRST_S)

    def _sync(self, booth: Booth) -> None:
        choice, started = self._state.choice, time.time()
        sync_folder = find_backup(booth, choice)
        folder, own_disk = sync_folder.path.parent, self._state.own_disk
        if not self._exchange or folder != self._state.found_in or time.monotonic() - self._checked_at > RECHECK_S:
            self._exchange, self._checked_at = Exchange(sync_folder), time.monotonic()
            own_disk = sticks.on_own_disk(folder, booth.folder)  # what was stored with the choice may be wrong by now
            mark_backup(booth, choice, sync_folder)  # a choice made with an earlier release has no marker
        reading = self._exchange.read(booth.log.ids())
        self._exchange.take(booth.log, reading)
        length = booth.log.length()
        sent = syncing.give(self._exchange, booth.log, reading, lambda *_: None)
        bad = tuple(each for each in reading.bad if each.flaw is not Flaw.REPLACED)
        self._state = BackupState(choice, started, bad=bad, own_disk=own_disk, found_in=folder)
        self._saved = length
        if sent or self._stopping or time.monotonic() - self._noted_at > NOTE_INTERVAL_S:
            self._noted_at = time.monotonic()
            with traced(OSError):  # the laptop's own disk is full, which is no fault of the backup
                last = LastBackup(event_id=choice.event_id, folder=choice.folder, at=started)
                event_settings(booth.laptop, booth.folder).remember(last)


def _trouble(error: Exception) -> Trouble:
    if not isinstance(error, BoothError | OSError):
        return Trouble.UNEXPECTED
    if isinstance(error, StoreError):
        return Trouble.EVENT
    if isinstance(error, NoFolder):
        return Trouble.MISSING
    return Trouble.FULL if isinstance(error, syncing.CannotWrite) and error.full else Trouble.FAILING
