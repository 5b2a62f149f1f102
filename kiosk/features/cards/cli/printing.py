"""`cardbooth cards print`, `cards images`, `cards stickers` and `cardbooth print`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from engine.errors import BoothError
from engine.store.log import holds_event
from engine.words import clean_line, plural
from kiosk.core.cli import Json, answer, open_booth, progress_bar
from kiosk.features.cards.card_orders import backs_unknown, order_images, order_sheets, pick_changed
from kiosk.features.cards.print_run import BoothPaper, pick, print_booth_paper
from kiosk.printing.cli import LabelsOption, Out, PaperOption, StartOption
from kiosk.printing.images import DPI
from kiosk.printing.printer import PrinterSetup, offset_note, offset_text, print_calibration, read_offset
from kiosk.printing.run import BLEEDS_MM
from kiosk.printing.sheets import Paper
from kiosk.printing.stickers import LABELS, print_stickers

commands = typer.Typer()
cards = typer.Typer()


Batch = Annotated[str | None, typer.Option(metavar="LABEL|ID", help="This batch only.")]
Sheets = Annotated[str | None, typer.Option(metavar="RANGE", help="These sheets of it only, such as 3,7-9.")]
Changed = Annotated[bool, typer.Option("--changed", help="Only the sheets that updates changed or added since.")]
Bleed = Annotated[bool | None, typer.Option("--bleed/--no-bleed", help="Run the colour 3 mm past each cut.")]


def _bleed_name(text: str) -> str:
    name = text.lower().replace(" ", "").replace("inch", "in")
    for known in BLEEDS_MM:
        if name in (known, known[:-2]):
            return known
    raise typer.BadParameter(f"a bleed is {' or '.join(BLEEDS_MM)}.")


BleedSize = Annotated[
    str | None, typer.Option(parser=_bleed_name, metavar="|".join(BLEEDS_MM), help="Bleed of this width.")
]


def _bleed_mm(bleed: bool | None, size: str | None) -> float | None:
    if bleed is False:
        return 0
    return BLEEDS_MM[size or "3mm"] if bleed or size else None


@cards.command("print")
def print_cards(
    ctx: typer.Context,
    out: Out,
    paper: Annotated[Paper | None, typer.Option(case_sensitive=False, help="At first, a4.")] = None,
    proof: Annotated[bool, typer.Option("--proof", help="The first sheet only.")] = False,
    each_design: Annotated[
        bool, typer.Option("--each-design", help="One sample of each design, with no code.")
    ] = False,
    batch: Batch = None,
    sheets: Sheets = None,
    changed: Changed = False,
    bleed: Bleed = None,
    bleed_size: BleedSize = None,
    backs: Annotated[
        bool | None, typer.Option("--backs/--no-backs", help="Follow each page with its backs, for duplex.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Lay the cards out nine to a sheet, without void ones. Printing again keeps the codes, paper, bleed and backs."""
    if changed and out.exists():
        raise BoothError(f"There is a {clean_line(str(out))} already. Give the changed sheets a new file name.")
    with open_booth(ctx) as booth, progress_bar("Printing") as progress:
        picks = pick(booth, batch, sheets)
        if changed:
            picks = pick_changed(booth, picks)
            if backs is None and backs_unknown(booth, picks):
                raise BoothError("It is not known whether the other sheets have backs. Add --backs or --no-backs.")
        done, how = order_sheets(
            booth,
            out,
            picks=picks,
            paper=paper,
            bleed_mm=_bleed_mm(bleed, bleed_size),
            backs=backs,
            proof=proof,
            each_design=each_design,
            progress=progress,
        )
    answer(as_json, {"file": str(out), "sheets": done}, f"Wrote {plural(done, 'sheet')} to {out}. {how}")


@cards.command()
def images(
    ctx: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    proof: Annotated[bool, typer.Option("--proof", help="The first sheet's cards only.")] = False,
    batch: Batch = None,
    sheets: Sheets = None,
    changed: Changed = False,
    bleed: Bleed = None,
    bleed_size: BleedSize = None,
    backs: Annotated[bool | None, typer.Option("--backs/--no-backs", help="Add each game's back.")] = None,
    dpi: Annotated[int, typer.Option(min=150, max=1200)] = DPI,
    as_json: Json = False,
) -> None:
    """Write one PNG a card, for a print shop."""
    with open_booth(ctx) as booth, progress_bar("Drawing") as progress:
        picks = pick(booth, batch, sheets)
        done = order_images(
            booth,
            folder,
            picks=pick_changed(booth, picks) if changed else picks,
            proof=proof,
            bleed_mm=_bleed_mm(bleed, bleed_size) or 0,
            backs=backs,
            dpi=dpi,
            progress=progress,
        )
    answer(as_json, {"folder": str(folder), "images": done}, f"Wrote {plural(done, 'image')} to {folder}.")


@cards.command()
def calibrate(out: Out, paper: PaperOption = Paper.A4, as_json: Json = False) -> None:
    """Print a page that measures how far off the printer puts backs and labels."""
    print_calibration(out, paper)
    answer(as_json, {"file": str(out)}, f"Wrote {out}. Print it at 100%, on both sides, turning on the long edge.")


@cards.command()
def printer(
    ctx: typer.Context,
    backs: Annotated[str | None, typer.Option(metavar="RIGHT,DOWN", help="Move backs, in mm.")] = None,
    labels: Annotated[str | None, typer.Option(metavar="RIGHT,DOWN", help="Move labels, in mm.")] = None,
    short_page: Annotated[
        bool | None, typer.Option("--short-page/--full-page", help="It cannot print the last 12.7 mm.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Show or set this laptop's printer offsets, from the calibration page."""
    offsets = {"backs": backs, "labels": labels}
    changes: dict[str, object] = {name: read_offset(text) for name, text in offsets.items() if text is not None}
    if short_page is not None:
        changes["short_page"] = short_page
    laptop = ctx.obj.laptop
    now = laptop.recall(PrinterSetup).model_copy(update=changes)
    if changes:
        laptop.remember(now)
    said = [f"Move {name}: {offset_text(getattr(now, name))} mm (right, down)" for name in offsets]
    answer(as_json, now.model_dump(mode="json"), *said, f"Short page: {'yes' if now.short_page else 'no'}")


@cards.command()
def stickers(
    ctx: typer.Context,
    out: Out,
    labels: LabelsOption = "L7160",
    proof: Annotated[bool, typer.Option("--proof", help="The first page only, with outlines.")] = False,
    batch: Batch = None,
    sheets: Sheets = None,
    start: StartOption = 1,
    as_json: Json = False,
) -> None:
    """Print QR stickers on label sheets, for cards that are already printed."""
    with open_booth(ctx) as booth, progress_bar("Printing") as progress:
        picks = pick(booth, batch, sheets)
        offset = booth.laptop.recall(PrinterSetup).labels
        pages = print_stickers(
            booth.ledger, out, LABELS[labels], picks=picks, proof=proof, start=start, offset=offset, progress=progress
        )
    said = f"Wrote {plural(pages, 'page')} for {labels} labels ({LABELS[labels].summary}) to {out}. Print at 100%."
    answer(as_json, {"file": str(out), "pages": pages}, said + offset_note("labels", offset))


@cards.command()
def directions(
    ctx: typer.Context,
    bring: Annotated[str | None, typer.Option(metavar="PLACE", help="Such as 'Booth 12, Hall B'.")] = None,
    until: Annotated[str | None, typer.Option(metavar="TIME", help="Such as 'Sunday 3 pm'.")] = None,
    find: Annotated[str | None, typer.Option(metavar="WORDS", help="Where cards are given out.")] = None,
    link: Annotated[str | None, typer.Option(metavar="URL", help="The poster shows it as a QR code.")] = None,
    as_json: Json = False,
) -> None:
    """Show or set where to bring cards, until when, and where to find them. The cards and the poster say so."""
    from kiosk.features.cards.styling import direct

    given = {"bring": bring, "until": until, "find": find, "link": link}
    with open_booth(ctx) as booth:
        now = direct(booth, **{name: text for name, text in given.items() if text is not None})
    said = [f"Bring cards to: {now.bring}", f"Until: {now.until}", f"Find them: {now.find}", f"Link: {now.link}"]
    answer(as_json, now.model_dump(exclude={"format"}), "\n".join(said))


@commands.command("print")
def print_paper(
    ctx: typer.Context,
    what: Annotated[BoothPaper, typer.Argument(case_sensitive=False)],
    out: Out,
    paper: PaperOption = Paper.A4,
    as_json: Json = False,
) -> None:
    """Print the staff guide, a poster, a rule book or this event's command cards."""
    with_event = what is BoothPaper.COMMAND_CARDS or holds_event(ctx.obj.event)
    with open_booth(ctx) if with_event else nullcontext() as booth:
        print_booth_paper(booth, what, out, paper)
    answer(as_json, {"file": str(out)}, f"Wrote the {what.replace('-', ' ')} to {out}.")
