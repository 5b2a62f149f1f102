"""Checking the event from a shell."""

import typer

from engine.store.audit import audit
from engine.words import plural
from kiosk.core.cli import Json, answer, open_booth

commands = typer.Typer()


@commands.command()
def check(ctx: typer.Context, as_json: Json = False) -> None:
    """Check every entry and total, and repair what is damaged."""
    with open_booth(ctx) as booth:
        repaired = audit(booth.log) or booth.log.repaired is not None
        entries = booth.log.length()
    said = "Damage was found and repaired." if repaired else "No damage was found."
    answer(as_json, {"entries": entries, "mended": repaired}, f"Checked {plural(entries, 'entry', 'entries')}. {said}")
