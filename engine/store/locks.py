"""Locks between programs. The system lifts one when its holder is killed."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.store.database import Busy, StoreError


@contextmanager
def locked(path: Path, timeout_s: float) -> Iterator[None]:
    """Holds the lock at `path`, or raises `Busy` after `timeout_s` seconds."""
    from filelock import FileLock, Timeout  # it loads asyncio, which most commands never need

    lock = FileLock(path, timeout=timeout_s, poll_interval=0.005)
    try:
        lock.acquire()
    except Timeout:
        raise Busy(path) from None
    except OSError as error:
        raise StoreError(
            f"Cannot write to {path} ({error.strerror}). Make its folder writable, then try again."
        ) from error
    try:
        yield
    finally:
        lock.release()
