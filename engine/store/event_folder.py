"""The files in an event's folder."""

from pathlib import Path

FILE = "event.db"
JOURNAL, JOURNAL_INDEX = f"{FILE}-wal", f"{FILE}-shm"
COPY = "event.copy"
LOCK = "event.lock"  # held while the database is made or repaired
PAGE = 4096  # bytes
LOCK_TIMEOUT_S = 120.0  # seconds that a writer waits its turn


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except (FileNotFoundError, NotADirectoryError):
        return 0


def cut_short(folder: Path) -> bool:
    """SQLite must not open such a file: it takes an empty one for new and drops its journal, and pads a cut page."""
    size = size_of(folder / FILE)
    return not size or bool(size % PAGE and not size_of(folder / JOURNAL))
