"""An event's log on disk: opening it, and adding entries with their effects in one transaction."""

import secrets
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from engine.errors import BoothError, NewerFormat
from engine.store import schema
from engine.store.database import Damaged, Database, damage_mark
from engine.store.derive import derive
from engine.store.files import flush_folder, replacing
from engine.store.locks import locked
from engine.tally.entries import Deed, Entry

FILE = "event.db"
JOURNAL, JOURNAL_INDEX = f"{FILE}-wal", f"{FILE}-shm"
LOCK = "event.lock"  # held while the file is made or replaced
PAGE = 4096  # bytes
PATIENCE = 120.0  # seconds that a writer waits its turn


class NoEvent(BoothError):
    def __init__(self, folder: Path) -> None:
        super().__init__(
            f"There is no event in {folder}. Create one with `cardbooth init NAME`, or name its folder with --event."
        )


def holds_event(folder: Path) -> bool:
    """Sound or not. A journal without its file may hold the last visits."""
    return (folder / FILE).is_file() or _size(folder / JOURNAL) > 0


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except (FileNotFoundError, NotADirectoryError):
        return 0


@dataclass(frozen=True)
class Author:
    laptop: str
    station: str
    clock: Callable[[], float] = time.time

    def sign(self, deed: Deed, after: int = 0) -> Entry:
        wall = max(0, round(self.clock() * 1000))
        stamp = max(wall, after + 1)
        return Entry(
            id=secrets.token_hex(16), stamp=stamp, wall=wall, laptop=self.laptop, station=self.station, deed=deed
        )


class Log:
    def __init__(self, db: Database) -> None:
        self.db = db

    @classmethod
    def create(cls, folder: Path | None, entries: Iterable[Entry], patience: float = PATIENCE) -> "Log":
        """A new log that starts with `entries`, the founding among them. With no folder it lives in memory."""
        if folder is None:
            return cls(Database(None, patience))._start(entries)
        folder.mkdir(parents=True, exist_ok=True)
        with locked(folder / LOCK, patience):
            if holds_event(folder):
                cls.open(folder, patience).close()  # says so if it is damaged
                raise BoothError(f"{folder} already holds an event. Choose another folder with --event.")
            cls.install(folder, entries)
        return cls.open(folder, patience)

    @classmethod
    def install(cls, folder: Path, entries: Iterable[Entry]) -> None:
        """Over whatever is there. The file appears whole, so one that is not whole is damaged, never new."""
        with replacing(folder / FILE) as draft:
            with closing(Database(draft, 0, pragmas=["journal_mode=MEMORY", "synchronous=OFF"])) as db:
                cls(db)._start(entries)
                db.run("PRAGMA journal_mode=WAL")
            for name in (JOURNAL, JOURNAL_INDEX):  # SQLite would play an old journal into the new file
                (folder / name).unlink(missing_ok=True)
        damage_mark(folder / FILE).unlink(missing_ok=True)
        flush_folder(folder)

    @classmethod
    def open(cls, folder: Path, patience: float = PATIENCE) -> "Log":
        if not holds_event(folder):
            raise NoEvent(folder)
        size = _size(folder / FILE)
        # SQLite takes an empty file for a new one and drops its journal, and pads a page that was cut short.
        if not size or (size % PAGE and not _size(folder / JOURNAL)) or damage_mark(folder / FILE).exists():
            raise Damaged(folder / FILE)
        db = Database(folder / FILE, patience)
        if (found := db.format) != schema.FORMAT:
            db.close()
            raise NewerFormat(f"The event in {folder}", found, schema.FORMAT) if found else Damaged(folder / FILE)
        return cls(db)

    def _start(self, entries: Iterable[Entry]) -> "Log":
        with self.writing():
            self.db.run_script(schema.LOG)
            self.db.run_script(schema.DERIVED)
            self.db.set_format(schema.FORMAT)
            self.merge(entries)
        return self

    def close(self) -> None:
        self.db.close()

    def writing(self) -> AbstractContextManager[None]:
        return self.db.writing()

    def reading(self) -> AbstractContextManager[None]:
        return self.db.reading()

    @property
    def event_id(self) -> str:
        return str(self.db.value("SELECT id FROM entries WHERE kind = 'founding'"))

    def append(self, author: Author, deed: Deed) -> Entry:
        with self.writing():
            entry = author.sign(deed, after=self.db.value("SELECT max(stamp) FROM entries") or 0)
            self.merge([entry])
        return entry

    def merge(self, entries: Iterable[Entry]) -> int:
        """Adds the entries that are new here, and returns how many those were."""
        with self.writing():
            before = self.length()
            derive(self.db, filter(self._insert, entries))
            return self.length() - before

    def length(self) -> int:
        """Grows with every entry, so it also tells whether anything changed."""
        return int(self.db.value("SELECT max(seq) FROM entries") or 0)

    def ids(self) -> set[str]:
        # As one row: a thread that fetched thousands would keep the interpreter from the desk.
        return set((self.db.value("SELECT group_concat(id, ' ') FROM entries") or "").split())

    def entry(self, entry_id: str) -> Entry:
        return self.parse(self.db.value("SELECT json FROM entries WHERE id = ?", [entry_id]))

    def entries(self) -> Iterator[Entry]:
        for row in self.db.rows("SELECT json FROM entries ORDER BY stamp, id"):
            yield self.parse(row["json"])

    def check(self) -> None:
        """Every page, and every entry's text, which SQLite does not look into. It takes as long as the event is big."""
        self.db.check()
        if self.db.value("SELECT 1 FROM entries WHERE NOT json_valid(json)"):
            raise self.db.damage()

    def rebuild(self) -> None:
        """Derives every other table afresh from the entries."""
        with self.writing():
            derived = "SELECT type, name FROM sqlite_master WHERE type IN ('table', 'view') AND name != 'entries'"
            for kind, name in list(self.db.rows(derived)):
                self.db.run(f"DROP {kind} {name}")
            self.db.run_script(schema.DERIVED)
            derive(self.db, self.entries())

    def parse(self, stored: str) -> Entry:
        try:
            return Entry.model_validate_json(stored)
        except ValidationError as error:
            raise self.db.damage() from error

    def _insert(self, entry: Entry) -> bool:
        values = [entry.id, entry.stamp, entry.laptop, entry.deed.kind, entry.model_dump_json()]
        return (
            self.db.run("INSERT OR IGNORE INTO entries (id, stamp, laptop, kind, json) VALUES (?, ?, ?, ?, ?)", values)
            > 0
        )
