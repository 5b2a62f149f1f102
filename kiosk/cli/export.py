"""`cardbooth export`"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from kiosk.cli.common import Json, answer, open_booth, progress_bar

commands = typer.Typer()


@commands.command()
def export(
    ctx: typer.Context, out: Annotated[Path, typer.Argument(metavar="OUT.csv|OUT.xlsx")], as_json: Json = False
) -> None:
    """Counted cards, one a row. The workbook adds visits, conflicts, other points, batches and totals."""
    from kiosk.booth import exporting

    if out.suffix.lower() not in exporting.SUFFIXES:
        raise typer.BadParameter("the file's name must end in .csv or .xlsx.")
    with open_booth(ctx) as booth, progress_bar("Exporting"):
        done = exporting.export(booth, out)
    answer(as_json, asdict(done), f"Wrote {out}. {done.summary}")
