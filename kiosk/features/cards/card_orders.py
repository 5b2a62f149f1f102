"""Printing cards so that they match the earlier prints of their batch. An option that is None is as it was then."""

from collections.abc import Sequence
from pathlib import Path

from engine.errors import BoothError
from engine.words import plural
from kiosk.core.booth import Booth
from kiosk.features.cards.importing import live_batches
from kiosk.features.cards.print_records import PrintRecord, changed_sheets, had_backs, note_printed, record_of
from kiosk.printing.images import DPI, save_images
from kiosk.printing.printer import PrinterSetup, offset_note
from kiosk.printing.run import Layout, Pick, Progress, whole_batches
from kiosk.printing.sheets import Paper, print_sheets


def pick_changed(booth: Booth, among: Sequence[Pick] | None = None) -> list[Pick]:
    """Pick the sheets that updates have changed or added since they were last printed."""
    wanted = {each.batch.id: set(each.sheets) for each in among or whole_batches(booth.ledger)}
    changed = changed_sheets(booth, [batch for batch in live_batches(booth) if batch.id in wanted])
    picks = [Pick(each.batch, sheets) for each in changed if (sheets := sorted(wanted[each.batch.id] & {*each.sheets}))]
    if not picks:
        raise BoothError("No sheet has changed since it was last printed.")
    return picks


def order_sheets(
    booth: Booth,
    out: Path,
    *,
    picks: Sequence[Pick] | None = None,
    paper: Paper | None = None,
    usual_paper: Paper = Paper.A4,
    bleed_mm: float | None = None,
    backs: bool | None = None,
    proof: bool = False,
    each_design: bool = False,
    progress: Progress | None = None,
) -> tuple[int, str]:
    """Return the number of sheets, and how to print them. A proof and samples are not remembered."""
    picks = picks or whole_batches(booth.ledger)
    records = [] if each_design else [record_of(booth, each.batch) for each in picks]
    earlier = next((record for record in reversed(records) if record and record.paper), PrintRecord())
    paper = paper or earlier.paper or usual_paper
    bleed_mm = earlier.bleed_mm if bleed_mm is None else bleed_mm
    backed = _with_backs(booth, picks, bool(backs) if each_design else backs)
    printer, layouts = booth.laptop.recall(PrinterSetup), _layouts(booth, picks)
    sheets = print_sheets(
        booth.ledger,
        out,
        paper,
        picks=picks,
        proof=proof,
        each_design=each_design,
        bleed_mm=bleed_mm,
        backs=bool(backed),
        blank_backs={each.batch.id for each in picks} - backed,
        layouts=layouts,
        printer=printer,
        progress=progress,
    )
    if not (proof or each_design):
        made = {
            batch: PrintRecord(paper=paper, bleed_mm=bleed_mm, backs=batch in backed, layout=layout)
            for batch, layout in layouts.items()
        }
        note_printed(booth, picks, made)
    sides = ", on both sides, turning on the long edge" if backed else ""
    how = f"Print at 100% on {paper.title()}{sides}."
    if bleed_mm:
        how += " With bleed, a page holds six cards."
    if backed:
        how += " It has backs, like the earlier print." if backs is None else ""
        how += offset_note("backs", printer.backs)
    return sheets, how


def order_images(
    booth: Booth,
    folder: Path,
    *,
    picks: Sequence[Pick] | None = None,
    bleed_mm: float = 0,
    backs: bool | None = None,
    proof: bool = False,
    dpi: int = DPI,
    progress: Progress | None = None,
) -> int:
    """Return the number of images."""
    picks = picks or whole_batches(booth.ledger)
    backed, layouts = _with_backs(booth, picks, backs), _layouts(booth, picks)
    images = save_images(
        booth.ledger,
        folder,
        picks=picks,
        proof=proof,
        bleed_mm=bleed_mm,
        backs=bool(backed),
        layouts=layouts,
        dpi=dpi,
        progress=progress,
    )
    if not proof:
        # A shop may have the back already, so images without one do not show that the cards have none.
        made = {each.batch.id: record_of(booth, each.batch) or PrintRecord() for each in picks}
        backed |= _with_backs(booth, picks, None)
        made = {at: each.model_copy(update={"backs": at in backed, "layout": layouts[at]}) for at, each in made.items()}
        note_printed(booth, picks, made)
    return images


def sheets_in(picks: Sequence[Pick]) -> str:
    return plural(sum(len(each.sheets) for each in picks), "sheet")


def backs_unknown(booth: Booth, picks: Sequence[Pick]) -> bool:
    """Releases up to 0.2.0 kept no record of a print."""
    return any(had_backs(booth, each.batch) is None for each in picks)


def _layouts(booth: Booth, picks: Sequence[Pick]) -> dict[str, Layout]:
    """Choose each batch's layout. Some sheets keep that of the rest, and a whole batch takes what suits it today."""
    from kiosk.printing.face_art import choose_layout

    ledger, games = booth.ledger, {each.batch.game for each in picks}
    today = {game: choose_layout(ledger, ledger.listed_designs(game)) for game in games}
    layouts = {}
    for each in picks:
        earlier = record_of(booth, each.batch) if len(each.sheets) < each.batch.sheets else None
        layouts[each.batch.id] = earlier.layout if earlier else today[each.batch.game]
    return layouts


def _with_backs(booth: Booth, picks: Sequence[Pick], backs: bool | None) -> set[str]:
    return {each.batch.id for each in picks if (had_backs(booth, each.batch) if backs is None else backs)}
