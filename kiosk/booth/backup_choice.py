"""Which folder an event is backed up to. That is a setting of this laptop, and travels nowhere."""

import hashlib
import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from kiosk.booth import sticks
from kiosk.booth.booth import Booth
from kiosk.booth.laptop import Laptop, Preferences


class BackupChoice(Preferences):
    topic = "backup"

    event_id: str = ""
    folder: Path | None = None
    mount: Path | None = None  # the top of its disk, when it was chosen
    own_disk: bool = False

    @classmethod
    def of(cls, booth: Booth, folder: Path) -> "BackupChoice":
        own_disk = folder.stat().st_dev == booth.folder.stat().st_dev
        return cls(event_id=booth.log.event_id, folder=folder, mount=sticks.mount_of(folder), own_disk=own_disk)


class LastBackup(Preferences):
    """Apart from the choice, so that a sync which ends late cannot bring an old choice back."""

    topic = "last-backup"

    event_id: str = ""
    folder: Path | None = None
    at: float = 0


def corner(laptop: Laptop, event: Path) -> Laptop:
    """The laptop, with settings for that event folder alone: a copy of the folder starts with none."""
    home = laptop.home / "events" / hashlib.sha256(os.fsencode(event.resolve())).hexdigest()[:16]
    with suppress(OSError):  # on a full disk the kiosk must still open, and saving a setting will say why it cannot
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return replace(laptop, home=home)


def chosen_backup(booth: Booth) -> BackupChoice:
    """Its `folder` is None if there is none. This does not touch the stick."""
    choice = corner(booth.laptop, booth.folder).recall(BackupChoice)
    return choice if choice.event_id == booth.log.event_id else BackupChoice()


def last_backup(booth: Booth) -> float | None:
    """When the chosen folder last held every entry, by this laptop's clock."""
    last, choice = corner(booth.laptop, booth.folder).recall(LastBackup), chosen_backup(booth)
    return last.at if choice.folder and (last.event_id, last.folder) == (choice.event_id, choice.folder) else None


def forget_backup(booth: Booth) -> None:
    corner(booth.laptop, booth.folder).remember(BackupChoice())
