"""`cardbooth cards print`, `cards images`, `cards stickers` and `cardbooth print`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from engine.store.log import holds_event
from engine.words import plural
from kiosk.core.cli import Json, answer, open_booth, progress_bar
from kiosk.features.cards.print_run import Handout, pick, print_handout
from kiosk.printing.cli import LabelsOption, Out, PaperOption
from kiosk.printing.images import DPI, save_images
from kiosk.printing.run import BLEED
from kiosk.printing.sheets import Paper, print_sheets
from kiosk.printing.stickers import LABELS, print_stickers

commands = typer.Typer()
cards = typer.Typer()


Batch = Annotated[str | None, typer.Option(metavar="LABEL|ID", help="This batch only.")]
Sheets = Annotated[str | None, typer.Option(metavar="RANGE", help="These sheets of it only, such as 3,7-9.")]
Bleed = Annotated[bool, typer.Option("--bleed", help=f"Run the colour {BLEED} mm past each cut.")]


@cards.command("print")
def print_cards(
    ctx: typer.Context,
    out: Out,
    paper: PaperOption = Paper.A4,
    proof: Annotated[bool, typer.Option("--proof", help="The first sheet only.")] = False,
    each_design: Annotated[
        bool, typer.Option("--each-design", help="One sample of each design, with no code.")
    ] = False,
    batch: Batch = None,
    sheets: Sheets = None,
    bleed: Bleed = False,
    backs: Annotated[bool, typer.Option("--backs", help="Follow each page with its backs, for duplex.")] = False,
    as_json: Json = False,
) -> None:
    """Lay the cards out nine to a sheet. Printing again gives the same codes. Void cards are left out."""
    with open_booth(ctx) as booth, progress_bar("Printing") as progress:
        picks = pick(booth, batch, sheets)
        done = print_sheets(
            booth.ledger,
            out,
            paper,
            picks=picks,
            proof=proof,
            each_design=each_design,
            bleed=bleed,
            backs=backs,
            progress=progress,
        )
    layout = ", six cards to a page," if bleed else ""
    how = "Print at 100%, on both sides, turning on the long edge." if backs else "Print at 100%."
    answer(as_json, {"file": str(out), "sheets": done}, f"Wrote {plural(done, 'sheet')}{layout} to {out}. {how}")


@cards.command()
def images(
    ctx: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    proof: Annotated[bool, typer.Option("--proof", help="The first sheet's cards only.")] = False,
    batch: Batch = None,
    sheets: Sheets = None,
    bleed: Bleed = False,
    backs: Annotated[bool, typer.Option("--backs", help="Add each game's back.")] = False,
    dpi: Annotated[int, typer.Option(min=150, max=1200)] = DPI,
    as_json: Json = False,
) -> None:
    """Write one PNG a card, for a print shop."""
    with open_booth(ctx) as booth, progress_bar("Drawing") as progress:
        picks = pick(booth, batch, sheets)
        done = save_images(
            booth.ledger, folder, picks=picks, proof=proof, bleed=bleed, backs=backs, dpi=dpi, progress=progress
        )
    answer(as_json, {"folder": str(folder), "images": done}, f"Wrote {plural(done, 'image')} to {folder}.")


@cards.command()
def stickers(
    ctx: typer.Context,
    out: Out,
    labels: LabelsOption = "L7160",
    proof: Annotated[bool, typer.Option("--proof", help="The first page only, with outlines.")] = False,
    batch: Batch = None,
    sheets: Sheets = None,
    as_json: Json = False,
) -> None:
    """Print QR stickers on label sheets, for cards that are already printed."""
    with open_booth(ctx) as booth, progress_bar("Printing") as progress:
        picks = pick(booth, batch, sheets)
        pages = print_stickers(booth.ledger, out, LABELS[labels], picks=picks, proof=proof, progress=progress)
    said = f"Wrote {plural(pages, 'page')} for {labels} labels ({LABELS[labels].summary}) to {out}. Print at 100%."
    answer(as_json, {"file": str(out), "pages": pages}, said)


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
    what: Annotated[Handout, typer.Argument(case_sensitive=False)],
    out: Out,
    paper: PaperOption = Paper.A4,
    as_json: Json = False,
) -> None:
    """Print the staff guide, a poster, a rule book or this event's command cards."""
    with_event = what is Handout.COMMAND_CARDS or holds_event(ctx.obj.event)
    with open_booth(ctx) if with_event else nullcontext() as booth:
        print_handout(booth, what, out, paper)
    answer(as_json, {"file": str(out)}, f"Wrote the {what.replace('-', ' ')} to {out}.")
