"""`cardbooth players`"""

from enum import StrEnum
from typing import Annotated

import typer

from kiosk.core.cli import Json, answer, open_booth
from kiosk.features.players.mode import leave_to_players, take_back

commands = typer.Typer()


class Switch(StrEnum):
    ON = "on"
    OFF = "off"


@commands.command()
def players(
    ctx: typer.Context, switch: Annotated[Switch, typer.Argument(case_sensitive=False)], as_json: Json = False
) -> None:
    """Turn players' mode on or off on this laptop, from the kiosk's next start."""
    if switch is Switch.ON:
        with open_booth(ctx) as booth:
            leave_to_players(booth)
    else:
        take_back(ctx.obj.laptop)
    answer(as_json, {"players": switch is Switch.ON}, f"Players' mode is {switch} from the kiosk's next start.")
