"""Two logs, for whoever fixes Cardbooth: errors that nobody expected, and a trace of the failures that we did."""

import logging
import re
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from engine.codes import LETTERS
from engine.errors import BoothError
from kiosk import __version__

ERRORS, TRACE = "errors.log", "trace.log"
LARGEST = 500_000  # bytes; one older file is kept beside each
LONGEST_ENTRY = 20_000  # characters
QUIET = 60.0  # seconds for which an error from the same place is not written again

# A traceback has no variables, but an error's own words may quote what it was given.
_SECRET = re.compile(
    rf"(?i:\b(?:[{LETTERS}]{{4}}[ -]?){{2,}}[{LETTERS}]{{4}}\b)|input_value=.*(?=, input_type=)|\d{{4,}}"
)
_PLACE = re.compile(
    r"^(--- [\d :,-]+Cardbooth .*)$"
    r'|^(  )File ".*?((?:\w+[/\\])?\w+\.py)"(, line \d+, in \S+)$'
    r"|^((?:[a-z_\d]+\.)+[A-Z]\w+|[A-Z]\w*(?:Error|Exception))(?=:|$)",
    re.MULTILINE,
)
_QUOTED = re.compile(r"(?<!\w)'.*?'(?!\w)")

_errors, _trace = logging.getLogger("cardbooth.errors"), logging.getLogger("cardbooth.trace")
_trace.addHandler(logging.NullHandler())  # or a trace before `start_logging` would be printed


class Repeats:
    """Remembers where errors were raised, since a fault in a frame recurs many times a second."""

    def __init__(self) -> None:
        self._seen: dict[tuple[object, ...], float] = {}

    def is_news(self, error: BaseException) -> bool:
        place = (type(error), *((frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)))
        if news := time.monotonic() - self._seen.get(place, float("-inf")) >= QUIET:
            self._seen[place] = time.monotonic()
        return news

    def filter(self, record: logging.LogRecord) -> bool:
        return "error" not in vars(record) or self.is_news(vars(record)["error"])


class _LogFile(RotatingFileHandler):
    """A log file that is open only while it is written, since Windows lets no other program rotate an open one."""

    def emit(self, record: logging.LogRecord) -> None:
        super().emit(record)
        if self.stream:
            with suppress(OSError):  # the disk may be what went wrong
                self.stream.close()
            self.stream = None

    def doRollover(self) -> None:
        """While another program has the log open it grows on, where the library would drop the new entry."""
        if self.stream:
            self.stream.close()
            self.stream = None
        with suppress(OSError):
            Path(self.baseFilename).replace(f"{self.baseFilename}.1")


def start_logging(home: Path) -> None:
    with suppress(OSError):
        home.mkdir(parents=True, exist_ok=True)
    logging.raiseExceptions = False  # the disk may be what went wrong
    heading = f"--- %(asctime)s, Cardbooth {__version__}, Python {sys.version.split()[0]} on {sys.platform}"
    for logger, name in ((_errors, ERRORS), (_trace, TRACE)):
        handler = _LogFile(home / name, "a", LARGEST, 1, "utf-8", delay=True, errors="replace")
        handler.setFormatter(logging.Formatter(f"{heading}\n%(message)s"))
        handler.addFilter(Repeats())
        for earlier in logger.handlers:
            earlier.close()
        logger.handlers, logger.propagate = [handler], False
    store = logging.getLogger("engine.store")  # it tells of damage and repairs, and quotes no entry
    store.handlers, store.propagate = _trace.handlers, False
    store.setLevel(logging.INFO)


def log_error(error: BaseException) -> None:
    """Writes down an error that nobody expected, from any thread."""
    parts = traceback.format_exception(error)
    text = "".join(part if part.startswith('  File "') else _SECRET.sub("…", part) for part in parts)
    if len(text) > LONGEST_ENTRY:
        text = f"{text[: LONGEST_ENTRY // 2]}\n…\n{text[-LONGEST_ENTRY // 2 :]}"
    _errors.error("%s", text, extra={"error": error})


def error_places(home: Path) -> list[str]:
    """Returns when and where each logged error was raised, and its type. Its own words may quote anything."""
    with suppress(OSError):
        log = (home / ERRORS).read_text(encoding="utf-8", errors="replace")
        return ["".join(found.groups("")) for found in _PLACE.finditer(log)]
    return []


def trace(error: BaseException) -> None:
    """Writes down a failure that was foreseen. A refusal may quote a card's own code, so quotations are left out."""
    places = (f"{Path(frame.f_code.co_filename).name}:{line}" for frame, line in traceback.walk_tb(error.__traceback__))
    words = _SECRET.sub("…", _QUOTED.sub("'…'", str(error)[:LONGEST_ENTRY]))
    _trace.warning("%s at %s: %s", type(error).__name__, " > ".join(places), words, extra={"error": error})


def note_failure(error: Exception) -> str:
    """Writes any failure to the log that it belongs in, and returns what to tell people about it."""
    if isinstance(error, BoothError | OSError):
        trace(error)
        return str(error)
    log_error(error)
    return f"Something went wrong in Cardbooth itself. Details are in {ERRORS}."


@contextmanager
def traced(*kinds: type[Exception]) -> Iterator[None]:
    """Goes on after these failures, as `suppress` does, and leaves a trace of each."""
    try:
        yield
    except kinds as error:
        trace(error)


def apology(home: Path) -> str:
    return (
        f"Something went wrong in Cardbooth, and it had to stop. Details are in {home / ERRORS}\n"
        "Counted visits are safe. Try again, and if it recurs, send that file to whoever looks after Cardbooth."
    )
