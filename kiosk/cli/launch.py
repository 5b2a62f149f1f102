"""Commands that start something: the kiosk, practice, an event."""

from contextlib import closing
from pathlib import Path

import typer

from engine.errors import BoothError
from engine.store.database import Damaged
from engine.store.log import Log, NoEvent
from kiosk.app.start import run_kiosk
from kiosk.cli.pin_gate import require_pin
from kiosk.core.cli import GlobalOptions, Json, SerialOption, answer, at_terminal, upgrade_bar
from kiosk.core.session import Launch
from kiosk.features.access.cli import create_from_shell
from kiosk.features.players.mode import PlayersMode, was_left_to_players

commands = typer.Typer()


def open_kiosk(place: GlobalOptions, serial: str | None, camera: str | None, *, practice: bool = False) -> None:
    if camera not in (None, "off") and not str(camera).isdecimal() and not Path(str(camera)).exists():
        raise BoothError(f"There is no video {camera}. Give --camera a number, a video file or off.")
    if not at_terminal():
        raise BoothError("The kiosk needs a terminal. Open one and start it there, or see `cardbooth --help`.")
    if not practice and not _opens_for_players(place):
        require_pin(place)
    run_kiosk(Launch(place.event, place.laptop, serial, camera, practice, recover=True))


def _opens_for_players(place: GlobalOptions) -> bool:
    """Open the event once, which upgrades it in view, and say whether it is left to players."""
    try:
        with upgrade_bar() as progress, closing(Log.open(place.event, progress=progress)) as log:
            return log.event_id in place.laptop.recall(PlayersMode).events
    except (NoEvent, Damaged):  # the kiosk has a screen for those
        return was_left_to_players(place.laptop, place.event)


@commands.command()
def demo(ctx: typer.Context, serial: SerialOption = None) -> None:
    """Try the kiosk on a throwaway event, with sample cards and a simulated camera."""
    open_kiosk(ctx.obj, serial, None, practice=True)


@commands.command()
def init(ctx: typer.Context, name: str, as_json: Json = False) -> None:
    """Create an event with no cards. The lead's PIN is asked for on a terminal, or else made up and shown once."""
    value, lines = create_from_shell(ctx.obj.event, ctx.obj.laptop, name)
    next_step = "Next: `cardbooth cards starter heroes > cards.csv`, then `cardbooth cards import cards.csv`."
    answer(as_json, value, *lines, next_step)
