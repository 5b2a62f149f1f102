"""Asks for the lead's PIN before a command runs on a laptop that is left to players."""

import os
from functools import cache
from typing import Any

import typer
from typer.core import TyperGroup

from engine.errors import BoothError
from kiosk.core.cli import GlobalOptions, at_terminal
from kiosk.features.access.pin import PinLock
from kiosk.features.events.folders import event_folders
from kiosk.features.players.mode import PlayersMode, players_pin

PIN_VARIABLE = "CARDBOOTH_PIN"
# These show no code, change no event and write no file. Every other command needs the PIN, so a new one is safe.
HARMLESS = frozenset(
    {"score", "ladder", "board", "laptops", "events", "simulate"}
    | {"cards starter", "cards template", "tf2 maps", "tf2 show", "tf2 check"}
)


def gate(command: Any, name: str) -> None:
    """Make a command, and those under it, ask once their arguments are parsed, so that `--help` never does."""
    if isinstance(command, TyperGroup):
        for word, subcommand in command.commands.items():
            gate(subcommand, f"{name} {word}")
        if not command.invoke_without_command:
            return
    if name in HARMLESS:
        return
    invoke = command.invoke

    def invoke_with_pin(ctx: typer.Context) -> Any:
        require_pin(ctx.obj, ends_the_mode=name == "players")
        return invoke(ctx)

    command.invoke = invoke_with_pin


def require_pin(place: GlobalOptions, *, ends_the_mode: bool = False) -> None:
    """Refuse without the PIN while any event is left to players, whichever event the command names."""
    laptop = place.laptop
    if not laptop.recall(PlayersMode).events:
        return
    stored = players_pin(laptop, [place.event, *event_folders(laptop, place.event)])
    if stored:
        PinLock(laptop).open(_typed_pin(), stored)
    elif not ends_the_mode:
        raise BoothError("Players' mode is on, and its PIN cannot be read. Run `cardbooth players off` first.")


@cache  # a command that meets damage is run again
def _typed_pin() -> str:
    """Standard input is left alone, since commands read codes and a new PIN from it."""
    if pin := os.environ.get(PIN_VARIABLE, "").strip():
        return pin
    if not at_terminal():
        raise BoothError(
            f"Players' mode is on, so this needs the lead's PIN. Run it in a terminal, or set {PIN_VARIABLE}."
        )
    return str(typer.prompt("Players' mode is on. The lead's PIN", hide_input=True, err=True)).strip()
