"""A card list becomes a batch of cards."""

import base64
from collections.abc import Iterator
from itertools import islice

from engine import codes
from engine.catalog.art import Picture
from engine.catalog.card_list import MAX_PROBLEMS, CardList, ListRefused, Problem
from engine.errors import BoothError
from engine.store.queries.records import BatchRecord
from engine.tally.entries import Artwork, Batch, BatchRow, short_id
from engine.words import shorten
from kiosk.core.booth import LONGEST_NAME, Booth


class AlreadyImported(BoothError):
    def __init__(self, batch: BatchRecord) -> None:
        self.batch = batch
        super().__init__(
            f"These rows were already imported, as batch {short_id(batch.id)}. "
            "Printing again needs no import. For more cards of the same designs, add --again."
        )


def check_import(booth: Booth, cards: CardList, *, again: bool = False) -> None:
    digest = cards.digest
    for batch in booth.ledger.batches():
        if batch.digest == digest and not again:
            raise AlreadyImported(batch)
    taken = (
        Problem(row.number, "code", f"'{shorten(row.code)}' is already a card of this event")
        for row in cards.rows
        if row.code and booth.ledger.card(row.code)
    )
    if problems := list(islice(taken, MAX_PROBLEMS)):
        raise ListRefused(problems)


def import_cards(booth: Booth, cards: CardList, *, again: bool = False, label: str = "") -> str:
    """All or nothing. Returns the batch's id."""
    if len(label) > LONGEST_NAME:
        raise BoothError(f"Keep a batch's label to {LONGEST_NAME} characters.")
    check_import(booth, cards, again=again)
    # Making the codes is the slow part, so it is done before a desk has to wait for the lock.
    batches, rows = booth.ledger.batches(), _with_codes(booth, cards)
    with booth.log.writing():
        if booth.ledger.batches() != batches:
            check_import(booth, cards, again=again)
            rows = _with_codes(booth, cards)
        for picture in cards.pictures.values():
            keep_picture(booth, picture)
        return booth.record(Batch(game=cards.card_set.game, label=label, digest=cards.digest, rows=rows)).id


def _with_codes(booth: Booth, cards: CardList) -> tuple[BatchRow, ...]:
    fresh = _fresh_codes(booth)
    return tuple(
        BatchRow(
            design=row.design.model_dump(mode="json"),
            codes=(row.code,) if row.code else tuple(next(fresh) for _ in range(row.copies)),
            own_code=row.code is not None,
        )
        for row in cards.rows
    )


def keep_picture(booth: Booth, picture: Picture) -> None:
    if booth.ledger.artwork(picture.digest) is None:
        booth.record(Artwork(digest=picture.digest, base64=base64.b64encode(picture.data).decode()))


def _fresh_codes(booth: Booth) -> Iterator[str]:
    # Among a million 44-bit codes, a repeat is no longer rare enough to ignore.
    made: set[str] = set()
    while True:
        code = codes.new_code()
        if code not in made and booth.ledger.card(code) is None:
            made.add(code)
            yield code
