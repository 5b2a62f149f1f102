"""Writing files so that a kill, a power cut or another program that has them open loses nothing."""

import errno
import os
import secrets
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

WINDOWS: bool = sys.platform == "win32"
RETRY_TIMEOUT_S = 1.0
UNSUPPORTED = (errno.EINVAL, errno.ENOTSUP, errno.ENOTTY)


class FileInUse(PermissionError):
    """Windows went on refusing a file, as it does while any program or thread has it open."""


def retry_if_locked(step: Callable[[], T]) -> T:
    """Windows replaces no file that is being read, and reads none that is being replaced. Both are soon over."""
    deadline = time.monotonic() + RETRY_TIMEOUT_S
    while True:
        try:
            return step()
        except PermissionError as error:
            if not WINDOWS:
                raise
            if time.monotonic() > deadline:
                name = error.filename2 or error.filename
                raise FileInUse(errno.EACCES, "it is open in another program, or read-only", name) from error
        time.sleep(0.01)


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path to write to, which becomes `target` only if the block finishes. Nobody sees half a file."""
    with drafting(target) as draft:
        yield draft
        put_in_place(draft, target)


@contextmanager
def drafting(target: Path) -> Iterator[Path]:
    """Yields an empty temporary file beside `target`. An error about it names `target`, which people know."""
    draft = target.with_name(f".{secrets.token_hex(4)}.{target.name}.tmp")
    try:
        draft.touch()
        yield draft
    except OSError as error:
        if str(error.filename) != str(draft):
            raise
        raise type(error)(error.errno, error.strerror, str(target)) from error
    finally:
        with suppress(OSError):  # a left-over does no harm, and must not hide what went wrong
            draft.unlink()


def put_in_place(draft: Path, target: Path) -> None:
    """Renames `draft`. Once this returns, `target` outlasts a power cut or a pulled stick."""
    retry_if_locked(lambda: _flush_file(draft))  # a virus scanner opens each new file
    retry_if_locked(lambda: draft.replace(target))
    # FAT keeps a file's size beside its name, and Linux leaves the new name's at 0 for half a minute.
    with suppress(PermissionError, FileNotFoundError):  # another program has already opened or removed it
        _flush_file(target)
    flush_folder(target.parent)


def make_folder(folder: Path) -> None:
    """Makes `folder` if it is missing, but not its parents. Its name outlasts a power cut or a pulled stick."""
    if not folder.is_dir():
        folder.mkdir(exist_ok=True)
        flush_folder(folder)
        flush_folder(folder.parent)


def require_writable(target: Path) -> None:
    """Raises what making `target` would. Python's own temporary files try for ever in a folder that Windows denies."""
    with drafting(target):
        pass


def write_in_parallel(writes: Sequence[Callable[[], object]]) -> None:
    """Writers that wait for the disk at once share one flush. Unlike an executor's, these never hold up an exit."""
    failures: list[Exception] = []

    def attempt(write: Callable[[], object]) -> None:
        try:
            write()
        except Exception as failure:
            failures.append(failure)

    writers = [threading.Thread(target=attempt, args=[write], daemon=True) for write in writes]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    if failures:
        raise failures[0]


def flush_folder(folder: Path) -> None:
    """A new name is safe from a pulled plug only once its folder is written too."""
    with suppress(PermissionError):  # Windows opens no folder, and writes a stick's at once
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _flush(descriptor)
        except OSError as error:
            if error.errno not in UNSUPPORTED:  # some network disks cannot
                raise
        finally:
            os.close(descriptor)


def _flush_file(path: Path) -> None:
    with path.open("rb+") as file:
        _flush(file.fileno())


def _flush(descriptor: int) -> None:
    if sys.platform == "darwin":  # its fsync leaves the data in the drive's own cache
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in UNSUPPORTED:
                raise
    os.fsync(descriptor)
