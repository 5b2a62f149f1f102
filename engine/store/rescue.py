"""A damaged event database: what can still be read from it, and putting a new one in its place."""

import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from engine.errors import BoothError
from engine.store.database import Busy, Database, StoreError
from engine.store.entry_file import Unusable, usable
from engine.store.files import flush_folder, replacing
from engine.store.locks import locked
from engine.store.log import FILE, JOURNAL, LOCK, PATIENCE, Log
from engine.tally.entries import Entry

LONGEST_GAP = 2000  # unreadable rows in a run, after which there are taken to be no more


def salvage(folder: Path) -> list[Entry]:
    """The visits since the last backup may be nowhere else. It reads a copy, as SQLite writes to what it opens."""
    entries = []
    with TemporaryDirectory(dir=folder) as scratch, suppress(StoreError):
        _copy(folder, Path(scratch))
        # With writable_schema, SQLite reads what is left of a file that is shorter than its header says.
        with closing(Database(Path(scratch, FILE), 0, pragmas=["writable_schema=ON"])) as db:
            for entry_id, kind, text in _rows(db):
                with suppress(Unusable):
                    entries.append(usable(text, entry_id, entry_id if kind == "founding" else ""))
    return entries


def replace_damaged(folder: Path, entries: Iterable[Entry]) -> Path:
    """Returns the folder in which the damaged file is kept."""
    with locked(folder / LOCK, PATIENCE):
        aside = Path(mkdtemp(prefix=time.strftime("damaged-%Y%m%d-%H%M-"), dir=folder))
        try:
            _copy(folder, aside)
            _require_unused(folder / FILE)
        except (BoothError, OSError):
            shutil.rmtree(aside)
            raise
        Log.install(folder, entries)
    return aside


def _rows(db: Database) -> Iterator[tuple[str, str, bytes]]:
    """One by one, so that a bad page costs only its own rows."""
    seq = gap = 0
    while gap < LONGEST_GAP:
        seq, gap = seq + 1, gap + 1
        with suppress(StoreError):
            if row := db.row("SELECT id, kind, CAST(json AS BLOB) FROM entries WHERE seq = ?", [seq]):
                gap = 0
                yield row[0], row[1], row[2]


def _copy(folder: Path, to: Path) -> None:
    for name in (FILE, JOURNAL):
        if (folder / name).exists():
            with replacing(to / name) as draft:
                shutil.copyfile(folder / name, draft)
    flush_folder(to)


def _require_unused(path: Path) -> None:
    """A kiosk that has the old file open would go on counting into it."""
    try:
        Database(path, 1, pragmas=["locking_mode=EXCLUSIVE", "user_version"]).close()
    except Busy:
        raise BoothError(f"{path} is damaged, and in use. Quit the kiosk, then try again.") from None
    except StoreError:
        pass  # too damaged to open
