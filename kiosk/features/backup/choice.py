"""Which folder an event is backed up to. That is a setting of this laptop, and travels nowhere."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from engine.errors import BoothError
from engine.store.files import replacing
from engine.store.sync_folder import SyncFolder
from kiosk.core import sticks
from kiosk.core.booth import Booth
from kiosk.core.laptop import Preferences, event_settings
from kiosk.core.logs import traced


class NoFolder(BoothError):
    """The folder is not there, as when its stick is out."""

    def __init__(self, folder: Path) -> None:
        super().__init__(f"{folder} is not there. Plug the stick in, or check the path.")


class BackupChoice(Preferences):
    """The folder that an event is backed up to."""

    topic = "backup"

    event_id: str = ""
    folder: Path | None = None
    mount: Path | None = None  # the top of its disk, when it was chosen
    own_disk: bool = False

    @classmethod
    def of(cls, booth: Booth, folder: Path) -> "BackupChoice":
        own_disk = sticks.on_own_disk(folder, booth.folder)
        return cls(event_id=booth.log.event_id, folder=folder, mount=sticks.mount_of(folder), own_disk=own_disk)

    def is_unplugged(self, folder: Path) -> bool:
        """Whether `folder` is on the chosen stick, and that is out. The path then leads to the laptop's own disk."""
        return bool(self.mount and folder.is_relative_to(self.mount) and sticks.mount_of(folder) in self.mount.parents)


class LastBackup(Preferences):
    """When the backup last succeeded.

    It is kept apart from the choice, so that a sync which ends late cannot bring an old choice back.
    """

    topic = "last-backup"

    event_id: str = ""
    folder: Path | None = None
    at: float = 0


def chosen_backup(booth: Booth) -> BackupChoice:
    """Return the chosen backup, without touching the stick. Its `folder` is None if there is none."""
    choice = event_settings(booth.laptop, booth.folder).recall(BackupChoice)
    return choice if choice.event_id == booth.log.event_id else BackupChoice()


def find_backup(booth: Booth, choice: BackupChoice) -> SyncFolder:
    """Where the chosen backup is now. A stick may come back under another name or drive letter.

    Elsewhere than at the chosen path, only a stick with this choice's marker will do: another desk's is not merged
    unasked.
    """
    if not choice.folder:
        raise BoothError("No backup is chosen.")
    chosen = SyncFolder.of(choice.folder, choice.event_id)
    if _is_marked(booth, choice, chosen):
        return chosen
    if choice.mount and not choice.own_disk:
        for disk in sticks.mounted():
            moved = SyncFolder.of(disk / choice.folder.relative_to(choice.mount), choice.event_id)
            if _is_marked(booth, choice, moved):
                return moved
    if choice.is_unplugged(choice.folder) or not chosen.path.is_dir():  # an empty mount point, or some other stick
        raise NoFolder(choice.folder)
    return chosen


def is_backup(booth: Booth, choice: BackupChoice, folder: Path) -> bool:
    """Whether `folder` is the chosen one, under whatever name its stick has now."""
    return folder == choice.folder or _is_marked(booth, choice, SyncFolder.of(folder, choice.event_id))


def mark_backup(booth: Booth, choice: BackupChoice, sync_folder: SyncFolder) -> None:
    """Leaves the marker by which `find_backup` knows the stick."""
    if not choice.own_disk and not _is_marked(booth, choice, sync_folder):
        # A locked or full stick still works under its own name.
        with traced(OSError), replacing(_marker(booth, choice, sync_folder)) as draft:
            draft.write_bytes(b"A laptop knows its backup stick by this file's name.\n")


def _marker(booth: Booth, choice: BackupChoice, sync_folder: SyncFolder) -> Path:
    whose = os.fsencode(f"{booth.laptop.id} {booth.folder.resolve()} {choice.folder}")
    return sync_folder.path / f"{hashlib.sha256(whose).hexdigest()[:16]}.marker"


def _is_marked(booth: Booth, choice: BackupChoice, sync_folder: SyncFolder) -> bool:
    with suppress(OSError):  # a disk that cannot be read must not hide the next one
        return _marker(booth, choice, sync_folder).is_file()
    return False


def last_backup(booth: Booth) -> float | None:
    """When the chosen folder last held every entry, by this laptop's clock."""
    last, choice = event_settings(booth.laptop, booth.folder).recall(LastBackup), chosen_backup(booth)
    return last.at if choice.folder and (last.event_id, last.folder) == (choice.event_id, choice.folder) else None


def forget_backup(booth: Booth) -> None:
    event_settings(booth.laptop, booth.folder).remember(BackupChoice())
