"""Codes on label sheets, for cards that are already printed.

A sticker has no punch target. The camera calls a card punched only inside a target's ring, so never one of these.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

from engine.cards import CARDS_A_SHEET
from engine.errors import BoothError
from engine.store.queries.ledger import Ledger
from kiosk.printing.printer import Offset
from kiosk.printing.run import PAGES_AT_ONCE, Pick, Progress, in_groups, reporting, sheets_of
from kiosk.printing.sheets import Paper

T = TypeVar("T")


@dataclass(frozen=True)
class Labels:
    """A sheet of labels, in millimetres. Its grid is centred on the paper, with no gap between rows."""

    paper: Paper
    columns: int
    rows: int
    width: float
    height: float
    pitch: float  # from one column to the next

    @property
    def summary(self) -> str:
        return f"{self.paper.title()}, {self.columns * self.rows} of {self.width:.1f} x {self.height:.1f} mm"

    def pages(self, stickers: Iterable[T], start: int = 1) -> Iterator[list[T | None]]:
        """Fill pages row by row. On the first, the labels before number `start` are left empty."""
        return in_groups(chain([None] * (self.read_start(str(start)) - 1), stickers), self.columns * self.rows)

    def read_start(self, text: str) -> int:
        """Read the number of the first free label. A blank is a new sheet."""
        typed, size = text.strip() or "1", self.columns * self.rows
        if not (typed.isdecimal() and 1 <= int(typed) <= size):
            raise BoothError(f"A sheet of these has {size} labels. Start at one from 1 to {size}.")
        return int(typed)


# By Avery's numbers, which other makers quote. Each fits on a card.
LABELS = {
    "L7160": Labels(Paper.A4, 3, 7, 63.5, 38.1, 66.04),
    "L7161": Labels(Paper.A4, 3, 6, 63.5, 46.6, 66.04),
    "5160": Labels(Paper.LETTER, 3, 10, 66.675, 25.4, 69.85),
    "6576": Labels(Paper.LETTER, 4, 8, 44.45, 31.75, 49.2125),
}


def print_stickers(
    ledger: Ledger,
    out: Path,
    labels: Labels,
    *,
    picks: Sequence[Pick] | None = None,
    proof: bool = False,
    start: int = 1,
    offset: Offset = (0, 0),
    progress: Progress | None = None,
) -> int:
    """Returns the number of pages. A proof is the first, with the labels' outlines, to hold against a real sheet."""
    from kiosk.printing.joined_pdf import joined_pdf
    from kiosk.printing.press import open_press

    sheets = sheets_of(ledger, picks)
    titles = {batch.id: batch.title for batch in ledger.batches()}
    # They go on cards that are sorted by design, so they follow the list, and not the mixed sheets.
    numbers = {batch: number for number, batch in enumerate(titles)}
    cards = [card for sheet in sheets for card in sheet.cards.values()]
    cards.sort(key=lambda card: (numbers[card.batch], card.serial))
    with joined_pdf(out) as document, open_press(ledger) as press:
        stickers = (
            press.code_data(card)
            | {"name": card.design.name, "summary": press.teams.summary(card.design)}
            | {"batch": titles[card.batch], "sheet": card.sheet_name}
            for nine in reporting(list(in_groups(cards, CARDS_A_SHEET)), progress)
            for card in nine
        )
        pages = islice(labels.pages(stickers, start), 1 if proof else None)
        for some in in_groups(pages, PAGES_AT_ONCE):
            data = asdict(labels) | {"outlines": proof, "offset": offset, "pages": some}
            document.add_pages(press.pages("stickers.typ", data))
    return len(document)
