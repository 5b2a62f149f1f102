"""`cardbooth players`"""

from enum import StrEnum
from typing import Annotated

import typer

from engine.store.database import Damaged
from engine.store.log import NoEvent
from kiosk.core.cli import Json, answer, open_booth
from kiosk.features.players.mode import last_opened, leave_to_players, take_back, was_left_to_players

commands = typer.Typer()


class Switch(StrEnum):
    """A switch is the word after `cardbooth players`."""

    ON = "on"
    OFF = "off"


@commands.command()
def players(
    ctx: typer.Context, switch: Annotated[Switch, typer.Argument(case_sensitive=False)], as_json: Json = False
) -> None:
    """Turn players' mode on or off on this laptop, from the kiosk's next start."""

    try:
        with open_booth(ctx) as booth:
            if switch is Switch.ON:
                leave_to_players(booth)
            else:
                take_back(booth.laptop, booth.log.event_id)
    except (Damaged, NoEvent):
        laptop, folder = ctx.obj.laptop, ctx.obj.event
        if switch is Switch.ON or not was_left_to_players(laptop, folder):
            raise
        take_back(laptop, last_opened(laptop, folder).event_id)
    answer(as_json, {"players": switch is Switch.ON}, f"Players' mode is {switch} from the kiosk's next start.")
