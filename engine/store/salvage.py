"""What can still be read in a damaged event's folder."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from sqlite3 import Row
from tempfile import TemporaryDirectory

from engine.store import schema
from engine.store.database import LENIENT, Database, StoreError
from engine.store.entry_file import Unusable, usable
from engine.store.entry_table import checksum
from engine.store.event_folder import FILE, JOURNAL
from engine.store.expected import Expected
from engine.store.second_copy import SecondCopy
from engine.tally.entries import Entry

LONGEST_GAP = 2000  # unreadable rows in a run, after which there are taken to be no more
ROW = """
SELECT CAST(id AS BLOB), CAST(kind AS BLOB), CAST(json AS BLOB), CAST(checksum AS BLOB), born_here IS 1
FROM entries WHERE seq = ?
"""


@dataclass
class Salvage:
    """One event's entries, as far as they were found sound."""

    event_id: str = ""  # empty if nothing names it
    entries: dict[str, Entry] = field(default_factory=dict)
    born_here: set[str] = field(default_factory=set)
    expected: Expected = field(default_factory=Expected)  # it holds the ids of the entries that were lost
    accounted_for: bool = False  # each entry was either found, or is known to be lost

    @property
    def enough(self) -> bool:
        """Whether the event can go on from this alone."""
        return self.event_id in self.entries and self.accounted_for


def salvage(folder: Path, damaged: Path, identify: Callable[[set[str]], str]) -> Salvage:
    """Reads the second copy in `folder`, and the database that was set aside in `damaged`.

    If neither names the event, `identify` is asked, with the ids of the entries that are left.
    """
    with TemporaryDirectory(dir=damaged, ignore_cleanup_errors=True) as scratch:  # SQLite writes to what it opens
        for name in (FILE, JOURNAL):
            if (damaged / name).exists():
                shutil.copyfile(damaged / name, Path(scratch, name))
        listed, expected = _read_as_it_is(Path(scratch, FILE))
        rows, every_row = _read_rows(Path(scratch, FILE))
    lines = [line for line in SecondCopy(folder).lines() if line]
    creations = (_text(entry_id) for entry_id, kind, *_ in rows if kind == b"founding")
    named = lines[-1].event_id if lines else next(creations, None)
    found = Salvage(named or identify(listed | {_text(row[0]) for row in rows}), expected=expected)

    lost = set()
    for entry_id, _, text, noted, born_here in rows:
        if _text(noted) == checksum(found.event_id, text or b""):
            entry = Entry.parse(text.decode())
            found.entries[entry.id] = entry
            found.born_here.update([entry.id] if born_here else [])
        elif not lines:
            # A row's id is also in the index and in its text. Where those two agree, they outvote it.
            quoted = _text(text)[len('{"id":"') :][:32]
            entry_id = quoted if quoted in listed else _text(entry_id)
            lost.add(entry_id)
            if not noted:  # format 1 kept no checksum. Its rows are trusted only where no copy names the event
                with suppress(Unusable):
                    found.entries[entry_id] = usable(text or b"", entry_id, found.event_id)
    for line in lines:
        if line.event_id == found.event_id and line.entry_id not in found.entries:
            entry = Entry.parse(line.text.decode())
            found.entries[entry.id] = entry
    if not (lines or every_row):
        lost |= listed
    found.expected.ids |= lost - set(found.entries)
    found.accounted_for = bool(lines or every_row or listed)
    return found


def _read_as_it_is(path: Path) -> tuple[set[str], Expected]:
    """Folds the journal into the file. Returns the ids in the entries' index, and what the laptop was waiting for."""
    listed, expected = set[str](), Expected()
    with suppress(StoreError), closing(Database(path, 0, pragmas=LENIENT)) as db:
        db.run("PRAGMA wal_checkpoint(TRUNCATE)")
        with suppress(StoreError):
            listed = set(map(str, db.column("SELECT id FROM entries ORDER BY id")))
        db.run("CREATE TABLE IF NOT EXISTS expected_formats (format)")  # format 2 had none
        expected = Expected.read(db)
    return listed, expected


def _read_rows(path: Path) -> tuple[list[Row], bool]:
    """The rows, and whether they are all. A first page of our own stands in for the file's, which may be the bad one.

    That works because `entries` starts on the second page in every format.
    """
    blank = path.with_name("blank.db")
    with closing(Database(blank, 0, pragmas=["synchronous=OFF"])) as db:
        db.run(schema.ENTRIES_ALONE)
    first_page = bytearray(blank.read_bytes()[: blank.stat().st_size // 2])
    first_page[28:32] = bytes(4)  # the number of pages, which SQLite then takes from the file's size
    path.touch()
    with path.open("rb+") as file:
        file.write(first_page)
    with suppress(StoreError), closing(Database(path, 0, pragmas=LENIENT)) as db:
        rows = list(_one_by_one(db))
        with suppress(StoreError):
            return rows, (len(rows), len(rows)) == tuple(db.row("SELECT count(*), max(seq) FROM entries") or ())
        return rows, False
    return [], False


def _one_by_one(db: Database) -> Iterator[Row]:
    """So that a bad page costs only its own rows."""
    seq = gap = 0
    while gap < LONGEST_GAP:
        seq, gap = seq + 1, gap + 1
        with suppress(StoreError):
            if row := db.row(ROW, [seq]):
                gap = 0
                yield row


def _text(stored: bytes | None) -> str:
    return (stored or b"").decode(errors="replace")
