"""What a command does with the chosen backup. It has no kiosk behind it, and must end even if the stick hangs."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path
from typing import TypeVar

from engine.errors import BoothError
from engine.store.exchange import Exchange, FolderScan
from engine.store.sync_folder import SyncFolder
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop, event_settings
from kiosk.core.logs import traced
from kiosk.features.backup import syncing
from kiosk.features.backup.choice import BackupChoice, LastBackup, chosen_backup, find_backup

T = TypeVar("T")
STALL_TIMEOUT_S = 10.0  # seconds without progress


def send_to_backup(event: Path, laptop: Laptop) -> None:
    """Writes what the chosen backup lacks, if there is one. It goes by the files' names, and takes nothing in."""

    def send(booth: Booth, sync_folder: SyncFolder, progress: Callable[..., object]) -> None:
        started, chosen = time.time(), chosen_backup(booth).folder
        reading = FolderScan(held={entry_id for _, entry_id in sync_folder.files()}, manifests=sync_folder.manifests())
        syncing.give(Exchange(sync_folder), booth.log, reading, progress)
        with traced(OSError):
            last = LastBackup(event_id=sync_folder.event_id, folder=chosen, at=started)
            event_settings(laptop, event).remember(last)

    _with_backup(event, laptop, send)


def unread_in_backup(event: Path, laptop: Laptop) -> int:
    """How many entries the chosen backup holds that this laptop does not."""

    def count(booth: Booth, sync_folder: SyncFolder, _: object) -> int:
        return len({entry_id for _, entry_id in sync_folder.files()} - booth.log.ids())

    return _with_backup(event, laptop, count) or 0


def _with_backup(
    event: Path, laptop: Laptop, work: Callable[[Booth, SyncFolder, Callable[..., object]], T]
) -> T | None:
    """Does `work` on a thread, and leaves that behind if it stops reporting progress."""
    if not (folder := event_settings(laptop, event).recall(BackupChoice).folder):
        return None
    result: Future[T | None] = Future()
    progressed = threading.Event()

    def run() -> T | None:
        with Booth.open(event, laptop) as booth:
            if not (choice := chosen_backup(booth)).folder:  # it was chosen for an event that was here before
                return None
            return work(booth, find_backup(booth, choice), lambda *_: progressed.set())

    def settle() -> None:
        try:
            result.set_result(run())
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=settle, daemon=True).start()
    while not wait([result], STALL_TIMEOUT_S).done:
        if not progressed.is_set():
            raise BoothError(f"{folder} does not answer. Plug the stick in again, or use another.")
        progressed.clear()
    return result.result()
