"""The `cardbooth` command."""

import io
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from engine.errors import BoothError
from engine.words import clean_text
from kiosk.cli.launch import open_kiosk
from kiosk.core.cli import CameraOption, Place, SerialOption
from kiosk.core.error_log import ErrorLog
from kiosk.core.laptop import default_event_folder, home_folder
from scanner.scans import ScanError

# Each of these modules has a Typer called `commands`.
COMMAND_MODULES = (
    "cli.launch",
    *(
        f"features.{name}.cli"
        for name in [
            "cards",
            "desk",
            "camera",
            "lead",
            "access",
            "players",
            "backup",
            "tv",
            "closing",
            "games.duel",
            "games",
            "games.tf2",
            "games.powerverse",
            "doctor",
        ]
    ),
)

INTERRUPTED = 130


class LazyCommands(TyperGroup):
    """Loads modules only until the command is found, so that opening the kiosk pays for none."""

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        self._load(until=cmd_name)
        return super().get_command(ctx, cmd_name)

    def list_commands(self, ctx: Any) -> list[str]:
        self._load(until=None)
        return super().list_commands(ctx)

    def _load(self, until: str | None) -> None:
        for module in sorted(COMMAND_MODULES, key=lambda module: module != until):  # its namesake first
            if until in self.commands:
                return
            holder = typer.Typer(rich_markup_mode=None)
            holder.add_typer(import_module(f"kiosk.{module}").commands)
            self.commands.update(typer.main.get_group(holder).commands)


app = typer.Typer(cls=LazyCommands, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def cardbooth(
    ctx: typer.Context,
    event: Annotated[
        Path | None, typer.Option(envvar="CARDBOOTH_EVENT", metavar="DIR", help="The event's folder.")
    ] = None,
    station: Annotated[str | None, typer.Option(metavar="NAME", help="This laptop's label in reports.")] = None,
    serial: SerialOption = None,
    camera: CameraOption = None,
) -> None:
    """The offline kiosk for a convention's card game. With no command, it opens the kiosk."""
    ctx.obj = Place((event or default_event_folder()).expanduser(), station)
    if ctx.invoked_subcommand is None:
        open_kiosk(ctx.obj, serial, camera)


def main() -> None:
    # A redirected stream on Windows would otherwise fail on the first name outside its code page.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            app(prog_name="cardbooth")
        finally:
            sys.stdout.flush()  # a closed pipe must show itself here, and not as Python shuts down
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (BoothError, ScanError) as error:
        sys.exit(clean_text(str(error)))
    except OSError as error:
        name = clean_text(os.fsdecode(error.filename)) if error.filename else "a file"
        sys.exit(f"Cannot use {name}: {error.strerror or error}. Check the path, its permissions and the disk's space.")
    except Exception as error:
        log = ErrorLog(home_folder())
        log.note(error)
        sys.exit(log.apology)
