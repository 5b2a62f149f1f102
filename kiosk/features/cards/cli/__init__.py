"""Importing and printing, from a shell."""

import typer

from kiosk.features.cards.cli import lists, printing

commands = typer.Typer()
commands.add_typer(lists.commands)
commands.add_typer(printing.commands)
