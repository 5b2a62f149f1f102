"""`cardbooth cards …`"""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from engine.card_sets import GAMES, card_set
from engine.cards import balance
from engine.catalog.card_list import read_card_list
from engine.tally.entries import short_id
from engine.words import plural
from kiosk.core.cli import Json, answer, open_booth, progress_bar, table
from kiosk.features.cards.cli import printing
from kiosk.features.cards.importing import check_import, import_cards

commands = typer.Typer()
cards = typer.Typer(help="Import, list and print cards.", no_args_is_help=True)
commands.add_typer(cards, name="cards")
cards.add_typer(printing.cards)

GAME_CHOICES = "|".join(GAMES)


def game_name(text: str) -> str:
    if text.lower() not in GAMES:
        raise typer.BadParameter(f"a game is one of: {', '.join(GAMES)}.")
    return text.lower()


@cards.command("import")
def import_(
    ctx: typer.Context,
    file: Path,
    game: Annotated[str, typer.Option(parser=game_name, metavar=GAME_CHOICES)] = "heroes",
    label: Annotated[str, typer.Option(help="Where this batch is handed out, such as 'Vendor Hall'.")] = "",
    sheet: Annotated[str | None, typer.Option(help="The workbook's sheet, if several hold lists.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would be imported.")] = False,
    again: Annotated[bool, typer.Option("--again", help="Import rows that were imported before.")] = False,
    as_json: Json = False,
) -> None:
    """Add a batch of cards from a CSV, TSV, xlsx or ods file: all of it, or nothing."""

    with open_booth(ctx) as booth, progress_bar("Importing") as progress:
        read = read_card_list(file, card_set(game), sheet, progress)
        batch = None
        if dry_run:
            check_import(booth, read, again=again)
        else:
            batch = import_cards(booth, read, again=again, label=label)
    shares = balance(read.copies)
    notes = read.notes
    size = f"{plural(len(read.rows), 'design')} and {plural(read.cards, 'card')}"
    answer(
        as_json,
        {
            "designs": len(read.rows),
            "cards": read.cards,
            "batch": batch,
            "balance": [*map(asdict, shares)],
            "notes": notes,
        },
        table(
            ["Row", "Name", "Card", "Copies", "Own code"],
            ([row.number, row.design.name, row.design.summary(), row.copies, row.code or ""] for row in read.rows),
        ),
        "",
        table(["Balance", "", "Cards", "Points"], ([s.trait, s.value, s.cards, s.points] for s in shares)),
        "",
        *notes,
        f"Imported {size} as batch {short_id(batch)}." if batch else f"Would import {size}. Nothing changed.",
    )


@cards.command()
def starter(game: Annotated[str, typer.Argument(parser=game_name, metavar=GAME_CHOICES)]) -> None:
    """Write a game's starter list as CSV, to edit and import."""
    sys.stdout.write(card_set(game).starter())


@cards.command("list")
def list_(ctx: typer.Context, as_json: Json = False) -> None:
    """Every card, in the order of import."""
    with open_booth(ctx) as booth:
        found = list(booth.ledger.cards())
        labels = {batch.id: batch.label for batch in booth.ledger.batches()}
    if as_json:
        listed = [
            card.design.model_dump(mode="json")
            | {"code": card.code, "game": card.game, "status": now.status, "batch": card.batch, "sheet": card.sheet}
            | {"label": labels[card.batch]}
            for card, now in found
        ]
        answer(as_json, listed)
    else:
        rows = ([c.code, c.game, c.design.name, c.design.summary(), now.status, labels[c.batch]] for c, now in found)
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
    from kiosk.features.cards.styling import restyle

    if any("=" not in each for each in colour or ()):
        raise typer.BadParameter("write a colour as NAME=COLOUR, such as main=teal.")
    colours = dict(each.split("=", 1) for each in colour or ())
    templates = {game: template} if template or no_template else {}
    with open_booth(ctx) as booth:
        now = restyle(booth, reset=reset, logo=logo, no_logo=no_logo, colours=colours, templates=templates)
    answer(
        as_json,
        {"logo": bool(now.logo), "colours": now.colours, "templates": list(now.templates)},
        f"Logo: {'your own' if now.logo else 'none'}",
        f"Colours: {', '.join(f'{name} {value}' for name, value in now.colours.items()) or 'built in'}",
        f"Templates: {'your own for ' + ', '.join(now.templates) if now.templates else 'built in'}",
    )
