"""`cardbooth powerverse …`"""

import typer

from kiosk.core.cli import Json, answer
from kiosk.features.games.powerverse.printed_map import NEXT_STEP, print_map
from kiosk.printing.cli import Out, PaperOption
from kiosk.printing.sheets import Paper

commands = typer.Typer()
powerverse = typer.Typer(help="Print the PowerVerse game's map.", no_args_is_help=True)
commands.add_typer(powerverse, name="powerverse")


@powerverse.command("map")
def map_(
    out: Out,
    paper: PaperOption = Paper.A4,
    as_json: Json = False,
) -> None:
    """Print the game map, on two sheets, and its tokens. Needs no event."""
    print_map(out, paper)
    answer(as_json, {"file": str(out)}, f"Wrote the game map to {out}. {NEXT_STEP}")
