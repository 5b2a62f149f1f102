"""An event's cards, nine to a sheet."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from itertools import groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.errors import BoothError
from engine.store.files import replacing
from engine.store.ledger import Ledger
from engine.tally.entries import short_id

if TYPE_CHECKING:
    from kiosk.printing.press import Press

SHEETS_AT_ONCE = 25  # Typst holds a whole document in memory, and caches the last ten


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


def print_sheets(
    ledger: Ledger,
    out: Path,
    paper: Paper,
    *,
    proof: bool = False,
    progress: Callable[[int, int], object] | None = None,
) -> int:
    """Returns the number of sheets. `progress` is told how many are done, and of how many."""
    import pypdfium2

    from kiosk.printing.press import open_press

    total = sum(batch.sheets for batch in ledger.batches())
    if not total:
        raise BoothError("This event has no cards yet. Add some with `cardbooth cards import FILE`.")
    total = 1 if proof else total
    with open_press(ledger) as press, replacing(out) as draft, pypdfium2.PdfDocument.new() as book:
        sheets = islice(_sheets(ledger, press), total)
        while chunk := list(islice(sheets, SHEETS_AT_ONCE)):
            with pypdfium2.PdfDocument(press.pdf("sheets.typ", {"paper": paper, "sheets": chunk})) as part:
                book.import_pages(part)
            if progress:
                progress(len(book), total)
        book.save(draft)
        return len(book)


def _sheets(ledger: Ledger, press: "Press") -> Iterator[dict[str, Any]]:
    """Each batch starts a new sheet, so a sheet's number never changes."""
    for number, batch in enumerate(ledger.batches(), 1):
        title = " · ".join(filter(None, [ledger.name, f"Batch {number} ({short_id(batch.id)})", batch.label]))
        for sheet, cards in groupby((card for card, _ in ledger.cards_of(batch.id)), lambda card: card.sheet):
            yield {
                "footer": f"{title} · Sheet {sheet} of {batch.sheets}",
                "cards": [press.card_data(card) for card in cards],
            }
