import errno
import os
import secrets
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path to write to, which becomes `target` only if the block finishes. Nobody sees half a file."""
    draft = target.with_name(f".{secrets.token_hex(4)}.{target.name}.tmp")
    try:
        draft.touch()
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(target)) from error
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def together(writes: Sequence[Callable[[], object]]) -> None:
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
            os.fsync(descriptor)
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # some network disks cannot
                raise
        finally:
            os.close(descriptor)
