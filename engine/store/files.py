import errno
import os
import secrets
from collections.abc import Iterator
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
