"""`cardbooth cards …`"""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from engine.card_sets import card_set_for
from engine.cards import Team
from engine.errors import BoothError
from engine.teams import STANDARD_TEAMS
from kiosk.core.cli import Json, answer, open_booth, table
from kiosk.features.cards.cli import importing, printing
from kiosk.features.cards.cli.options import GAME_CHOICES, game_name
from kiosk.printing.look import colours_in_print

commands = typer.Typer()
cards = typer.Typer(help="Import, list and print cards.", no_args_is_help=True)
commands.add_typer(cards, name="cards")
cards.add_typer(importing.cards)
cards.add_typer(printing.cards)


@cards.command()
def starter(ctx: typer.Context, game: Annotated[str, typer.Argument(parser=game_name, metavar=GAME_CHOICES)]) -> None:
    """Write a game's starter list as CSV, to edit and import."""
    teams = STANDARD_TEAMS
    with suppress(BoothError), open_booth(ctx) as booth:  # it needs no event
        teams = booth.ledger.teams
    named = card_set_for(game, teams).starter()
    sys.stdout.write(named if named.isascii() else f"\ufeff{named}")  # without the mark, Excel misreads UTF-8


@cards.command("list")
def list_(ctx: typer.Context, as_json: Json = False) -> None:
    """List every card, in the order of import."""
    with open_booth(ctx) as booth:
        found, teams = list(booth.ledger.cards()), booth.ledger.teams
        labels = {batch.id: batch.label for batch in booth.ledger.batches()}
    if as_json:
        listed = [
            card.design.model_dump(mode="json")
            | {"code": card.code, "game": card.game, "status": now.status, "batch": card.batch, "sheet": card.sheet}
            | {"sheet_name": card.sheet_name}
            | {"label": labels[card.batch]}
            for card, now in found
        ]
        answer(as_json, listed)
    else:
        rows = (
            [c.code, teams.game_in_cell(c.game), c.design.name, teams.summary(c.design), now.status, labels[c.batch]]
            for c, now in found
        )
        print(table(["Code", "Game", "Name", "Card", "Status", "Label"], rows))


@cards.command()
def template(game: Annotated[str, typer.Argument(parser=game_name, metavar=GAME_CHOICES)]) -> None:
    """Write a game's built-in template, to edit and give to `cards look`."""
    from kiosk.features.cards.styling import built_in_template

    sys.stdout.write(built_in_template(game))


@cards.command()
def look(
    ctx: typer.Context,
    logo: Annotated[Path | None, typer.Option(metavar="FILE", help="A picture for faces, backs and posters.")] = None,
    no_logo: Annotated[bool, typer.Option("--no-logo")] = False,
    colour: Annotated[
        list[str] | None,
        typer.Option("--colour", "--color", metavar="main|heroes|villains=COLOUR", help="Such as main=teal."),
    ] = None,
    template: Annotated[Path | None, typer.Option(metavar="FILE", help="A Typst file that draws the face.")] = None,
    no_template: Annotated[bool, typer.Option("--no-template")] = False,
    game: Annotated[str, typer.Option(parser=game_name, metavar=GAME_CHOICES, help="The template's.")] = "heroes",
    reset: Annotated[bool, typer.Option("--reset", help="Start from the built-in look.")] = False,
    as_json: Json = False,
) -> None:
    """Show or change the event's logo, colours and templates. They reach other laptops with a sync."""
    from kiosk.features.cards.styling import logo_note, restyle

    if any("=" not in each for each in colour or ()):
        raise typer.BadParameter("write a colour as NAME=COLOUR, such as main=teal.")
    colours = dict(each.split("=", 1) for each in colour or ())
    templates = {game: template} if template or no_template else {}
    with open_booth(ctx) as booth:
        now = restyle(booth, reset=reset, logo=logo, no_logo=no_logo, colours=colours, templates=templates)
        note = logo_note(booth) if logo else ""
        shades, teams = colours_in_print(booth.ledger, now), booth.ledger.teams
    own = ", ".join(map(teams.game_in_cell, now.templates))
    named = {"main": "main"} | {team.value: teams.in_cell(team) for team in Team}
    answer(
        as_json,
        {"logo": bool(now.logo), "colours": shades, "templates": list(now.templates)},
        f"Logo: {'your own' if now.logo else 'none'}",
        f"Colours: {', '.join(f'{named[name]} {value}' for name, value in shades.items()) or 'built in'}",
        f"Templates: {'your own for ' + own if own else 'built in'}",
        *filter(None, [note]),
    )
