"""Where USB sticks appear, and whether one is there. Any of this may hang on a bad stick."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kiosk.core import disks

SYSTEM: str = sys.platform


class Partition(NamedTuple):
    """A mounted partition, as psutil describes it."""

    device: str
    options: list[str]


def docks() -> list[Path]:
    """The folders under which Linux and macOS mount a stick."""
    user = Path.home().name
    return [Path("/media", user), Path("/run/media", user), Path("/media"), Path("/mnt"), Path("/Volumes")]


def mounted() -> list[Path]:
    """The top of each disk that may be a stick."""
    if SYSTEM == "win32":  # a drive with nothing in it is neither "rw" nor "ro"
        places = [place for place, volume in _volumes().items() if {"rw", "ro"} & set(volume.options)]
        places = [place for place in places if place != mount_of(Path.home())]
    else:
        places = []
        for dock in docks():
            with suppress(OSError):
                places += [place for place in sorted(dock.iterdir()) if os.path.ismount(place)]
    return [place for place in places if os.access(place, os.R_OK)]


def plugged_in() -> list[Path]:
    """The disks to offer: those that can take a backup, then shares and locked ones, and last the laptop's own."""
    volumes = _volumes()

    def rank(place: Path) -> tuple[bool, bool]:
        return built_in(place), place not in volumes or "rw" not in volumes[place].options

    return sorted(mounted(), key=rank)


def on_own_disk(folder: Path, event: Path) -> bool:
    """Whether a backup in `folder` would be lost together with the event."""
    return folder.stat().st_dev == event.stat().st_dev or built_in(mount_of(folder))


def built_in(mount: Path) -> bool:
    """Whether the volume at `mount` is inside the laptop. A network share is not."""
    if not (volume := _volumes().get(mount)):
        return False
    if SYSTEM == "win32":
        return disks.inside_windows(volume.device, volume.options)
    return disks.inside_mac(mount) if SYSTEM == "darwin" else disks.inside_linux(volume.device)


def _volumes() -> dict[Path, Partition]:
    """The volumes on disks, by mount point. Shares are left out, since one that is gone takes long to say so."""
    import psutil

    # On macOS psutil would leave out any volume with no file in /dev, as a FAT stick may be.
    listed = psutil.disk_partitions(all=SYSTEM == "darwin")
    volumes = {Path(each.mountpoint): Partition(each.device, each.opts.split(",")) for each in listed}
    return {mount: volume for mount, volume in volumes.items() if SYSTEM != "darwin" or "local" in volume.options}


def mount_of(path: Path) -> Path:
    """The top of the disk that `path` is on, or would be made on."""
    path = path.resolve()
    return next((place for place in (path, *path.parents) if os.path.ismount(place)), Path(path.anchor))


def is_empty_dock(path: Path) -> bool:
    """Whether `path` is what an unplugged stick leaves behind."""
    return path.parent in docks() and not os.path.ismount(path) and not (path.is_dir() and any(path.iterdir()))
