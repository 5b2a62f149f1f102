"""Recording where sheets go. Nothing is written when nothing would change."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.cards import LONGEST_NAME, Card
from engine.errors import BoothError
from engine.store.queries.batches import Batches
from engine.store.queries.handouts import HandOuts, PlaceRecord, place_key
from engine.store.queries.records import BatchRecord
from engine.tally.entries import HandOut
from engine.teams import TEAMS_GAME
from engine.words import clean_line, shorten
from kiosk.core import lookup
from kiosk.core.booth import Booth
from kiosk.features.handouts.sheet_words import SheetId, SheetNames
from kiosk.features.lead.proposals import may_have_other_laptops

MOST_NAMED = 3  # places, in a refusal


class AlreadyPlaced(BoothError):
    """Some of the sheets went to another place, so somebody must say whether they move."""


class Handed(NamedTuple):
    """The sheets that a change reached, and how many cards they hold."""

    sheets: list[SheetId]
    cards: int


def checked_place(name: str) -> str:
    if not 0 < len(place := clean_line(name)) <= LONGEST_NAME:
        raise BoothError(f"Give the place a name of 1 to {LONGEST_NAME} characters.")
    return place


def batches_to_offer(booth: Booth) -> list[BatchRecord]:
    """Those whose cards score, or else whatever there is."""
    batches = booth.ledger.batches()
    if not batches:
        raise BoothError("This event has no cards yet. Import a list first.")
    return [batch for batch in batches if batch.game == TEAMS_GAME] or batches


def batch_meant(booth: Booth, text: str | None) -> BatchRecord:
    if text is not None:
        return lookup.find_batch(booth, text, from_paper=True)
    first, *others = batches_to_offer(booth)
    if others:
        raise BoothError("This event has several batches. Name one with --batch. `cardbooth batches` lists them.")
    return first


def sheets_in_range(booth: Booth, batch: BatchRecord, text: str) -> list[SheetId]:
    indexes = lookup.find_sheets(booth, batch, text, need_letters=may_have_other_laptops(booth))
    return [SheetId(batch.id, index) for index in indexes]


def sheet_of(card: Card) -> SheetId:
    return SheetId(card.batch, card.sheet_index)


def sheets_at(place: PlaceRecord) -> list[SheetId]:
    return [SheetId(sheet.batch, sheet.sheet_index) for sheet in place.sheets]


def hand_out(booth: Booth, name: str, sheets: Iterable[SheetId], *, move: bool = False) -> Handed:
    """Raises `AlreadyPlaced` if any of them went elsewhere, unless they are to `move`."""
    place = checked_place(name)
    with booth.log.writing():
        due = {
            sheet: cards
            for sheet, cards in _whereabouts(booth, sheets).items()
            if any(place_key(now) != place_key(place) for now in cards.values())
        }
        if not move:
            _refuse_placed(booth, due, place)
        return _record(booth, place, due)


def take_back(booth: Booth, name: str, sheets: Iterable[SheetId] | None = None) -> Handed:
    """Forget that these sheets, or all of the place's, went there. It voids and restores nothing."""
    with booth.log.writing():
        place = lookup.find_place(booth, name)
        there = sheets_at(place)
        wanted = there if sheets is None else list(sheets)
        if strangers := set(wanted).difference(there):
            raise BoothError(f"{place.name} was not given {SheetNames(booth).words(strangers)}.")
        return _record(booth, "", _whereabouts(booth, wanted))


Whereabouts = dict[SheetId, dict[str, str]]  # each code on a sheet, with its place


def _whereabouts(booth: Booth, sheets: Iterable[SheetId]) -> Whereabouts:
    printed, hand_outs = Batches(booth.log), HandOuts(booth.log)
    return {
        sheet: hand_outs.places_of(printed.codes_on(sheet.batch, range(sheet.sheet_index, sheet.sheet_index + 1)))
        for sheet in sheets
    }


def _refuse_placed(booth: Booth, due: Whereabouts, place: str) -> None:
    elsewhere: dict[str, set[SheetId]] = {}
    for sheet, cards in due.items():
        for now in cards.values():
            if now and place_key(now) != place_key(place):
                elsewhere.setdefault(now, set()).add(sheet)
    if elsewhere:
        names = SheetNames(booth)
        said = [f"{shorten(other)} already has {names.words(sheets)}." for other, sheets in elsewhere.items()]
        more = ["Other places have more of them."] if len(said) > MOST_NAMED else []
        raise AlreadyPlaced(" ".join(said[:MOST_NAMED] + more))


def _record(booth: Booth, place: str, due: Whereabouts) -> Handed:
    card_codes = tuple(dict.fromkeys(code for cards in due.values() for code in cards))
    if card_codes:
        booth.record(HandOut(place=place, codes=card_codes))
    return Handed(list(due), len(card_codes))
