"""`cardbooth doctor`."""

import sys
import textwrap
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from engine.words import clean_line, plural
from kiosk.core.cli import CameraOption, Json, SerialOption, answer, at_terminal
from kiosk.core.device_choice import ReaderChoice, camera_asked_for
from kiosk.core.library_noise import library_noise_to
from kiosk.core.saving import require_savable
from kiosk.features.doctor.devices import try_camera, try_reader
from kiosk.features.doctor.findings import STATUS, Check, attempt
from kiosk.features.doctor.laptop import laptop_checks
from kiosk.features.doctor.report import save_report
from scanner.scans import Health

commands = typer.Typer()

LISTEN, LISTEN_IN_A_SCRIPT = 10, 2  # seconds


def _report_path(text: str) -> Path:
    if Path(text).suffix.lower() != ".txt":  # so that a slip cannot overwrite the card list or the event
        raise typer.BadParameter("the file's name must end in .txt.")
    return Path(text)


@commands.command()
def doctor(
    ctx: typer.Context,
    serial: SerialOption = None,
    camera: CameraOption = None,
    baud: Annotated[int | None, typer.Option(min=1, metavar="RATE", help="The serial reader's speed.")] = None,
    listen: Annotated[
        int | None, typer.Option(min=0, max=600, metavar="SECONDS", help="How long to wait for a serial reader's scan.")
    ] = None,
    report: Annotated[
        Path | None,
        typer.Option(parser=_report_path, metavar="OUT.txt", help="Also save a report to send. It holds no code."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Check the reader, camera, decoders, sound, disk, clock and backup, and say how to fix each."""
    if report:
        require_savable(report)
    laptop, before = ctx.obj.laptop, ctx.find_root().params
    reader = laptop.recall(ReaderChoice).with_overrides(serial or before["serial"], baud)
    if listen is None:
        listen = LISTEN if at_terminal() else LISTEN_IN_A_SCRIPT
    if at_terminal() and listen:
        print("Checking. If you have a serial reader, scan a card with it now.", file=sys.stderr)
    checks: dict[str, Check] = {
        "Reader": partial(try_reader, reader, listen),
        "Camera": partial(try_camera, camera_asked_for(camera or before["camera"], laptop)),
        **laptop_checks(ctx.obj.event, laptop),
    }
    with library_noise_to(None):
        findings = [attempt(name, check) for name, check in checks.items()]
        if report:
            save_report(report, findings, laptop)
    lines = []
    for each in findings:
        lines.append(f"{STATUS[each.health].upper():8} {each.check:14} {clean_line(each.in_full)}")
        if each.health is not Health.GOOD:
            wrapped = textwrap.wrap(clean_line(each.fix), 55, break_long_words=False, break_on_hyphens=False)
            lines += [" " * 24 + line for line in wrapped]
    problems = sum(each.health is Health.TROUBLE for each in findings)
    rows = [{"check": f.check.lower(), "status": STATUS[f.health], "found": f.in_full, "mend": f.fix} for f in findings]
    summary = f"{plural(problems, 'problem')} to fix." if problems else "Nothing to fix."
    if report:
        summary += f" The report is in {report}."
    answer(as_json, {"problems": problems, "checks": rows}, *lines, "", summary)
