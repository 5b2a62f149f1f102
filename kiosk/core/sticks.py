"""Where USB sticks appear, and whether one is there. Any of this may hang on a bad stick."""

import os
import re
import string
import sys
from contextlib import suppress
from pathlib import Path

SYSTEM: str = sys.platform
BLOCK_DEVICES = Path("/sys/class/block")


def docks() -> list[Path]:
    """The folders under which Linux and macOS mount a stick."""
    user = Path.home().name
    return [Path("/media", user), Path("/run/media", user), Path("/media"), Path("/mnt"), Path("/Volumes")]


def plugged_in() -> list[Path]:
    """The disks to offer, with any that are built into the laptop last."""
    places = [Path(f"{letter}:\\") for letter in string.ascii_uppercase[3:]] if os.name == "nt" else []
    for dock in docks():
        with suppress(OSError):
            places += sorted(dock.iterdir())
    return sorted((place for place in places if os.path.ismount(place) and os.access(place, os.R_OK)), key=built_in)


def on_own_disk(folder: Path, event: Path) -> bool:
    """Whether a backup in `folder` would be lost together with the event."""
    return folder.stat().st_dev == event.stat().st_dev or built_in(mount_of(folder))


def built_in(mount: Path) -> bool:
    """Whether the volume at `mount` is inside the laptop. A network share is not."""
    import psutil

    volumes = {Path(volume.mountpoint): volume for volume in psutil.disk_partitions()}
    if not (volume := volumes.get(mount)):
        return False
    if SYSTEM == "win32":  # it calls a USB hard disk fixed too, so that gets a warning which it does not deserve
        return "fixed" in volume.opts.split(",")
    if SYSTEM == "darwin":  # disk0 is the built-in one, and the system's APFS container has another number
        own = {"/dev/disk0", *(_whole_disk(each.device) for each in volumes.values() if each.mountpoint == "/")}
        return _whole_disk(volume.device) in own
    return _built_into_linux(BLOCK_DEVICES / Path(volume.device).resolve().name)


def _whole_disk(device: str) -> str:
    return re.sub(r"(s\d+)+$", "", device)


def _built_into_linux(device: Path) -> bool:
    if beneath := list(device.glob("slaves/*")):  # it is encrypted, or a logical volume
        return any(map(_built_into_linux, beneath))
    place = device.resolve()
    if any(part.startswith("usb") for part in place.parts):
        return False
    # Of the cards, an SD card comes out, and an eMMC is soldered in.
    kinds = [*place.glob("device/type"), *place.parent.glob("device/type")]
    return not any(kind.read_bytes().strip() == b"SD" for kind in kinds)


def mount_of(path: Path) -> Path:
    """The top of the disk that `path` is on, or would be made on."""
    path = path.resolve()
    return next((place for place in (path, *path.parents) if os.path.ismount(place)), Path(path.anchor))


def is_empty_dock(path: Path) -> bool:
    """Whether `path` is what an unplugged stick leaves behind."""
    return path.parent in docks() and not os.path.ismount(path) and not (path.is_dir() and any(path.iterdir()))
