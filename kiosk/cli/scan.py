"""`cardbooth scan`"""

from pathlib import Path
from typing import Annotated

import typer

from engine.words import plain
from kiosk.cli.common import Json, answer, progress_bar, table
from scanner.scans import Sighting

commands = typer.Typer()

PUNCHED = {True: "yes", False: "no", None: "cannot tell"}


@commands.command()
def scan(files: Annotated[list[str], typer.Argument(metavar="FILE...")], as_json: Json = False) -> None:
    """Every QR code in each photo or video. Needs no event."""
    from scanner.files import scan_file

    found: list[tuple[str, list[Sighting]]] = []
    with progress_bar("Scanning") as progress:
        for file in files:
            progress(len(found), len(files))
            found.append((file, scan_file(Path(file))))
    rows = [
        [plain(file), *cells]
        for file, seen in found
        for cells in [[plain(code.text), PUNCHED[code.punched]] for code in seen] or [["(no code)", ""]]
    ]
    answer(
        as_json,
        [{"file": file, "codes": [{"text": s.text, "punched": s.punched} for s in seen]} for file, seen in found],
        table(["File", "Code", "Punched"], rows),
    )
