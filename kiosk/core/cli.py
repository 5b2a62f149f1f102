"""What the commands share: the global options, and the two kinds of output."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import Annotated, NamedTuple, TextIO

import typer

from engine.cards import Team
from engine.errors import BoothError
from engine.words import clean_text
from kiosk.core.booth import Booth
from kiosk.core.known_codes import EventCodes
from kiosk.core.laptop import Laptop
from kiosk.core.notices import repair_words
from kiosk.core.reader_words import unclear_in_shell
from scanner.reader.decoder import Reading, read_text, split_lines
from scanner.scans import Scan, Source

Json = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]


class GlobalOptions(NamedTuple):
    """The event's folder and the laptop, from the global options. It is `ctx.obj` in every command."""

    event: Path
    station: str | None
    named: bool = False  # by --event or CARDBOOTH_EVENT, which outrank the current event

    @property
    def laptop(self) -> Laptop:
        return Laptop.this(self.station)


@contextmanager
def open_booth(ctx: typer.Context) -> Iterator[Booth]:
    """Open the event for a command. It shows the progress of an upgrade, and tells of a repair."""
    with upgrade_bar() as progress:
        booth = Booth.open(ctx.obj.event, ctx.obj.laptop, progress=progress)
    with booth:
        try:
            yield booth
        finally:
            if booth.log.repaired:
                print(clean_text(repair_words(booth.log.repaired)), file=sys.stderr)


def parse_team(booth: Booth, text: str) -> Team:
    """It needs the event, whose teams may have names of their own."""
    teams = booth.ledger.teams
    try:
        return teams.parse(text)
    except ValueError:
        raise typer.BadParameter(f"a team is {' or '.join(map(teams.in_cell, Team))}.") from None


_TEAM = typer.Option("--team", metavar="TEAM", help="Its name, as `cardbooth teams` shows it.")
TeamOption = Annotated[str, _TEAM]
OptionalTeam = Annotated[str | None, _TEAM]


def at_terminal() -> bool:
    """Whether there is somebody to ask."""
    if sys.platform == "win32" and sys.stdin.isatty():  # it says that of NUL too, but only a console has a mode
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdin.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return sys.stdin.isatty()


def answer(as_json: bool, value: object, *lines: str) -> None:
    print(json.dumps(value) if as_json else clean_text("\n".join(lines)))


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Plain columns. Rich's own table reads markup, and takes seconds over 15,000 rows."""
    from rich import cells

    def cell_len(text: str) -> int:
        return len(text) if text.isascii() else cells.cell_len(text)

    lines = [[str(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(
        "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)).rstrip()
        for line in lines
    )


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], object]]:
    """Yields a function of (done, total). The bar is on standard error, and only in a terminal."""
    from rich.console import Console
    from rich.progress import Progress, TaskProgressColumn, TimeRemainingColumn

    # Rich's own bar is made of glyphs that Windows 10's console lacks.
    columns = "{task.description}", "|{task.fields[filled]:30}|", TaskProgressColumn(), TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task(label, total=None, filled="")
        yield lambda done, total: bar.update(
            task, completed=done, total=total, filled="#" * (30 * done // (total or 1))
        )


@contextmanager
def upgrade_bar() -> Iterator[Callable[[int, int], object]]:
    """A progress bar that is there only while an event of an older format is upgraded."""
    with ExitStack() as shown:
        bar: Callable[[int, int], object] | None = None

        def progress(done: int, total: int) -> None:
            nonlocal bar
            if bar is None:
                print("Upgrading the event for this release. Nothing is lost if it is interrupted.", file=sys.stderr)
                bar = shown.enter_context(progress_bar("Upgrading"))
            bar(done, total)
            if done == total:
                shown.close()

        yield progress


Codes = Annotated[list[str], typer.Argument(metavar="CODE...", help="- reads a reader's output from standard input.")]
VisitId = Annotated[str, typer.Argument(metavar="VISIT")]


def readings(known: EventCodes, arguments: Iterable[str]) -> list[Reading]:
    """Return the scans in a command's arguments. A code that is given as one is meant as it is written."""
    found: list[Reading] = []
    for argument in arguments:
        if argument == "-":
            found += read_text(_piped(sys.stdin), known, Source.TYPED, layouts=True)
        else:
            found += [Scan(text, Source.TYPED) for text in split_lines(argument)]
    return found


def scanned(booth: Booth, arguments: Iterable[str]) -> list[str]:
    """Return the same as texts, for a command that can do nothing unless all were made out."""
    found = readings(EventCodes(booth), arguments)
    for reading in found:
        if not isinstance(reading, Scan):
            raise BoothError(unclear_in_shell(reading))
    return [reading.text for reading in found]


@cache
def _piped(stream: TextIO) -> str:
    """Read standard input once and keep it, since a command that meets damage is run again."""
    return stream.read()


SerialOption = Annotated[
    str | None, typer.Option(metavar="PORT", help="The serial reader's port, or off. A USB one is found without this.")
]
CameraOption = Annotated[
    str | None, typer.Option(metavar="INDEX|VIDEO|off", help="The camera, or a video in its place.")
]
