"""`cardbooth cards import` and `cards update`."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from engine.card_sets import card_set_for
from engine.cards import balance
from engine.catalog.card_list import CardList, ListFile, catalogue_number, read_rows
from engine.catalog.header import Header
from engine.catalog.questions import questions
from engine.errors import BoothError
from engine.store.queries.records import BatchRecord
from engine.tally.entries import short_id
from engine.teams import STANDARD_TEAMS, Teams
from engine.words import clean_line, clean_text, plural
from kiosk.core.booth import Booth
from kiosk.core.cli import Json, answer, at_terminal, open_booth, progress_bar, table
from kiosk.core.lookup import find_batch
from kiosk.features.cards import messages
from kiosk.features.cards.cli.options import GAME_CHOICES, game_name
from kiosk.features.cards.importing import check_import, find_repeat, import_batches
from kiosk.features.cards.pairing import Answers
from kiosk.features.cards.remembered import header_for_import, header_for_update
from kiosk.features.cards.renumbering import growth_notes
from kiosk.features.cards.updating import Update, carry_out, codes_are_catalogue_numbers, plan_for, plan_update

cards = typer.Typer()

Sheet = Annotated[str | None, typer.Option(help="The workbook's sheet, if several hold lists, or a hidden one.")]
Columns = Annotated[
    list[str] | None,
    typer.Option("--column", metavar="FIELD=HEADER", help="Which column holds a field. No HEADER says that none does."),
]
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="A text file's, such as windows-1252 or mac-roman.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would be done, and change nothing.")]


@cards.command("import")
def import_(
    ctx: typer.Context,
    file: Path,
    game: Annotated[str, typer.Option(parser=game_name, metavar=GAME_CHOICES)] = "heroes",
    label: Annotated[str, typer.Option(help="A name for this batch, such as 'Main run'.")] = "",
    sheet: Sheet = None,
    columns: Columns = None,
    encoding: Encoding = None,
    dry_run: DryRun = False,
    again: Annotated[bool, typer.Option("--again", help="Import rows that were imported before.")] = False,
    as_json: Json = False,
) -> None:
    """Add a batch of cards from a CSV, TSV, xlsx or ods file: all of it, or nothing."""
    chosen = _chosen(columns)
    with open_booth(ctx) as booth:
        teams = booth.ledger.teams
        source = ListFile(file, card_set_for(game, teams), sheet, encoding, chosen)
        header = _settle_columns(header_for_import(booth, source), as_json)
        example = None if "code" in header.headings.chosen else catalogue_number(header)
        if example and _may_ask(as_json) and not _carry_codes(example):
            header, example = _settle_columns(header.with_columns({"code": ""}), as_json), None
        read = _read(header, file)
        if not again and _may_ask(as_json) and (update := _offer_update(booth, read, label, dry_run)):
            _report_update(update, booth.ledger.teams, dry_run, as_json)
            return
        if dry_run:
            check_import(booth, read, again=again, label=label)
        notes = [*read.notes, *growth_notes(booth, read)]
        batches = [] if dry_run else import_batches(booth, read, again=again, label=label)
    if example:
        notes.append(
            f"Codes such as {example} could be guessed, so these cards can be counted but not printed. "
            "If they are catalogue numbers, use --column code= and Cardbooth makes the codes."
        )
    _report_import(read, label, batches, notes, teams, as_json)


@cards.command()
def update(
    ctx: typer.Context,
    file: Path,
    batch: Annotated[
        str | None, typer.Option(metavar="LABEL|ID", help="Without it, the batches that the list names or is like.")
    ] = None,
    game: Annotated[str | None, typer.Option(parser=game_name, metavar=GAME_CHOICES, help="The batch's.")] = None,
    label: Annotated[str, typer.Option(help="A new label for the batch.")] = "",
    sheet: Sheet = None,
    columns: Columns = None,
    encoding: Encoding = None,
    dry_run: DryRun = False,
    same: Annotated[
        list[str] | None,
        typer.Option(metavar="OLD=NEW", help="The design OLD is now the row NEW, and keeps its cards."),
    ] = None,
    replaced: Annotated[
        list[str] | None, typer.Option(metavar="OLD", help="The design OLD is gone: void its uncounted cards.")
    ] = None,
    again: Annotated[bool, typer.Option("--again", hidden=True)] = False,  # so that import's options can be reused
    as_json: Json = False,
) -> None:
    """Update a batch from its revised list. Its cards keep their codes."""
    with open_booth(ctx) as booth:
        found = None if batch is None else find_batch(booth, batch)
        source = ListFile(
            file,
            card_set_for(game or (found.game if found else "heroes"), booth.ledger.teams),
            sheet,
            encoding,
            _chosen(columns),
        )
        header = header_for_update(booth, source, found)
        if codes_are_catalogue_numbers(booth, found, header):
            header = header.with_columns({"code": ""})
        read = _read(_settle_columns(header, as_json), file)
        answers = _answers(same or [], replaced or [])
        planned = _certain(booth, plan_update(booth, read, found.id if found else None, label, answers))
        _report_update(planned if dry_run else carry_out(booth, planned), booth.ledger.teams, dry_run, as_json)


def _chosen(columns: list[str] | None) -> dict[str, str]:
    if any("=" not in each for each in columns or ()):
        raise typer.BadParameter("write a column as FIELD=HEADER, such as copies=Amount.")
    return dict(each.split("=", 1) for each in columns or ())


def _answers(same: list[str], replaced: list[str]) -> Answers:
    if any("=" not in each for each in same):
        raise typer.BadParameter("write --same as OLD=NEW, with a design's old name and its new one.")
    given: list[tuple[str, str | None]] = [(old, None) for old in replaced]
    given += [(old, clean_line(new)) for old, _, new in (each.partition("=") for each in same)]
    answers: dict[str, str | None] = {}
    for old, label in given:
        if answers.setdefault(clean_line(old).casefold(), label) != label:
            raise typer.BadParameter(f"give only one answer for {clean_line(old)}.")
    return answers


def _certain(booth: Booth, planned: Update) -> Update:
    if planned.doubts:
        raise BoothError(messages.doubts_in_shell(planned, booth.ledger.teams))
    return planned


def _may_ask(as_json: bool) -> bool:
    return not as_json and at_terminal()


def _confirm(question: str) -> bool:
    return typer.confirm(clean_text(question), default=None, err=True)


def _carry_codes(example: str) -> bool:
    question, otherwise = messages.codes_question(example)
    return _confirm(f"{question}\n{otherwise}\nDo they carry them?")


def _settle_columns(header: Header, as_json: bool) -> Header:
    """Offer each likely column, in a terminal. What stays open is refused later, with the rows' errors."""
    offered = set()
    while _may_ask(as_json):
        offers = [each for each in questions(header) if each.likely is not None and each.field not in offered]
        if not offers or offers[0].likely is None:
            break
        field, column = offers[0].field, header.heading(offers[0].likely)
        offered.add(field)
        if _confirm(f"{offers[0].cause}\nUse '{column}' for '{field}'?"):
            header = header.with_columns({field: column})
        elif field not in header.cards.required:
            header = header.with_columns({field: ""})
    return header


def _read(header: Header, file: Path) -> CardList:
    with progress_bar("Reading") as progress:
        return read_rows(header, file.parent, progress)


def _offer_update(booth: Booth, read: CardList, label: str, dry_run: bool) -> Update | None:
    """If the list is nearly a batch's, this shows the update, and makes it if the organiser agrees."""
    if not (repeat := find_repeat(booth, read, label)):
        return None
    planned = plan_for(booth, read, repeat.batch, label)
    if not planned.matters:
        return None
    if planned.doubts:
        raise BoothError(f"{repeat}\n{messages.doubts_in_shell(planned, booth.ledger.teams)}")
    if dry_run:
        return planned
    print(clean_text("\n".join(_update_lines(planned, booth.ledger.teams))), file=sys.stderr)
    if _confirm(f"This list is nearly that of {repeat.batch.title}. Update that, as shown?"):
        return carry_out(booth, planned)
    return None


def _report_import(
    read: CardList, label: str, batches: list[BatchRecord], notes: list[str], teams: Teams, as_json: bool
) -> None:
    names = STANDARD_TEAMS if as_json else teams
    shares, size = balance(read.copies, lambda team: names[team].name), messages.list_size(read)
    if as_json:
        made = [{"id": batch.id, "label": batch.label, "cards": batch.cards} for batch in batches]
        value = {"designs": len(read.rows), "cards": read.cards, "batch": batches[0].id if batches else None}
        answer(as_json, value | {"batches": made, "balance": [*map(asdict, shares)], "notes": notes})
        return
    wide = 4 if any(share.points for share in shares) else 3
    ids = f"{'batch' if len(batches) == 1 else 'batches'} {', '.join(short_id(batch.id) for batch in batches)}"
    answer(
        as_json,
        None,
        table(
            ["Row", "Name", "Card", "Copies", "Own code"],
            ([row.number, row.design.name, teams.summary(row.design), row.copies, row.code or ""] for row in read.rows),
        ),
        "",
        table(
            ["Balance", "", "Cards", "Points"][:wide], ([s.trait, s.value, s.cards, s.points][:wide] for s in shares)
        ),
        "",
        *notes,
        *messages.batches_made(read, label),
        f"Imported {size} as {ids}." if batches else f"Would import {size}. Nothing changed.",
    )


def _update_lines(update: Update, teams: Teams) -> list[str]:
    rows = [
        [
            each.title,
            change.row.number if change.row else "",
            change.name,
            "; ".join(messages.change_words(change, teams)),
        ]
        for each in update.batches
        for change in each.changes
        if change.matters
    ]
    listing = [table(["Batch", "Row", "Name", "Change"], rows), ""] if rows else []
    return [*listing, *messages.update_notes(update), *(messages.effects(update, teams) if update.matters else ())]


def _report_update(update: Update, teams: Teams, dry_run: bool, as_json: bool) -> None:
    batches = [
        {
            "id": each.batch.id if each.batch else None,
            "label": each.label,
            "reprint": each.outdated_sheets,
            "new_sheets": list(each.new_sheets),
            "cards_added": sum(change.added + len(change.returned) for change in each.changes),
            "cards_voided": sum(len(change.dropped) for change in each.changes),
        }
        for each in update.batches
    ]
    totals = {"before": asdict(update.before), "after": asdict(update.after), "late": update.late}
    restyled = [
        {"id": each.batch.id, "label": each.batch.label, "sheets": each.numbers} for each in update.renumbering.sheets
    ]
    value = messages.tally(update) | totals | {"dry_run": dry_run, "batches": batches, "renumbered": restyled}
    if not update.matters:
        end = f"Nothing to change: the list matches {plural(len(batches), 'batch', 'batches')} already."
    else:
        end = f"{messages.update_size(update)}. {'A dry run: nothing changed.' if dry_run else 'Updated.'}"
    if not dry_run and any(each.outdated_sheets or each.new_sheets for each in update.batches):
        end += " To print just those sheets: `cardbooth cards print NEW.pdf --changed`."
    answer(
        as_json,
        value | {"notes": messages.update_notes(update)},
        *([] if as_json else _update_lines(update, teams)),
        end,
    )
