"""`cardbooth scan`"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from engine import codes
from engine.errors import BoothError
from engine.words import clean_line, plural
from kiosk.core.cli import Json, answer, open_booth, progress_bar, table
from kiosk.core.decks import event_deck
from kiosk.core.logs import traced
from scanner.scans import Sighting

commands = typer.Typer()

PUNCHED = {True: "yes", False: "no", None: "cannot tell"}


@commands.command()
def scan(
    ctx: typer.Context, files: Annotated[list[str], typer.Argument(metavar="FILE...")], as_json: Json = False
) -> None:
    """List the QR codes in photos or videos. Needs no event, but reads an event's cards better."""
    from scanner.camera.deck import NO_DECK
    from scanner.camera.files import survey_file

    deck = NO_DECK
    with traced(BoothError), open_booth(ctx) as booth:  # an event that is missing or damaged must not stop a scan
        deck = event_deck(booth)
    found: list[tuple[str, list[Sighting], int]] = []
    with progress_bar("Scanning") as progress:
        for file in files:
            progress(len(found), len(files))
            survey = survey_file(Path(file), deck)
            # A card with a code of its own has no layout to judge by, whatever lies beside the code.
            seen = [s if codes.checks_out(s.text) else replace(s, punched=None) for s in survey.sightings]
            found.append((file, seen, survey.unread))
    rows = [
        [clean_line(file), *cells]
        for file, seen, _ in found
        for cells in [[clean_line(code.text), PUNCHED[code.punched]] for code in seen] or [["(no code)", ""]]
    ]
    answer(
        as_json,
        [
            {"file": file, "codes": [{"text": s.text, "punched": s.punched} for s in seen], "unread": unread}
            for file, seen, unread in found
        ],
        table(["File", "Code", "Punched"], rows),
        *(f"{clean_line(file)}: {plural(unread, 'code')} found but not read." for file, _, unread in found if unread),
    )
