"""Unfinished work that must survive a crash: the desk's stack and matches in play.

It has its own file, so that a long import never holds up a scan. Drafts belong to one laptop: a copied event
folder must not bring another desk's stack along.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from engine.errors import NewerFormat
from engine.store.database import Damaged, Database, StoreError, damage_mark
from engine.store.files import retry_if_locked

FILE = "drafts.db"
KEPT_ASIDE = "damaged-drafts.db"
FORMAT = 1

T = TypeVar("T")


class Drafts:
    """Keeps one laptop's unfinished work, such as the stack, apart from the event's log."""

    def __init__(self, folder: Path, laptop: str) -> None:
        self._path = folder / FILE
        self._laptop = laptop

    @cached_property
    def _db(self) -> Database:
        db = Database(self._path, lock_timeout_s=2)
        try:
            if db.format > FORMAT:
                raise NewerFormat(str(self._path), db.format, FORMAT)
            if not db.format:
                with db.writing():
                    db.run(
                        "CREATE TABLE IF NOT EXISTS drafts (laptop, name, text NOT NULL, PRIMARY KEY (laptop, name))"
                    )
                    db.set_format(FORMAT)
            db.check()
            db.run("PRAGMA synchronous=NORMAL")  # a scan must not wait for the disk
        except BaseException:
            db.close()
            raise
        return db

    def get(self, name: str) -> str | None:
        return self._repairing(lambda: self._get(name))

    def put(self, name: str, text: str) -> None:
        self._repairing(lambda: self._put(name, text))

    def revise(self, name: str, revision: Callable[[str | None], str]) -> None:
        """Reads and writes in one step, so that a command beside the kiosk loses nothing."""

        def step() -> None:
            with self._db.writing():
                self._put(name, revision(self._get(name)))

        self._repairing(step)

    def secure(self) -> None:
        """What was put always survives a crash. After this it survives a power cut too."""
        self._db.run("PRAGMA wal_checkpoint(FULL)")

    def discard(self, name: str) -> None:
        self._repairing(lambda: self._db.run("DELETE FROM drafts WHERE laptop = ? AND name = ?", [self._laptop, name]))

    def close(self) -> None:
        if db := self.__dict__.pop("_db", None):
            db.close()

    def _get(self, name: str) -> str | None:
        text: str | None = self._db.value("SELECT text FROM drafts WHERE laptop = ? AND name = ?", [self._laptop, name])
        return text

    def _put(self, name: str, text: str) -> None:
        self._db.run("REPLACE INTO drafts VALUES (?, ?, ?)", [self._laptop, name, text])

    def _repairing(self, job: Callable[[], T]) -> T:
        """No draft is a count, so a damaged file is set aside and an empty one takes its place."""
        with suppress(Damaged):
            return job()
        self.close()
        try:
            with suppress(FileNotFoundError):
                retry_if_locked(lambda: self._path.replace(self._path.with_name(KEPT_ASIDE)))
            for rest in (self._path.with_name(f"{FILE}-wal"), self._path.with_name(f"{FILE}-shm")):
                rest.unlink(missing_ok=True)
            damage_mark(self._path).unlink(missing_ok=True)
        except OSError as error:
            raise StoreError(f"{self._path} is damaged. Quit the kiosk and delete it: it holds no counts.") from error
        return job()
