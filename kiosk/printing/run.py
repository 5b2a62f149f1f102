"""Which cards a print run holds. A sheet is always the same nine cards, however they are laid out."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from engine.cards import Card
from engine.errors import BoothError
from engine.store.files import replacing
from engine.store.queries.ledger import Ledger
from engine.store.queries.records import BatchRecord
from engine.tally.entries import short_id

if TYPE_CHECKING:
    from kiosk.printing.press import Press

T = TypeVar("T")
Progress = Callable[[int, int], object]  # told how much is done, and of how much

BLEED = 3  # millimetres
PAGES_AT_ONCE = 25  # Typst holds a whole document in memory, and caches the last ten
PDFIUM = threading.Lock()  # it is not safe in two threads, and a job that was stopped may still be winding up


@dataclass(frozen=True)
class Pick:
    batch: BatchRecord
    sheets: Sequence[int]


@dataclass(frozen=True)
class Sheet:
    batch: BatchRecord
    heading: str  # the event and the batch
    number: int
    cards: list[Card]

    @property
    def title(self) -> str:
        return f"Sheet {self.number} of {self.batch.sheets}"


class Run:
    """With no `picks`, the whole event. Each batch starts a new sheet, so a sheet's number never changes."""

    def __init__(self, ledger: Ledger, picks: Sequence[Pick] | None = None, *, proof: bool = False) -> None:
        self._ledger = ledger
        self._picks = picks or [Pick(batch, range(1, batch.sheets + 1)) for batch in ledger.batches()]
        if not self._picks:
            raise BoothError("This event has no cards yet. Import a list first: `cardbooth cards import FILE`.")
        if proof:
            self._picks = [Pick(self._picks[0].batch, self._picks[0].sheets[:1])]

    def __len__(self) -> int:
        return sum(len(pick.sheets) for pick in self._picks)

    def sheets(self, progress: Progress | None = None) -> Iterator[Sheet]:
        numbers = {batch.id: number for number, batch in enumerate(self._ledger.batches(), 1)}
        done, total = 0, len(self)
        for pick in self._picks:
            batch, wanted = pick.batch, set(pick.sheets)
            words = [self._ledger.name, f"Batch {numbers[batch.id]} ({short_id(batch.id)})", batch.label]
            # Read at once: a query left open for a whole print would stop the desk's journal from being folded in.
            cards = [card for card, _ in self._ledger.cards_of(batch.id) if card.sheet in wanted]
            for number, nine in groupby(cards, lambda card: card.sheet):
                yield Sheet(batch, " · ".join(filter(None, words)), number, list(nine))
                done += 1
                if progress:
                    progress(done, total)


def in_groups(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while group := list(islice(rest, size)):
        yield group


def bind(press: "Press", template: str, data: dict[str, Any], pages: Iterable[object], out: Path) -> int:
    """Sets `pages` a few at a time, as one PDF. Returns its length."""
    import pypdfium2

    with PDFIUM, replacing(out) as draft, pypdfium2.PdfDocument.new() as book:
        for some in in_groups(pages, PAGES_AT_ONCE):
            with pypdfium2.PdfDocument(press.pdf(template, data | {"pages": some})) as part:
                book.import_pages(part)
        book.save(draft)
        return len(book)
