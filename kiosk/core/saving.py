"""Writing a file that a person named, such as a PDF or an export."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from engine.errors import BoothError
from engine.store import files
from engine.words import clean_line

# A colon would not even fail: Windows would hide the contents inside another file.
_NOT_ON_WINDOWS = re.compile(r'[<>:"|?*]|^(CON|PRN|AUX|NUL|COM\d|LPT\d) *(\.|$)', re.IGNORECASE)


def require_savable(out: Path) -> None:
    """Refuses now what would otherwise fail only after a long job."""
    name = clean_line(out.name)
    if files.WINDOWS and _NOT_ON_WINDOWS.search(out.name):
        raise BoothError(f'Windows allows no file called {name}. Use no < > : " | ? *, and no name like CON or AUX.')
    if out.is_dir():
        raise BoothError(f"{clean_line(str(out))} is a folder. Give a file's name.")
    files.require_writable(out)
    if files.WINDOWS and out.exists():
        try:
            files.retry_if_locked(lambda: out.open("rb+").close())
            files.retry_if_locked(lambda: out.rename(out))  # refused even if the other program lets us write
        except files.FileInUse as error:
            advice = "Close it there and try again, or give another name."
            raise BoothError(f"{name} is open in another program, or is read-only. {advice}") from error


@contextmanager
def saving(out: Path) -> Iterator[Path]:
    """Yields a path to write to, which becomes `out` only if the block finishes.

    If somebody has opened `out` meanwhile, the work is kept beside it, and the error says under what name.
    """
    require_savable(out)
    with files.drafting(out) as draft:
        yield draft
        try:
            files.put_in_place(draft, out)
        except files.FileInUse as error:
            spare = next(path for n in count(2) if not (path := out.with_stem(f"{out.stem} ({n})")).exists())
            files.put_in_place(draft, spare)
            raise BoothError(
                f"{clean_line(out.name)} is open in another program, so it was not replaced. "
                f"The new file is beside it, as {clean_line(spare.name)}."
            ) from error
