"""`cardbooth cards …`"""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from engine.card_sets import MODULES, card_set
from engine.cards import balance
from engine.tally.entries import short_id
from engine.words import counted
from kiosk.cli.common import Json, answer, open_booth, progress_bar, table
from kiosk.printing.sheets import Paper, print_sheets

commands = typer.Typer()
cards = typer.Typer(help="Import, list and print cards.", no_args_is_help=True)
commands.add_typer(cards, name="cards")

GAMES = "|".join(MODULES)


def game_name(text: str) -> str:
    if text.lower() not in MODULES:
        raise typer.BadParameter(f"a game is one of: {', '.join(MODULES)}.")
    return text.lower()


@cards.command("import")
def import_(
    ctx: typer.Context,
    file: Path,
    game: Annotated[str, typer.Option(parser=game_name, metavar=GAMES)] = "heroes",
    label: Annotated[str, typer.Option(help="Where this batch is handed out, such as 'Vendor Hall'.")] = "",
    sheet: Annotated[str | None, typer.Option(help="The workbook's sheet, if several hold lists.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would be imported.")] = False,
    again: Annotated[bool, typer.Option("--again", help="Import rows that were imported before.")] = False,
    as_json: Json = False,
) -> None:
    """Add a batch of cards from a CSV, TSV, xlsx or ods file: all of it, or nothing."""
    from engine.catalog.card_list import read_card_list
    from kiosk.booth.importing import check_import, import_cards

    with open_booth(ctx) as booth:
        read = read_card_list(file, card_set(game), sheet)
        batch = None
        if dry_run:
            check_import(booth, read, again=again)
        else:
            batch = import_cards(booth, read, again=again, label=label)
    shares = balance(read.copies)
    notes = read.card_set.review(read.copies) + [f"The column '{name}' was not used." for name in read.ignored_columns]
    size = f"{counted(len(read.rows), 'design')} and {counted(read.cards, 'card')}"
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
def starter(game: Annotated[str, typer.Argument(parser=game_name, metavar=GAMES)]) -> None:
    """Write a game's starter list as CSV, to edit and import."""
    sys.stdout.write(card_set(game).starter())


@cards.command("list")
def list_(ctx: typer.Context, as_json: Json = False) -> None:
    """Every card, in the order of import."""
    with open_booth(ctx) as booth:
        found = list(booth.ledger.cards())
    if as_json:
        listed = [
            card.design.model_dump(mode="json")
            | {"code": card.code, "game": card.game, "status": now.status, "batch": card.batch, "sheet": card.sheet}
            for card, now in found
        ]
        answer(as_json, listed)
    else:
        rows = ([card.code, card.game, card.design.name, card.design.summary(), now.status] for card, now in found)
        print(table(["Code", "Game", "Name", "Card", "Status"], rows))


@cards.command("print")
def print_(
    ctx: typer.Context,
    out: Annotated[Path, typer.Argument(metavar="OUT.pdf")],
    paper: Annotated[Paper, typer.Option(case_sensitive=False)] = Paper.A4,
    proof: Annotated[bool, typer.Option("--proof", help="The first sheet only.")] = False,
    as_json: Json = False,
) -> None:
    """Lay the cards out nine to a sheet. Printing again gives the same codes."""
    if out.suffix.lower() != ".pdf":  # so that a slip cannot overwrite the card list or the event
        raise typer.BadParameter("the file's name must end in .pdf.")
    with open_booth(ctx) as booth, progress_bar("Printing") as progress:
        sheets = print_sheets(booth.ledger, out, paper, proof=proof, progress=progress)
    answer(as_json, {"file": str(out), "sheets": sheets}, f"Wrote {counted(sheets, 'sheet')} to {out}. Print at 100%.")
