"""A laptop's own record of the last entry that it wrote for an event.

It is kept outside the event's folder. So a folder that was restored, joined again or opened beside another goes on
with the laptop's one series, and knows which of the laptop's entries it lacks.
"""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from engine.store.database import StoreError
from engine.store.locks import locked
from engine.tally.series import Head

logger = logging.getLogger(__name__)

FORMAT = "1"
HEAD_LOCK_TIMEOUT_S = 2.0  # seconds


@dataclass(frozen=True)
class HeadFile:
    """A head file is one line: the format, the entry's number and id, and the `place` of the laptop's data when it was
    written.

    No count waits for this file or fails with it: the database also marks the entries that were born in it.
    """

    path: Path
    place: str  # one word, which differs in a copy of the laptop's data

    def read(self) -> tuple[Head, str]:
        """The head, and the place where it was written."""
        try:
            version, number, entry_id, place = self.path.read_text(encoding="ascii").split()
            if version == FORMAT and len(entry_id) == 32 and int(entry_id, 16) >= 0 and 0 < int(number) < 2**31:
                return Head(int(number), entry_id), place
        except FileNotFoundError:
            pass
        except (OSError, ValueError) as error:
            logger.info("Could not read %s: %s", self.path, error)
        return Head(), self.place

    def write(self, head: Head) -> None:
        """Over the old line, since replacing a file would wait for the disk."""
        try:
            self.path.touch()
            with self.path.open("rb+") as file:
                file.write(f"{FORMAT} {head.number} {head.id} {self.place}\n".encode())
                file.truncate()
        except OSError as error:
            logger.info("Could not write %s: %s", self.path, error)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keeps two folders of one event from taking the same number."""
        with ExitStack() as lock:
            try:
                self.path.parent.mkdir(exist_ok=True)
                lock.enter_context(locked(self.path.with_suffix(".lock"), HEAD_LOCK_TIMEOUT_S))
            except (OSError, StoreError) as error:
                logger.info("Going on without the lock of %s: %s", self.path, error)
            yield
