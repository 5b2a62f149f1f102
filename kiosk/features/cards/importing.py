"""A card list becomes one batch of cards, or several."""

import base64
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from engine import codes
from engine.cards import LONGEST_NAME
from engine.catalog.art import Picture
from engine.catalog.card_list import CardList, ListRefused
from engine.catalog.rows import MAX_PROBLEMS, ListRow, Problem
from engine.errors import BoothError
from engine.store.queries.holdings import Holdings
from engine.store.queries.records import BatchRecord
from engine.tally.entries import Artwork, Batch, BatchRow, short_id
from engine.words import clean_line, shorten
from kiosk.core.booth import Booth
from kiosk.core.fresh_codes import fresh_codes
from kiosk.features.cards.remembered import remember

GOLDEN_RATIO = (5**0.5 - 1) / 2


class AlreadyImported(BoothError):
    """A list's rows are those of a batch, or nearly, so importing it would make a second set of live cards."""

    def __init__(self, batch: BatchRecord, *, same: bool, alone: bool = True) -> None:
        self.batch, self.same = batch, same
        which = f" --batch {short_id(batch.id)}" if alone else ""  # a list of several batches names them itself
        update = f"`cardbooth cards update FILE{which}`"
        if same:
            cause = f"These rows were already imported, as batch {short_id(batch.id)}. Printing again needs no import."
        else:
            cause = f"This list is nearly that of batch {short_id(batch.id)}, so nothing was imported."
        super().__init__(f"{cause} To change that batch and keep its codes, use {update}. For more cards, add --again.")


def check_import(booth: Booth, cards: CardList, *, again: bool = False, label: str = "") -> None:
    check_label(label)
    if not again and (repeat := find_repeat(booth, cards, label)):
        raise repeat
    check_codes_are_free(booth, cards.rows)


def check_label(label: str) -> None:
    if len(clean_line(label)) > LONGEST_NAME:
        raise BoothError(f"Keep a batch's label to {LONGEST_NAME} characters.")


def check_codes_are_free(booth: Booth, rows: Iterable[ListRow]) -> None:
    taken = (
        Problem(row.number, "code", f"'{shorten(row.code)}' is already a card of this event")
        for row in rows
        if row.code and booth.ledger.card(row.code)
    )
    if problems := list(islice(taken, MAX_PROBLEMS)):
        raise ListRefused(problems)


def live_batches(booth: Booth, game: str | None = None) -> list[BatchRecord]:
    """The batches that were not discarded."""
    batches = [batch for batch in booth.ledger.batches() if game in (None, batch.game)]
    return [batch for batch in batches if not Holdings(booth.log, batch.id).discarded()]


def find_repeat(booth: Booth, cards: CardList, label: str = "") -> AlreadyImported | None:
    """Similar rows under another label are no repeat: they are the same designs, for another place."""
    batches = live_batches(booth, cards.card_set.game)
    parts = cards.by_batch(label)
    repeats = []
    for named, part in parts.items():
        alike = [batch for batch in batches if not named or batch.label.casefold() == named.casefold()]
        if same := [batch for batch in batches if batch.digest == part.digest]:
            repeats.append(AlreadyImported(next((batch for batch in same if batch in alike), same[0]), same=True))
        elif near := nearest_batch(booth, part, alike):
            return AlreadyImported(near, same=False, alone=len(parts) == 1)
    if repeats:
        return AlreadyImported(repeats[0].batch, same=len(repeats) == len(parts), alone=len(parts) == 1)
    if len(parts) > 1 and (near := nearest_batch(booth, cards, [batch for batch in batches if not batch.label])):
        return AlreadyImported(near, same=False)
    return None


def nearest_batch(booth: Booth, cards: CardList, batches: Sequence[BatchRecord]) -> BatchRecord | None:
    """The one that shares most of the list's rows, if that is over half of both. Of equals, the latest."""
    nearest, best = None, 0.5
    for batch in reversed(batches):
        holdings = Holdings(booth.log, batch.id)
        names = Counter(name.casefold() for name in holdings.names())
        own = {codes.key(code) for code, _ in holdings.own_codes()}
        # The same names with other codes are other cards.
        rows = [row for row in cards.rows if not (own and row.code)]
        shared = (names & Counter(row.design.name.casefold() for row in rows)).total()
        shared += sum(codes.key(row.code) in own for row in cards.rows if row.code)
        if shared > 1 and (share := shared / max(len(cards.rows), names.total())) > best:
            nearest, best = batch, share
    return nearest


def import_cards(booth: Booth, cards: CardList, *, again: bool = False, label: str = "") -> str:
    """Import a list that makes one batch, and return its id."""
    return import_batches(booth, cards, again=again, label=label)[0].id


def import_batches(booth: Booth, cards: CardList, *, again: bool = False, label: str = "") -> list[BatchRecord]:
    """All or nothing. `label` is for the rows that do not say where they go."""

    def prepare() -> list[Batch]:
        check_import(booth, cards, again=again, label=label)
        fresh = fresh_codes(booth)
        return [new_batch(part, named, fresh) for named, part in cards.by_batch(label).items() if part.cards]

    # Making the codes is the slow part, so it is done before a desk has to wait for the lock.
    before, batches = booth.ledger.batches(), prepare()
    with booth.log.writing():
        if booth.ledger.batches() != before:
            batches = prepare()
        for picture in cards.pictures.values():
            keep_picture(booth, picture)
        made = [booth.record(batch).id for batch in batches]
        for each in made:
            remember(booth, each, cards.settings)
        return [batch for batch in booth.ledger.batches() if batch.id in made]


def new_batch(cards: CardList, label: str, fresh: Iterator[str]) -> Batch:
    places = places_on_sheets(cards, [row.copies for row in cards.rows])
    rows = tuple(
        BatchRow(
            design=row.as_listed(),
            codes=(row.code,) if row.code else tuple(islice(fresh, row.copies)),
            own_code=row.code is not None,
            places=its_places,
        )
        for row, its_places in zip(cards.rows, places, strict=True)
    )
    return Batch(game=cards.card_set.game, label=label, digest=cards.digest, rows=rows)


def places_on_sheets(cards: CardList, copies: Sequence[int]) -> list[tuple[int, ...]]:
    """Where the copies of each design lie. Cards that score are mixed, so that any sheet is a fair handful.

    A deck that is only played with stays in order, and so do cards that exist already, with codes of their own.
    """
    if any(row.code or row.design.worth is None for row in cards.rows):
        return [()] * len(copies)
    # A design's copies are spaced evenly through the batch. Steps of the golden ratio set each design's offset far
    # from its neighbours', so that a list sorted by team or by value is mixed too.
    offsets = [design * GOLDEN_RATIO % 1 for design in range(len(copies))]
    along = [(copy + offset) / count for count, offset in zip(copies, offsets, strict=True) for copy in range(count)]
    places = [0] * len(along)
    for place, card in enumerate(sorted(range(len(along)), key=along.__getitem__)):
        places[card] = place
    rest = iter(places)
    return [tuple(islice(rest, count)) for count in copies]


def keep_picture(booth: Booth, picture: Picture) -> None:
    if booth.ledger.artwork(picture.digest) is None:
        booth.record(Artwork(digest=picture.digest, base64=base64.b64encode(picture.data).decode()))
