"""An event's cards on paper, with crop marks."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.card_sets import card_set_for
from engine.cards import Card, Design
from engine.store.queries.ledger import Ledger
from engine.teams import Teams
from kiosk.printing.printer import PrinterSetup
from kiosk.printing.run import PAGES_AT_ONCE, Layout, Pick, Progress, Sheet, in_groups, reporting, samples_of, sheets_of

if TYPE_CHECKING:
    from kiosk.printing.joined_pdf import Form, JoinedPdf
    from kiosk.printing.press import Press

CARD_WIDTH, CARD_HEIGHT = 63, 88  # millimetres
# Typst caches its last ten documents, with their pictures unpacked.
FACES_AT_ONCE, PICTURES_AT_ONCE = 45, 2


class Paper(StrEnum):
    """A size of paper that sheets are laid out for."""

    A4 = "a4"
    LETTER = "letter"


PAPER_SIZES = {Paper.A4: (210, 297), Paper.LETTER: (215.9, 279.4)}
# Nine cards leave 15.4 mm of Letter's height. Most printers cannot reach the outer 4.2 mm, and some the last 12.7 mm.
LETTER_TOP_MM, SHORT_LETTER_TOP_MM = 5.0, 2.5


@dataclass(frozen=True)
class Strip:
    """Three places of one sheet."""

    sheet: Sheet
    cards: list[Card | None]


@dataclass(frozen=True)
class Page:
    """One side of the paper. With bleed, its strips may come from two sheets."""

    footer: str
    strips: list[Strip]


def print_sheets(
    ledger: Ledger,
    out: Path,
    paper: Paper,
    *,
    picks: Sequence[Pick] | None = None,
    proof: bool = False,
    each_design: bool = False,
    bleed_mm: float = 0,
    backs: bool = False,
    blank_backs: Collection[str] = (),
    layouts: Mapping[str, Layout] | None = None,
    printer: PrinterSetup | None = None,
    progress: Progress | None = None,
) -> int:
    """Write the sheets as a PDF, and return their number.

    With `backs`, each page is followed by its other side, which is left empty for the batches in `blank_backs`.
    Each design's face is drawn once, and laid under the codes of all its cards. So the file holds each picture once.
    """
    from kiosk.printing.joined_pdf import PlacedForm, joined_pdf
    from kiosk.printing.press import open_press

    sheets = sheets_of(ledger, picks, with_codes=not each_design)
    if each_design:
        sheets = samples_of(ledger, sheets)
    elif proof:
        sheets = sheets[:1]
    printer, bleed = printer or PrinterSetup(), bleed_mm > 0
    places = _places(paper, bleed_mm, printer)
    faces: dict[Face, Form] = {}
    with joined_pdf(out) as document, open_press(ledger, bleed=bleed_mm, layouts=layouts) as press:
        for pages in in_groups((_pages_with_bleed if bleed else _pages)(reporting(sheets, progress)), PAGES_AT_ONCE):
            under: list[list[PlacedForm]] = []
            placed = [list(_placed(page, places)) for page in pages]
            wanted = {_face(press, card): card for cards in placed for card, _ in cards}
            faces |= _draw_faces(press, document, [card for face, card in wanted.items() if face not in faces])
            for cards in placed:
                under.append(
                    [PlacedForm(faces[_face(press, card)], x - bleed_mm, y - bleed_mm, bleed) for card, (x, y) in cards]
                )
                if backs:
                    under.append([])
            data = [_page_data(press, page, cards, each_design) for page, cards in zip(pages, placed, strict=True)]
            for page, each in zip(pages, data, strict=True):
                each["blank_back"] = page.strips[0].sheet.batch in blank_backs
            layout = {"paper": paper, "places": places, "backs": backs, "back_offset": printer.backs, "pages": data}
            document.add_pages(press.pages("sheets.typ", layout), under)
    return len(sheets)


Face = tuple[Design, Layout]
Place = tuple[float, float]  # of a card's top left corner, in millimetres from the page's


def _places(paper: Paper, bleed: float, printer: PrinterSetup) -> list[list[Place]]:
    """The cards' places, by strip: three edge to edge, or with bleed two on their sides, which fits Letter too."""
    width, height = PAPER_SIZES[paper]
    if bleed:
        across, down = CARD_HEIGHT + 2 * bleed, CARD_WIDTH + 2 * bleed
        left, top = (width - 2 * across) / 2 + bleed, (height - 3 * down) / 2 + bleed
        return [[(left + strip * across, top + n * down) for n in range(3)] for strip in range(2)]
    left, top = (width - 3 * CARD_WIDTH) / 2, (height - 3 * CARD_HEIGHT) / 2
    if paper is Paper.LETTER:
        top = SHORT_LETTER_TOP_MM if printer.short_page else LETTER_TOP_MM
    return [[(left + n * CARD_WIDTH, top + strip * CARD_HEIGHT) for n in range(3)] for strip in range(3)]


def _strips(sheet: Sheet) -> list[Strip]:
    return [Strip(sheet, [sheet.cards.get(first + n) for n in range(3)]) for first in (0, 3, 6)]


def _pages(sheets: Iterable[Sheet]) -> Iterator[Page]:
    for sheet in sheets:
        yield Page(f"{sheet.heading} · {sheet.title}", _strips(sheet))


def _pages_with_bleed(sheets: Iterable[Sheet]) -> Iterator[Page]:
    """Nine cards and their bleed fit neither paper, so a page takes two strips, each marked with its sheet."""
    for (heading, _), alike in groupby(sheets, lambda sheet: (sheet.heading, sheet.game)):
        for pair in in_groups((strip for sheet in alike for strip in _strips(sheet) if any(strip.cards)), 2):
            yield Page(heading, pair)


def _placed(page: Page, places: list[list[Place]]) -> Iterator[tuple[Card, Place]]:
    for strip, three in zip(page.strips, places, strict=False):
        yield from ((card, place) for card, place in zip(strip.cards, three, strict=True) if card)


def _face(press: "Press", card: Card) -> Face:
    return card.design, press.layout_of(card)


def _draw_faces(press: "Press", document: "JoinedPdf", one_of_each: Sequence[Card]) -> dict[Face, "Form"]:
    with_art = in_groups((card for card in one_of_each if card.design.art), PICTURES_AT_ONCE)
    without = in_groups((card for card in one_of_each if not card.design.art), FACES_AT_ONCE)
    faces: dict[Face, Form] = {}
    for some in (*with_art, *without):
        forms = document.add_forms(press.pages("single.typ", {"faces": [press.face_data(card) for card in some]}))
        faces.update(zip((_face(press, card) for card in some), forms, strict=True))
    return faces


def _page_data(press: "Press", page: Page, cards: list[tuple[Card, Place]], samples: bool) -> dict[str, Any]:
    return {
        "cards": [
            press.code_data(card, sample=samples) | {"place": place, "back": back_data(card, press.teams)}
            for card, place in cards
        ],
        "titles": [strip.sheet.title for strip in page.strips],
        "footer": page.footer,
    }


def back_data(card: Card, teams: Teams) -> dict[str, str]:
    """What `back` in card.typ draws. It tells only the card's game and deck, so no back can give its face away."""
    deck = card.design.back
    return {"game": card.game, "title": f"{card_set_for(card.game, teams).title} {deck}".strip(), "deck": deck}
