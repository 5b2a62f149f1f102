"""Sharing a batch's sheets among a list of places."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from engine.cards import CARDS_A_SHEET
from engine.errors import BoothError
from engine.store.queries.handouts import HandOuts, PlacedSheet, place_key
from engine.store.queries.records import BatchRecord
from engine.words import plural
from kiosk.core.booth import Booth
from kiosk.features.handouts.handing_out import hand_out
from kiosk.features.handouts.place_list import Wish
from kiosk.features.handouts.sheet_words import SheetId


class Portion(NamedTuple):
    """What one place of the list gets."""

    wish: Wish
    sheets: list[SheetId]  # the new ones
    cards: int  # with those that it had from this batch already


class Sharing(NamedTuple):
    portions: list[Portion]
    sheets_left: int

    @property
    def sheets(self) -> int:
        return sum(len(portion.sheets) for portion in self.portions)

    @property
    def summary(self) -> str:
        places = sum(bool(portion.sheets) for portion in self.portions)
        given = f"{plural(self.sheets, 'sheet')} for {plural(places, 'place')}" if places else "No place needs more"
        return f"{given}, with {plural(self.sheets_left, 'sheet')} left over."


def plan_sharing(booth: Booth, batch: BatchRecord, wishes: Sequence[Wish]) -> Sharing:
    """Each place gets the next whole sheets. An amount is the place's total, so a list can be run again."""
    sheets = [sheet for sheet in HandOuts(booth.log).sheets() if sheet.batch == batch.id]
    held: Counter[str] = Counter()
    for sheet in sheets:
        held[place_key(sheet.place)] += sheet.outcome.in_play
    # A sheet that a card came back from has left the box, whether or not anybody said so.
    gone = {sheet.sheet_index for sheet in sheets if sheet.place or sheet.outcome.back}
    free = [sheet for sheet in sheets if sheet.sheet_index not in gone and sheet.outcome.in_play]
    asked = sum(wish.cards - held[place_key(wish.place)] for wish in wishes)
    spare = sum(sheet.outcome.in_play for sheet in free)
    # Amounts are rounded up. If that takes too many sheets, those nearest to a smaller number are rounded down.
    for shortfall in range(CARDS_A_SHEET if asked <= spare else 0):
        if sharing := _deal(free, wishes, held, shortfall):
            return sharing
    needed = sum(max(0, wish.cards - held[place_key(wish.place)]) for wish in wishes)
    raise BoothError(
        f"The list needs {plural(needed, 'more card')} in whole sheets, and {batch.title} has {spare:,} left, on "
        f"{plural(len(free), 'sheet')}. Lower the amounts, or add cards to the batch."
    )


def _deal(free: Sequence[PlacedSheet], wishes: Sequence[Wish], held: Counter[str], shortfall: int) -> Sharing | None:
    pile, portions = list(reversed(free)), []
    for wish in wishes:
        cards, given = held[place_key(wish.place)], []
        while cards < wish.cards - shortfall or (wish.cards and not cards):
            if not pile:
                return None
            sheet = pile.pop()
            given.append(SheetId(sheet.batch, sheet.sheet_index))
            cards += sheet.outcome.in_play
        portions.append(Portion(wish, given, cards))
    return Sharing(portions, len(pile))


def share_out(booth: Booth, batch: BatchRecord, wishes: Sequence[Wish], agreed: Sharing | None = None) -> Sharing:
    """All or nothing. It is refused if it is no longer what was `agreed`."""
    with booth.log.writing():
        sharing = plan_sharing(booth, batch, wishes)
        if agreed not in (None, sharing):
            raise BoothError("New entries changed which sheets are free, so nothing was done. Open the list again.")
        for portion in sharing.portions:
            hand_out(booth, portion.wish.place, portion.sheets)
    return sharing
