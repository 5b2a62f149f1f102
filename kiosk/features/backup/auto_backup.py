"""Syncs with the chosen folder behind the desk's back."""

import threading
import time
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path

from engine.errors import BoothError
from engine.store.exchange import BadFile, Exchange, Flaw
from engine.store.sync_folder import SyncFolder
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop, event_settings
from kiosk.core.logs import trace, traced
from kiosk.features.backup import syncing
from kiosk.features.backup.choice import BackupChoice, LastBackup, chosen_backup, last_backup

EVERY = 5.0  # seconds between looks at the folder, when nothing is counted
DESK_FIRST = 0.05  # seconds after a visit, in which its order to punch is drawn undisturbed
SLOW = 10.0
RECHECK = 600.0  # seconds after which every file is read again
NOTED_EVERY = 60.0


class Trouble(Enum):
    MISSING = auto()
    FULL = auto()
    FAILING = auto()
    SLOW = auto()


@dataclass(frozen=True)
class BackupState:
    choice: BackupChoice
    at: float | None = None  # when the folder last held every entry
    trouble: Trouble | None = None
    reason: str = ""
    bad: tuple[BadFile, ...] = ()


class AutoBackup:
    """A thread for one choice of folder. If the stick hangs, only this thread does, and it holds no lock."""

    def __init__(self, booth: Booth) -> None:
        self._state = BackupState(chosen_backup(booth), last_backup(booth))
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
            except (BoothError, OSError) as error:
                trace(error)
                self._exchange = None
                self._state = replace(self._state, trouble=_trouble(error), reason=str(error))
            self._busy_since = None
            if self._wake.wait(0 if self._stopping else EVERY) and not self._stopping:
                time.sleep(DESK_FIRST)

    def _sync(self, booth: Booth, folder: Path) -> None:
        choice, started = self._state.choice, time.time()
        sync_folder = SyncFolder.of(folder, choice.event_id)
        syncing.require_stick(choice, folder)
        if not sync_folder.path.is_dir():  # an empty mount point, or some other stick
            raise syncing.NoFolder(folder)
        if not self._exchange or time.monotonic() - self._checked_at > RECHECK:
            self._exchange, self._checked_at = Exchange(sync_folder), time.monotonic()
        reading = self._exchange.read(booth.log.ids())
        self._exchange.take(booth.log, reading)
        sent = syncing.give(self._exchange, booth.log, reading, lambda *_: None)
        self._state = BackupState(choice, started, bad=tuple(b for b in reading.bad if b.flaw is not Flaw.REPLACED))
        if sent or self._stopping or time.monotonic() - self._noted_at > NOTED_EVERY:
            self._noted_at = time.monotonic()
            with traced(OSError):  # the laptop's own disk is full, which is no fault of the backup
                last = LastBackup(event_id=choice.event_id, folder=folder, at=started)
                event_settings(booth.laptop, booth.folder).remember(last)


def _trouble(error: Exception) -> Trouble:
    if isinstance(error, syncing.NoFolder):
        return Trouble.MISSING
    return Trouble.FULL if isinstance(error, syncing.CannotWrite) and error.full else Trouble.FAILING
