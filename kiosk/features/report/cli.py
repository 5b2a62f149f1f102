"""`cardbooth report`"""

import typer

from kiosk.core.cli import Json, answer, open_booth, progress_bar
from kiosk.features.report.paper import print_report
from kiosk.features.report.words import what_it_holds
from kiosk.printing.cli import Out, PaperOption
from kiosk.printing.sheets import Paper

commands = typer.Typer()


@commands.command()
def report(ctx: typer.Context, out: Out, paper: PaperOption = Paper.A4, as_json: Json = False) -> None:
    """Make a one- or two-page report for the committee. It has no score while the TV hides that."""
    with open_booth(ctx) as booth, progress_bar("Making the report"):
        summary = print_report(booth, out, paper)
    answer(as_json, {"file": str(out)}, f"Wrote {out}. {what_it_holds(summary)}")
