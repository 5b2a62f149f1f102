"""An event's cards on paper, with crop marks."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.card_sets import card_set
from engine.store.queries.ledger import Ledger
from kiosk.printing.run import BLEED, Pick, Progress, Run, Sheet, bind, in_groups

if TYPE_CHECKING:
    from kiosk.printing.press import Press


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


def print_sheets(
    ledger: Ledger,
    out: Path,
    paper: Paper,
    *,
    picks: Sequence[Pick] | None = None,
    proof: bool = False,
    bleed: bool = False,
    backs: bool = False,
    progress: Progress | None = None,
) -> int:
    """Returns the number of sheets. With `backs`, each page is followed by its other side."""
    from kiosk.printing.press import open_press

    run = Run(ledger, picks, proof=proof)
    with open_press(ledger, bleed=BLEED if bleed else 0) as press:
        pages = (_pages_with_bleed if bleed else _pages)(press, run.sheets(progress))
        bind(press, "sheets.typ", {"paper": paper, "backs": backs}, pages, out)
    return len(run)


def _pages(press: "Press", sheets: Iterable[Sheet]) -> Iterator[dict[str, Any]]:
    for sheet in sheets:
        yield _page(sheet, f"{sheet.heading} · {sheet.title}", _strips(press, sheet))


def _pages_with_bleed(press: "Press", sheets: Iterable[Sheet]) -> Iterator[dict[str, Any]]:
    """Nine cards and their bleed fit neither paper, so a page takes two strips, each marked with its sheet."""
    for _, of_batch in groupby(sheets, lambda sheet: sheet.batch.id):
        for pair in in_groups(((sheet, strip) for sheet in of_batch for strip in _strips(press, sheet)), 2):
            first = pair[0][0]
            yield _page(first, first.heading, [strip for _, strip in pair])


def _strips(press: "Press", sheet: Sheet) -> list[dict[str, Any]]:
    return [{"title": sheet.title, "cards": [*map(press.card_data, three)]} for three in in_groups(sheet.cards, 3)]


def _page(sheet: Sheet, footer: str, strips: list[dict[str, Any]]) -> dict[str, Any]:
    return {"strips": strips, "footer": footer, "back": back_data(sheet.batch.game)}


def back_data(game: str) -> dict[str, str]:
    """What `back` in card.typ draws. It holds nothing of any one card, so no back can give its face away."""
    return {"game": game, "title": card_set(game).title}
