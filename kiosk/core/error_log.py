"""Where unexpected errors go, for whoever mends Cardbooth."""

import re
import sys
import threading
import time
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from engine.codes import LETTERS

FILE = "errors.log"
LARGEST = 500_000  # bytes; one older file is kept beside it
LONGEST_ENTRY = 20_000  # characters
QUIET = 60.0  # seconds for which an error from the same place is not written again

# A traceback has no variables, but an error's own words may quote what it was given.
_QUOTED = re.compile(rf"(?i:\b(?:[{LETTERS}]{{4}}[ -]?){{2,}}[{LETTERS}]{{4}}\b)|input_value=.*(?=, input_type=)")
_DIGITS = re.compile(r"\d{4,}")


class ErrorLog:
    """For any thread. It never fails: the disk may be what went wrong."""

    def __init__(self, home: Path) -> None:
        self.path = home / FILE
        self._written: dict[tuple[object, ...], float] = {}
        self._lock = threading.Lock()

    @property
    def apology(self) -> str:
        return (
            f"Something went wrong in Cardbooth, and it had to stop. Details are in {self.path}\n"
            "Counted visits are safe. Try again, and if it recurs, send that file to whoever looks after Cardbooth."
        )

    def note(self, error: BaseException) -> bool:
        """Whether it is news."""
        frames = traceback.walk_tb(error.__traceback__)
        place = (type(error), *((frame.f_code, line) for frame, line in frames))
        with self._lock:
            now = time.monotonic()
            if place in self._written and now - self._written[place] < QUIET:
                return False
            self._written[place] = now
            with suppress(OSError):
                self._append(_entry(error))
        return True

    def _append(self, entry: str) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if self.path.exists() and self.path.stat().st_size > LARGEST:
            self.path.replace(self.path.with_suffix(".old.log"))
        with self.path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(entry)


def _entry(error: BaseException) -> str:
    parts = traceback.format_exception(error)
    text = "".join(part if part.startswith('  File "') else _DIGITS.sub("…", _QUOTED.sub("…", part)) for part in parts)
    if len(text) > LONGEST_ENTRY:
        text = f"{text[: LONGEST_ENTRY // 2]}\n…\n{text[-LONGEST_ENTRY // 2 :]}"
    return f"--- {datetime.now():%Y-%m-%d %H:%M:%S}, Python {sys.version.split()[0]} on {sys.platform}\n{text}\n"
