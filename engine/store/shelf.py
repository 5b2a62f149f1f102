"""An event's files in a sync folder: one an entry, named by its id."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from engine.store.entry_file import Broken, EntryFile, Unusable, encode
from engine.store.files import replacing
from engine.tally.entries import Entry

_SHELF = re.compile(r"cardbooth-([0-9a-f]{32})", re.IGNORECASE)
# It takes in a copy's "(1)" or ".sync-conflict-…", and leaves out temporary names and macOS's "._" files.
_FILE = re.compile(r"([0-9a-f]{32}).*\.entry", re.IGNORECASE)


@dataclass(frozen=True)
class Shelf:
    path: Path
    event_id: str

    @classmethod
    def of(cls, folder: Path, event_id: str) -> "Shelf":
        return cls(folder / f"cardbooth-{event_id}", event_id)

    def files(self) -> Iterator[tuple[str, str]]:
        """(path, entry id). Paths are text here, as making thousands of `Path`s takes longer than reading them."""
        for drawer in self._drawers():
            yield from self.files_in(drawer.path)

    def files_in(self, drawer: str) -> Iterator[tuple[str, str]]:
        with os.scandir(drawer) as found:
            for file in found:
                if (named := _FILE.fullmatch(file.name)) and file.is_file():
                    yield file.path, named[1].lower()

    def listings(self) -> Iterator[tuple[str, list[str]]]:
        """Each drawer, with every name in it. A stick's folder times are too coarse to show a change."""
        for drawer in self._drawers():
            yield drawer.path, os.listdir(drawer)  # noqa: PTH208

    def changed_at(self) -> list[int]:
        """Differs when a file has come or gone, for much less than a listing."""
        return [drawer.stat().st_mtime_ns for drawer in self._drawers()]

    def read(self, path: str) -> EntryFile:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            return EntryFile.decode(file.read(), path)

    def place_for(self, entry_id: str) -> Path:
        """Sixteen drawers, because a FAT stick's folder holds only some 16,000 such names."""
        return self.path / entry_id[0] / f"{entry_id}.entry"

    def write(self, path: Path, founding: Entry, entry: Entry) -> None:
        path.parent.mkdir(exist_ok=True)  # never the shelf itself: without it, the stick is out
        with replacing(path) as draft:
            draft.write_bytes(encode(founding, entry))

    def founding(self) -> Entry | None:
        """Every file carries it, so any one that is whole will do."""
        for path, _ in self.files():
            with suppress(Broken, Unusable, OSError):
                if (file := self.read(path)).event_id == self.event_id:
                    return file.founding()
        return None

    def _drawers(self) -> list[os.DirEntry[str]]:
        with os.scandir(self.path) as found:
            return [each for each in found if len(each.name) == 1 and each.is_dir()]


def shelves_in(folder: Path) -> list[Shelf]:
    named = ((path, _SHELF.fullmatch(path.name)) for path in sorted(folder.iterdir()))
    return [Shelf(path, name[1].lower()) for path, name in named if name and path.is_dir()]


def sync_folder(path: Path) -> Path:
    """People point at an event's own shelf as readily as at the folder that holds it."""
    path = path.expanduser().resolve()
    return path.parent if _SHELF.fullmatch(path.name) else path
