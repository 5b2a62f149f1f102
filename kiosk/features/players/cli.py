"""`cardbooth players`"""

from enum import StrEnum
from typing import Annotated

import typer

from kiosk.core.cli import Json, answer, open_booth
from kiosk.features.players.mode import leave_to_players

commands = typer.Typer()


class Switch(StrEnum):
    ON = "on"
    OFF = "off"


@commands.command()
def players(
    ctx: typer.Context, switch: Annotated[Switch, typer.Argument(case_sensitive=False)], as_json: Json = False
) -> None:
    """Turn players' mode on or off on this laptop, from the kiosk's next start."""

    with open_booth(ctx) as booth:
        leave_to_players(booth, switch is Switch.ON)
    answer(as_json, {"players": switch is Switch.ON}, f"Players' mode is {switch} from the kiosk's next start.")
