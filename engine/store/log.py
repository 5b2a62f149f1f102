"""An event's log on disk: opening it, and adding entries with their effects in one transaction."""

import secrets
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from engine.errors import BoothError, NewerFormat
from engine.store import schema
from engine.store.database import Database
from engine.store.derive import derive
from engine.tally.entries import Deed, Entry

FILE = "event.db"
PATIENCE = 120.0  # seconds that a writer waits its turn


class NoEvent(BoothError):
    def __init__(self, folder: Path) -> None:
        super().__init__(
            f"There is no event in {folder}. Create one with `cardbooth init NAME`, or name its folder with --event."
        )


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
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        log = cls(Database(folder / FILE if folder else None, patience))
        try:
            with log.writing():
                if log.db.format:
                    raise BoothError(f"{folder} already holds an event. Choose another folder with --event.")
                log.db.run_script(schema.LOG)
                log.db.run_script(schema.DERIVED)
                log.db.set_format(schema.FORMAT)
                log.merge(entries)
        except BaseException:
            log.close()
            raise
        return log

    @classmethod
    def open(cls, folder: Path, patience: float = PATIENCE) -> "Log":
        if not (folder / FILE).is_file():
            raise NoEvent(folder)
        db = Database(folder / FILE, patience)
        if (found := db.format) != schema.FORMAT:
            db.close()
            raise NewerFormat(f"The event in {folder}", found, schema.FORMAT) if found else NoEvent(folder)
        return cls(db)

    def close(self) -> None:
        self.db.close()

    def writing(self) -> AbstractContextManager[None]:
        return self.db.writing()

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

    def entry(self, entry_id: str) -> Entry:
        return Entry.model_validate_json(self.db.value("SELECT json FROM entries WHERE id = ?", [entry_id]))

    def entries(self) -> Iterator[Entry]:
        for row in self.db.rows("SELECT json FROM entries ORDER BY stamp, id"):
            yield Entry.model_validate_json(row["json"])

    def rebuild(self) -> None:
        """Derives every other table afresh from the entries."""
        with self.writing():
            derived = "SELECT type, name FROM sqlite_master WHERE type IN ('table', 'view') AND name != 'entries'"
            for kind, name in list(self.db.rows(derived)):
                self.db.run(f"DROP {kind} {name}")
            self.db.run_script(schema.DERIVED)
            derive(self.db, self.entries())

    def _insert(self, entry: Entry) -> bool:
        values = [entry.id, entry.stamp, entry.laptop, entry.deed.kind, entry.model_dump_json()]
        return (
            self.db.run("INSERT OR IGNORE INTO entries (id, stamp, laptop, kind, json) VALUES (?, ?, ?, ?, ?)", values)
            > 0
        )
