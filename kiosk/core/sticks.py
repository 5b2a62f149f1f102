"""Where USB sticks appear, and whether one is there. Any of this may hang on a bad stick."""

import os
import string
from contextlib import suppress
from pathlib import Path


def docks() -> list[Path]:
    """The folders under which Linux and macOS mount a stick."""
    user = Path.home().name
    return [Path("/media", user), Path("/run/media", user), Path("/media"), Path("/mnt"), Path("/Volumes")]


def plugged_in() -> list[Path]:
    places = [Path(f"{letter}:\\") for letter in string.ascii_uppercase[3:]] if os.name == "nt" else []
    for dock in docks():
        with suppress(OSError):
            places += sorted(dock.iterdir())
    return [place for place in places if os.path.ismount(place) and os.access(place, os.R_OK)]


def mount_of(path: Path) -> Path:
    """The top of the disk that `path` is on, or would be made on."""
    path = path.resolve()
    return next((place for place in (path, *path.parents) if os.path.ismount(place)), Path(path.anchor))


def is_empty_dock(path: Path) -> bool:
    """Whether `path` is what an unplugged stick leaves behind."""
    return path.parent in docks() and not os.path.ismount(path) and not (path.is_dir() and any(path.iterdir()))
