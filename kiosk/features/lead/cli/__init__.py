"""The lead's desk, from a shell."""

import typer

from kiosk.features.lead.cli import corrections, reports

commands = typer.Typer()
commands.add_typer(reports.commands)
commands.add_typer(corrections.commands)
