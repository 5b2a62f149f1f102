"""An event's files in a sync folder: one an entry, named by its id."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from engine.store import manifest
from engine.store.entry_file import MAX_ENTRY_BYTES, Broken, EntryFile, TooLarge, Unusable, encode
from engine.store.expected import Written
from engine.store.files import make_folder, replacing
from engine.tally.entries import Entry

MAX_NOTE_BYTES = 1_000_000  # a manifest, a heartbeat, or the lines before an entry

_SYNC_FOLDER = re.compile(r"cardbooth-([0-9a-f]{32})", re.IGNORECASE)
# It takes in a copy's "(1)" or ".sync-conflict-…", and leaves out temporary names and macOS's "._" files.
_FILE = re.compile(r"([0-9a-f]{32}).*\.entry", re.IGNORECASE)


@dataclass(frozen=True)
class SyncFolder:
    """The folder, on a stick or shared by Syncthing, that holds one event's entries."""

    path: Path
    event_id: str

    @classmethod
    def of(cls, folder: Path, event_id: str) -> "SyncFolder":
        return cls(folder / f"cardbooth-{event_id}", event_id)

    def files(self) -> Iterator[tuple[str, str]]:
        """(path, entry id). Paths are text here, as making thousands of `Path`s takes longer than reading them."""
        for subfolder in self._subfolders():
            yield from self.files_in(subfolder.path)

    def files_in(self, subfolder: str) -> Iterator[tuple[str, str]]:
        with os.scandir(subfolder) as found:
            for file in found:
                if (named := _FILE.fullmatch(file.name)) and file.is_file():
                    yield file.path, named[1].lower()

    def listings(self) -> Iterator[tuple[str, list[str]]]:
        """Each subfolder, with every name in it. A stick's folder times are too coarse to show a change."""
        for subfolder in self._subfolders():
            yield subfolder.path, os.listdir(subfolder)  # noqa: PTH208

    def changed_at(self) -> list[int]:
        """Differs when a file has come or gone, for much less than a listing."""
        return [subfolder.stat().st_mtime_ns for subfolder in self._subfolders()]

    def read(self, path: str) -> EntryFile:
        return EntryFile.decode(read_limited(path, MAX_ENTRY_BYTES + MAX_NOTE_BYTES), path, self.event_id)

    def place_for(self, entry_id: str) -> Path:
        """Sixteen subfolders, because a FAT stick's folder holds only some 16,000 such names."""
        return self.path / entry_id[0] / f"{entry_id}.entry"

    def write(self, path: Path, creation: Entry, entry: Entry) -> None:
        make_folder(path.parent)  # never the sync folder itself: without it, the stick is out
        with replacing(path) as draft:
            draft.write_bytes(encode(creation, entry))

    def manifests(self, too_large: Callable[[Path], object] = lambda _: None) -> dict[Path, dict[str, Written]]:
        found = {}
        for path in filter(Path.is_file, self.path.glob("[!.]*.manifest")):
            try:
                found[path] = manifest.decode(self.event_id, read_limited(path, MAX_NOTE_BYTES))
            except TooLarge:
                too_large(path)
            except OSError:  # another laptop has just replaced it
                continue
        return found

    def write_manifest(self, laptops: dict[str, Written]) -> Path:
        """Write a manifest, named by its content so that laptops that share the folder never write over each other."""
        data = manifest.encode(self.event_id, laptops)
        path = self.path / f"{data[:16].decode()}.manifest"
        with replacing(path) as draft:
            draft.write_bytes(data)
        return path

    def creation(self) -> Entry | None:
        """Every file carries it, so any one that is whole will do."""
        for path, _ in self.files():
            with suppress(Broken, Unusable, OSError):
                if (file := self.read(path)).event_id == self.event_id:
                    return file.creation()
        return None

    def _subfolders(self) -> list[os.DirEntry[str]]:
        with os.scandir(self.path) as found:
            return [each for each in found if len(each.name) == 1 and each.is_dir()]


def read_limited(path: str | Path, max_bytes: int) -> bytes:
    """Reads a file that anybody may have put in a sync folder. Raises TooLarge, with none of it read."""
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123
        if os.fstat(file.fileno()).st_size > max_bytes:
            raise TooLarge
        return file.read()


def sync_folders_in(folder: Path) -> list[SyncFolder]:
    named = ((path, _SYNC_FOLDER.fullmatch(path.name)) for path in sorted(folder.iterdir()))
    return [SyncFolder(path, name[1].lower()) for path, name in named if name and path.is_dir()]


def backup_root(path: Path) -> Path:
    """People point at an event's own sync folder as readily as at the folder that holds it."""
    path = path.expanduser().resolve()
    return path.parent if _SYNC_FOLDER.fullmatch(path.name) else path
