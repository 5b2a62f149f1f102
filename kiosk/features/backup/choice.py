"""Which folder an event is backed up to. That is a setting of this laptop, and travels nowhere."""

from pathlib import Path

from kiosk.core import sticks
from kiosk.core.booth import Booth
from kiosk.core.laptop import Preferences, event_settings


class BackupChoice(Preferences):
    """This setting holds the folder that an event is backed up to."""

    topic = "backup"

    event_id: str = ""
    folder: Path | None = None
    mount: Path | None = None  # the top of its disk, when it was chosen
    own_disk: bool = False

    @classmethod
    def of(cls, booth: Booth, folder: Path) -> "BackupChoice":
        own_disk = sticks.on_own_disk(folder, booth.folder)
        return cls(event_id=booth.log.event_id, folder=folder, mount=sticks.mount_of(folder), own_disk=own_disk)


class LastBackup(Preferences):
    """This is when the backup last succeeded.

    It is kept apart from the choice, so that a sync which ends late cannot bring an old choice back.
    """

    topic = "last-backup"

    event_id: str = ""
    folder: Path | None = None
    at: float = 0


def chosen_backup(booth: Booth) -> BackupChoice:
    """Its `folder` is None if there is none. This does not touch the stick."""
    choice = event_settings(booth.laptop, booth.folder).recall(BackupChoice)
    return choice if choice.event_id == booth.log.event_id else BackupChoice()


def last_backup(booth: Booth) -> float | None:
    """When the chosen folder last held every entry, by this laptop's clock."""
    last, choice = event_settings(booth.laptop, booth.folder).recall(LastBackup), chosen_backup(booth)
    return last.at if choice.folder and (last.event_id, last.folder) == (choice.event_id, choice.folder) else None


def forget_backup(booth: Booth) -> None:
    event_settings(booth.laptop, booth.folder).remember(BackupChoice())
