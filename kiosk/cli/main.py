"""The `cardbooth` command."""

import io
import os
import sys
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from engine.errors import BoothError
from engine.store.database import Damaged, Database
from engine.store.repair import BeyondRepair
from engine.words import clean_text
from kiosk import __version__
from kiosk.app.registry import FEATURES
from kiosk.cli import launch
from kiosk.cli.help_groups import grouped
from kiosk.cli.pin_gate import gate
from kiosk.core.cli import CameraOption, GlobalOptions, SerialOption
from kiosk.core.laptop import home_folder
from kiosk.core.logs import apology, log_error, note_failure, start_logging, trace
from kiosk.features.events.folders import current_folder
from scanner.scans import ScanError

INTERRUPTED = 130
MODULES = dict.fromkeys(["demo", "init"], launch.__name__) | {
    name: f"{feature.package}.cli" for feature in FEATURES for name in feature.commands
}


class LazyCommands(TyperGroup):
    """Loads only the feature that has the command, so that opening the kiosk pays for none."""

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name in MODULES and cmd_name not in self.commands:
            holder = typer.Typer(rich_markup_mode=None)
            holder.add_typer(import_module(MODULES[cmd_name]).commands)
            for name, command in typer.main.get_group(holder).commands.items():
                gate(command, name)
                self.commands[name] = command
        if cmd_name not in self.commands:  # a slip, for which Typer suggests the nearest name
            for name in self.list_commands(ctx):
                self.get_command(ctx, name)
        return super().get_command(ctx, cmd_name)

    def list_commands(self, ctx: Any) -> list[str]:
        return list(MODULES)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        widest = max(map(len, MODULES))
        for heading, names in grouped(MODULES).items():
            with formatter.section(heading):  # a summary wraps, where Typer would cut it
                formatter.write_dl(
                    [(name.ljust(widest), self.get_command(ctx, name).get_short_help_str(200)) for name in names]
                )


app = typer.Typer(cls=LazyCommands, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"Cardbooth {__version__}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def cardbooth(
    ctx: typer.Context,
    event: Annotated[
        Path | None,
        typer.Option(envvar="CARDBOOTH_EVENT", metavar="DIR", help="An event's folder, in place of the current event."),
    ] = None,
    station: Annotated[str | None, typer.Option(metavar="NAME", help="This laptop's label in reports.")] = None,
    serial: SerialOption = None,
    camera: CameraOption = None,
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """The offline kiosk for a convention's card game. With no command, it opens the kiosk.

    New here? Try `cardbooth demo`. `cardbooth COMMAND --help` explains any command.
    """
    ctx.obj = GlobalOptions((event or current_folder(home_folder())).expanduser(), station, named=event is not None)
    if ctx.invoked_subcommand is None:
        launch.open_kiosk(ctx.obj, serial, camera)
    elif ctx.invoked_subcommand != "demo":  # practice has an event of its own
        ctx.call_on_close(partial(_back_up, ctx.obj))


def _back_up(place: GlobalOptions) -> None:
    """Whichever command saved something, the backup gets it. The command's own job is done, so its exit stands."""
    if not Database.commits:
        return
    from kiosk.features.backup.from_commands import send_to_backup

    with suppress(OSError):  # `main` meets a closed pipe again
        sys.stdout.flush()  # so that the answer does not wait for the stick
    try:
        send_to_backup(place.event, place.laptop)
    except Exception as error:
        print(clean_text(f"Saved on this laptop, but not in its backup. {note_failure(error)}"), file=sys.stderr)


def _run() -> None:
    """A command that meets damage runs again, unless it has saved something. Opening the event repairs it."""
    try:
        app(prog_name="cardbooth")
    except Damaged as damage:
        if isinstance(damage, BeyondRepair):
            raise
        if Database.commits:
            raise BoothError(
                "The change was saved, so do not repeat it. Then the event's database was found damaged: "
                "the next command repairs it."
            ) from damage
        trace(damage)
        app(prog_name="cardbooth")


def main() -> None:
    # A redirected stream on Windows would otherwise fail on the first name outside its code page.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    start_logging(home_folder())
    try:
        try:
            _run()
        finally:
            sys.stdout.flush()  # a closed pipe must show itself here, and not as Python shuts down
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (BoothError, ScanError) as error:
        trace(error)
        sys.exit(clean_text(str(error)))
    except OSError as error:
        trace(error)
        name = clean_text(os.fsdecode(error.filename)) if error.filename else "a file"
        sys.exit(f"Cannot use {name}: {error.strerror or error}. Check the path, its permissions and the disk's space.")
    except Exception as error:
        log_error(error)
        sys.exit(apology(home_folder()))
