"""A report on this laptop that is safe to send.

It is built only from parts that cannot hold a code, a PIN or a player's name: it quotes no scan, entry or message.
"""

import locale
import os
import platform
import re
import shutil
from collections.abc import Iterator, Sequence
from datetime import datetime
from importlib import metadata
from pathlib import Path

from engine.words import clean_line
from kiosk import __version__
from kiosk.core import sticks
from kiosk.core.laptop import Laptop
from kiosk.core.logs import error_places
from kiosk.core.saving import saving
from kiosk.features.doctor.attached import Attached
from kiosk.features.doctor.findings import STATUS, Finding
from scanner.reader.ports import PortKind

TERMINAL_VARIABLES = ("TERM", "TERM_PROGRAM", "COLORTERM")
LAST_ERROR_LINES = 200
PORT_KINDS = {
    PortKind.READER: "a reader",
    PortKind.UNKNOWN: "perhaps a reader",
    PortKind.OTHER: "no reader, so left alone",
    PortKind.NOT_USB: "not USB",
}


def report_name() -> str:
    return f"cardbooth-report-{datetime.now():%Y%m%d-%H%M}.txt"


def save_report(out: Path, findings: Sequence[Finding], laptop: Laptop) -> None:
    sections = {
        "System": list(_system()),
        "Checks": [f"{STATUS[each.health].upper():8} {each.check:14} {clean_line(each.found)}" for each in findings],
        "Devices": [clean_line(line) for line in _devices()],
        "Where the latest errors happened": error_places(laptop.home)[-LAST_ERROR_LINES:],
        "Libraries": sorted({f"{each.name} {each.version}" for each in metadata.distributions()}, key=str.casefold),
    }
    lines = [f"Cardbooth {__version__}: report of {datetime.now().astimezone():%Y-%m-%d %H:%M %z}"]
    for heading, body in sections.items():
        lines += ["", heading, *(f"  {line}" for line in body or ["none"])]
    with saving(out) as draft:
        draft.write_text(_without_user("\n".join(lines) + "\n"), encoding="utf-8")


def _system() -> Iterator[str]:
    import psutil

    yield f"{platform.platform()}, {platform.machine()}"
    yield f"Python {platform.python_version()}, text in {locale.getencoding()}"
    yield f"{os.cpu_count()} cores, {psutil.virtual_memory().total / 1e9:.1f} GB of memory"
    columns, rows = shutil.get_terminal_size()
    kind = [f"{name}={clean_line(os.environ[name])}" for name in TERMINAL_VARIABLES if name in os.environ]
    if "WT_SESSION" in os.environ:
        kind.append("Windows Terminal")
    yield ", ".join([f"Terminal of {columns} x {rows}", *kind])


def _devices() -> Iterator[str]:
    attached = Attached.now()
    for camera in attached.cameras:
        yield f"Camera {camera.index}: {camera.identity.name} [{camera.identity.model}]"
    for port in attached.ports:
        yield f"Serial: {port.title} [{port.identity.model}], {PORT_KINDS[port.kind]}"
    for output in attached.outputs:
        yield f"Sound: {output}"
    for disk in sticks.plugged_in():
        yield f"Disk: {disk}, {'built in' if sticks.built_in(disk) else 'not built in'}"


def _without_user(text: str) -> str:
    """The owner's name is in the home folder's path, and on Linux in a stick's."""
    return re.sub(rf"(?<=[/\\]){re.escape(Path.home().name)}(?![\w-])", "USER", text) if Path.home().name else text
