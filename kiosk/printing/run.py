"""Which cards a print run holds. A sheet is always the same nine cards, however they are laid out."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice
from typing import Literal, TypeVar

from engine import codes
from engine.card_sets import GAMES
from engine.cards import CARDS_A_SHEET, Card
from engine.catalog.guessable import guessable_code
from engine.errors import BoothError
from engine.store.queries.ledger import Ledger
from engine.store.queries.records import BatchRecord
from engine.tally.entries import short_id
from engine.tally.standing import Standing
from engine.words import shorten

T = TypeVar("T")
Progress = Callable[[int, int], object]  # told how much is done, and of how much
Layout = Literal["wide", "tall"]  # the shape of a face's picture

BLEEDS_MM = {"3mm": 3.0, "1/8in": 3.175}
PAGES_AT_ONCE = 25  # Typst holds a whole document in memory, and caches the last ten


@dataclass(frozen=True)
class Pick:
    """Some sheets of one batch, by their places in it, from 0."""

    batch: BatchRecord
    sheets: Sequence[int]


@dataclass(frozen=True)
class Sheet:
    """Up to nine cards that are printed together, with the words of its footer."""

    heading: str  # the event and the batch
    title: str
    cards: dict[int, Card]  # by place, from 0. A void card's place is empty

    @property
    def game(self) -> str:
        return next(iter(self.cards.values())).game

    @property
    def batch(self) -> str:
        return next(iter(self.cards.values())).batch


def whole_batches(ledger: Ledger) -> list[Pick]:
    if not (batches := ledger.batches()):
        raise BoothError("This event has no cards yet. Import a list first: `cardbooth cards import FILE`.")
    return [Pick(batch, range(batch.sheets)) for batch in batches]


def sheets_of(ledger: Ledger, picks: Sequence[Pick] | None = None, *, with_codes: bool = True) -> list[Sheet]:
    """Return the picked sheets, or the whole event's, without their void cards. A sheet with none left is left out."""
    sheets = []
    for pick in picks or whole_batches(ledger):
        batch, wanted = pick.batch, set(pick.sheets)
        words = [ledger.name, f"Batch {short_id(batch.id)}", batch.label]
        heading = " · ".join(filter(None, words))
        # Read at once: a query left open for a whole print would stop the desk's journal from being folded in.
        held = list(ledger.cards_of(batch.id))
        if with_codes:
            _refuse_guessable_codes(batch, held)
        cards = [card for card, standing in held if card.sheet_index in wanted and not standing.void]
        for (_, name), nine in groupby(cards, lambda card: (card.sheet_index, card.sheet_name)):
            places = {card.position % CARDS_A_SHEET: card for card in nine}
            sheets.append(Sheet(heading, f"Sheet {name} of {batch.sheets}", places))
    if not sheets:
        raise BoothError("All of those cards are void, so there is nothing to print. A lead can restore them.")
    return sheets


def _refuse_guessable_codes(batch: BatchRecord, cards: Sequence[tuple[Card, Standing]]) -> None:
    own = [(card, standing) for card, standing in cards if card.own_code]
    can_score = any(not (standing.used or standing.void) for _, standing in own)
    if can_score and (example := guessable_code((card.code, card.design.name) for card, _ in own)):
        raise BoothError(
            f"{batch.title} has codes such as '{shorten(example)}', which players could guess, so it is not printed. "
            "If those are catalogue numbers, update the batch from its list, and Cardbooth makes the codes: "
            f"`cardbooth cards update FILE --batch {short_id(batch.id)} --column code=`. "
            "If the cards already carry them, print the other batches one at a time."
        )


def samples_of(ledger: Ledger, sheets: Sequence[Sheet]) -> list[Sheet]:
    """Return one card of each design on `sheets`, nine at a time. Games stay apart, because their backs differ."""
    wanted = {card.design_id for sheet in sheets for card in sheet.cards.values()}
    designs = list({card.design: card for card, _ in ledger.cards() if card.design_id in wanted}.values())
    coded = _pictures_with_codes(ledger, {card.design.art for card in designs} - {""})
    designs = [
        replace(card, design=card.design.model_copy(update={"art": ""})) if card.design.art in coded else card
        for card in designs
    ]
    pages = [
        nine for game in GAMES for nine in in_groups((card for card in designs if card.game == game), CARDS_A_SHEET)
    ]
    heading = f"{ledger.name} · One of each design, with no code"
    if coded:
        heading += " · Art that holds a QR code is left out"
    return [Sheet(heading, f"Samples {n} of {len(pages)}", dict(enumerate(nine))) for n, nine in enumerate(pages, 1)]


def _pictures_with_codes(ledger: Ledger, digests: set[str]) -> set[str]:
    """Samples may be sent to anybody, and a design's art may be a scan of a whole card."""
    if not digests:
        return set()
    from PIL import Image

    from kiosk.printing.visible_codes import shows_a_code
    from scanner.camera.deck import CodeDeck

    deck = CodeDeck(ledger.drawn_codes(), codes.LETTERS)
    pictures = ((digest, ledger.artwork(digest)) for digest in digests)
    return {digest for digest, data in pictures if data and shows_a_code(Image.open(io.BytesIO(data)), deck)}


def reporting(sheets: Sequence[T], progress: Progress | None) -> Iterator[T]:
    for done, sheet in enumerate(sheets, 1):
        yield sheet
        if progress:
            progress(done, len(sheets))


def in_groups(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while group := list(islice(rest, size)):
        yield group
