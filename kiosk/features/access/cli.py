"""`cardbooth pin`"""

import sys

import typer

from kiosk.core.cli import Json, answer, open_booth
from kiosk.features.access.pin import hash_pin, set_pin, stored_pin

commands = typer.Typer()


@commands.command()
def pin(ctx: typer.Context, as_json: Json = False) -> None:
    """Set the lead's PIN, or replace a forgotten one. It is asked for, or read from standard input."""

    with open_booth(ctx) as booth:
        if sys.stdin.isatty():
            typed = typer.prompt("New PIN", hide_input=True, confirmation_prompt=True, err=True)
        else:
            typed = sys.stdin.readline(100)
        set_pin(booth, hash_pin(typed.strip()), replacing=stored_pin(booth))
    answer(as_json, {"set": True}, "The PIN is set. Other laptops get it with their next sync.")
