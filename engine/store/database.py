"""One SQLite file, set up to survive a power cut, with its errors put into words."""

import os
import sqlite3
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from engine.errors import BoothError

Values = Sequence[Any] | Mapping[str, Any]
DURABLE = ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON")  # macOS reaches the platter only with fullfsync
LENIENT = ("writable_schema=ON",)  # SQLite then reads what is left of a file with a bad schema, or one cut short


class StoreError(BoothError):
    """The disk or the database failed. The transaction, if any, is rolled back."""


class Busy(StoreError):
    """Another program holds a database or a lock."""

    def __init__(self, path: Path | None) -> None:
        super().__init__(f"Another program is holding {path}. Wait for it or close it, then try again.")


class QueryFailed(StoreError):
    """SQLite refused a statement, though the disk works. A damaged schema or index can cause that."""


class Damaged(StoreError):
    """The file is not as it was written."""

    ADVICE = "Try again. Cardbooth will repair it first."

    def __init__(self, path: Path | None) -> None:
        super().__init__(f"{path} is damaged. {self.ADVICE}")

    @classmethod
    def marked(cls, path: Path | None) -> "Damaged":
        """Marks the file, so that nothing more is written to it until it is repaired."""
        if path:
            with suppress(OSError):
                damage_mark(path).touch()
        return cls(path)


def damage_mark(path: Path) -> Path:
    """An empty file that tells every program, now and after a restart, what one of them has found."""
    return path.with_name(f"{path.name}-damaged")


def _writable(path: Path) -> bool:
    return all(os.access(each, os.W_OK) for each in (path.parent, *path.parent.glob(f"{path.name}*")))


def _identity(path: Path | None) -> int | None:
    with suppress(OSError):
        return path.stat().st_ino if path else None
    return None


class Database:
    """A connection, for the thread that opened it. `path` None keeps it in memory."""

    commits = 0  # that changed a file, by this whole program: a command that made none can safely be run again

    def __init__(self, path: Path | None, lock_timeout_s: float, pragmas: Sequence[str] = DURABLE) -> None:
        self.path = path
        with self._explained():
            self._connection = sqlite3.connect(path or ":memory:", timeout=lock_timeout_s, isolation_level=None)
        self._identity = _identity(path)
        self._connection.row_factory = sqlite3.Row
        try:
            for pragma in pragmas:
                self.run(f"PRAGMA {pragma}")
        except StoreError:
            self.close()
            raise

    def close(self) -> None:
        self._connection.close()

    @property
    def format(self) -> int:
        return int(self.value("PRAGMA user_version"))

    def set_format(self, version: int) -> None:
        self.run(f"PRAGMA user_version={version:d}")

    def check(self) -> None:
        """Reads every page, as damage otherwise shows only when a question touches it."""
        if self.value("PRAGMA integrity_check(1)") != "ok":
            raise self.damage()

    def damage(self) -> Damaged:
        return Damaged.marked(self.path)

    def copy_to(self, other: "Database") -> None:
        """Replaces every page of `other`, in one transaction."""
        with other._explained():
            self._connection.backup(other._connection)

    @property
    def moved(self) -> bool:
        """Whether its path now leads to another file, or to none. What is written to it then is lost."""
        return _identity(self.path) != self._identity

    @property
    def in_transaction(self) -> bool:
        return self._connection.in_transaction

    @property
    def marked_damaged(self) -> bool:
        return self.path is not None and damage_mark(self.path).exists()

    def run(self, sql: str, values: Values = ()) -> int:
        """How many rows changed."""
        with self._explained():
            return self._connection.execute(sql, values).rowcount

    def run_many(self, sql: str, rows: Iterable[Values]) -> int:
        with self._explained():
            return self._connection.executemany(sql, rows).rowcount

    def run_script(self, script: str) -> None:
        """Statements apart by blank lines. `executescript` would commit the open transaction."""
        for statement in script.split("\n\n"):
            self.run(statement)

    def rows(self, sql: str, values: Values = ()) -> Generator[sqlite3.Row, None, None]:
        with self._explained():
            yield from self._connection.execute(sql, values)

    def row(self, sql: str, values: Values = ()) -> sqlite3.Row | None:
        with self._explained():
            found: sqlite3.Row | None = self._connection.execute(sql, values).fetchone()
            return found

    def column(self, sql: str, values: Values = ()) -> list[Any]:
        return [row[0] for row in self.rows(sql, values)]

    def value(self, sql: str, values: Values = ()) -> Any:
        row = self.row(sql, values)
        return row[0] if row else None

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All or nothing. The lock is taken first, so what is read inside still holds at the commit."""
        if self._connection.in_transaction:
            yield
            return
        self.run("BEGIN IMMEDIATE")
        try:
            if self.marked_damaged:  # asked under the lock, which a repair waits for
                raise Damaged(self.path)
            changes = self._connection.total_changes
            yield
            self.run("COMMIT")
            if self.path and self._connection.total_changes > changes:
                Database.commits += 1
        finally:
            if self._connection.in_transaction:
                self.run("ROLLBACK")

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Inside a transaction: if the block raises, what it changed is undone, and the rest is kept."""
        self.run("SAVEPOINT attempt")
        try:
            yield
        except Exception:
            if self.in_transaction:  # a full disk may have ended it
                self.run("ROLLBACK TO attempt")
            raise
        finally:
            if self.in_transaction:
                self.run("RELEASE attempt")

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Every question inside is answered from one state of the file. No writer waits for it."""
        self.run("SAVEPOINT reading")
        try:
            yield
        finally:
            self.run("RELEASE reading")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.Error as error:
            raise self._explain(error) from error
        except UnicodeDecodeError as error:  # SQLite's message quotes the damaged part
            raise self.damage() from error

    def _explain(self, error: sqlite3.Error) -> StoreError:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                return Busy(self.path)
            case sqlite3.SQLITE_FULL:
                return StoreError(f"The disk with {self.path} is full. Free some space, then try again.")
            case sqlite3.SQLITE_READONLY if self.path and _writable(self.path):
                return self.damage()  # one byte of its header can say that it is read-only
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                return StoreError(f"Cannot write to {self.path}. Make its folder writable, then try again.")
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB | sqlite3.SQLITE_TOOBIG:
                return self.damage()
            case sqlite3.SQLITE_ERROR | sqlite3.SQLITE_CONSTRAINT | sqlite3.SQLITE_MISMATCH:
                return QueryFailed(
                    f"Could not use {self.path} ({error}). `cardbooth check` repairs it if it is damaged."
                )
            case 0 if "decode" in str(error):  # Python's own error, for a stored text that is no longer text
                return self.damage()
        return StoreError(f"Could not use {self.path} ({error}). Check the disk and its free space, then try again.")
