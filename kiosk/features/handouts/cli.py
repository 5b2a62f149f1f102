"""`cardbooth handouts`"""

from pathlib import Path
from typing import Annotated

import typer

from engine.errors import BoothError
from engine.store.queries.handouts import HandOuts
from engine.words import plural
from kiosk.core.booth import Booth
from kiosk.core.cli import Json, answer, open_booth, scanned, table
from kiosk.features.handouts import handing_out
from kiosk.features.handouts.handing_out import AlreadyPlaced, Handed
from kiosk.features.handouts.papers import print_envelopes, usual_labels
from kiosk.features.handouts.place_list import read_place_list
from kiosk.features.handouts.sharing import plan_sharing, share_out
from kiosk.features.handouts.sheet_words import SheetId, SheetNames
from kiosk.printing.cli import Out, PaperOption, StartOption, labels_name
from kiosk.printing.sheets import Paper
from kiosk.printing.stickers import LABELS

commands = typer.Typer()
handouts = typer.Typer()
commands.add_typer(handouts, name="handouts")

PlaceName = Annotated[str, typer.Argument(metavar="PLACE")]
OneOfEach = Annotated[
    list[str] | None, typer.Argument(metavar="[CODE]...", help="One card of each sheet. - reads a reader's output.")
]
OfBatch = Annotated[str | None, typer.Option("--batch", metavar="LABEL|ID", help="Needed if there are several.")]
SheetRange = Annotated[str | None, typer.Option("--sheets", metavar="3,7-9", help="As their footers have them.")]


@handouts.callback(invoke_without_command=True)
def list_places(ctx: typer.Context, as_json: Json = False) -> None:
    """Say which sheets go where. Alone, it lists each place and what came back from it."""
    if ctx.invoked_subcommand is not None:
        return
    value, rows = [], []
    with open_booth(ctx) as booth, booth.log.reading():
        names = SheetNames(booth)
        for place in HandOuts(booth.log).places():
            now, sheets = place.outcome, handing_out.sheets_at(place)
            value.append({"place": place.name, **now._asdict(), "sheets": names.ranges(sheets)})
            share = "" if now.mostly_void else f"{now.share:.0%}"
            rows.append([place.name, names.brief(sheets), now.cards, now.void, now.back, share, now.points])
    header = ["Place", "Sheets", "Cards", "Void", "Back", "Share", "Points"]
    empty = "Nothing is handed out yet. Begin with `cardbooth handouts add` or `cardbooth handouts share`."
    answer(as_json, value, table(header, rows) if rows else empty)


def _named_sheets(booth: Booth, codes: list[str] | None, batch: str | None, sheets: str | None) -> list[SheetId]:
    if bool(codes) == (sheets is not None) or (codes and batch is not None):
        raise typer.BadParameter("give either --sheets, or the code of one card of each sheet.")
    if sheets is not None:
        return handing_out.sheets_in_range(booth, handing_out.batch_meant(booth, batch), sheets)
    if not (texts := scanned(booth, codes or [])):
        raise BoothError("No card was scanned. Scan one card of each sheet.")
    return [handing_out.sheet_of(booth.require_card(text)) for text in texts]


def _as_json(booth: Booth, handed: Handed) -> dict[str, object]:
    return {"changed": bool(handed.sheets), "cards": handed.cards, "sheets": SheetNames(booth).ranges(handed.sheets)}


@handouts.command()
def add(
    ctx: typer.Context,
    place: PlaceName,
    codes: OneOfEach = None,
    batch: OfBatch = None,
    sheets: SheetRange = None,
    move: Annotated[bool, typer.Option("--move", help="Take sheets from the place that has them now.")] = False,
    as_json: Json = False,
) -> None:
    """Say where some sheets go, by their numbers or by one card of each."""
    with open_booth(ctx) as booth:
        try:
            handed = handing_out.hand_out(booth, place, _named_sheets(booth, codes, batch, sheets), move=move)
        except AlreadyPlaced as error:
            raise BoothError(f"{error} Give other sheets, or add --move.") from error
        name, words = handing_out.checked_place(place), SheetNames(booth).words(handed.sheets)
        said = f"{name} gets {words}: {plural(handed.cards, 'card')}." if words else f"{name} has those already."
        answer(as_json, _as_json(booth, handed), said)


@handouts.command()
def share(
    ctx: typer.Context,
    file: Annotated[Path, typer.Argument(help="A spreadsheet with the columns place and cards, or place and sheets.")],
    batch: OfBatch = None,
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="The workbook's sheet.")] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="A text file's, such as windows-1252.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show who would get what, and change nothing.")] = False,
    as_json: Json = False,
) -> None:
    """Share a batch's sheets among a list of places."""
    wishes = read_place_list(file, sheet, encoding)
    with open_booth(ctx) as booth:
        sharing = (plan_sharing if dry_run else share_out)(booth, handing_out.batch_meant(booth, batch), wishes)
        names = SheetNames(booth)
        places = [
            {
                "place": each.wish.place,
                "asked": each.wish.cards,
                "cards": each.cards,
                "sheets": names.ranges(each.sheets),
            }
            for each in sharing.portions
        ]
        rows = [[each.wish.place, each.wish.cards, each.cards, names.brief(each.sheets)] for each in sharing.portions]
    answer(
        as_json,
        {"places": places, "sheets_left": sharing.sheets_left, "dry_run": dry_run},
        table(["Place", "Cards asked", "Cards", "New sheets"], rows),
        sharing.summary,
        "A dry run: nothing changed." if dry_run else "To print the labels: cardbooth handouts print envelopes.pdf",
    )


@handouts.command()
def remove(
    ctx: typer.Context,
    place: PlaceName,
    codes: OneOfEach = None,
    batch: OfBatch = None,
    sheets: SheetRange = None,
    as_json: Json = False,
) -> None:
    """Take back a place's sheets, or some of them. For a lost envelope, use `void --place`."""
    with open_booth(ctx) as booth:
        whole = not codes and batch is None and sheets is None
        handed = handing_out.take_back(booth, place, None if whole else _named_sheets(booth, codes, batch, sheets))
        answer(as_json, _as_json(booth, handed), f"Took back {SheetNames(booth).words(handed.sheets)}.")


@handouts.command("print")
def print_papers(
    ctx: typer.Context,
    out: Out,
    paper: PaperOption = Paper.A4,
    labels: Annotated[
        str | None,
        typer.Option(parser=labels_name, metavar="|".join(LABELS), help="The label sheet. It decides the paper."),
    ] = None,
    only: Annotated[list[str] | None, typer.Option("--place", metavar="NAME", help="Only this. It repeats.")] = None,
    start: StartOption = 1,
    as_json: Json = False,
) -> None:
    """Print a label for each envelope, and a list to sign."""
    with open_booth(ctx) as booth:
        advice = print_envelopes(booth, out, LABELS[labels] if labels else usual_labels(paper), only or (), start)
    answer(as_json, {"file": str(out)}, f"Wrote {out}. {advice}")
