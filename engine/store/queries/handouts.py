"""Where each sheet was handed out, and what came back from it."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine import codes
from engine.cards import CARDS_A_SHEET
from engine.store.log import Log
from engine.words import clean_line

WENT = "LEFT JOIN rulings AS went ON went.target = cards.key AND went.topic = 'place'"
# The fields of `Yield`. A flagged card has been to a desk too, and is no longer out there.
YIELD = """
count(*), total(owner IS NOT NULL), total(owner IS NOT NULL OR flagged),
total(void AND owner IS NULL AND NOT flagged), total(standings.points)
"""
SHEETS = f"""
SELECT batch, position / {CARDS_A_SHEET}, coalesce(went.value, ''), {YIELD}
FROM cards JOIN batches ON batches.id = batch LEFT JOIN standings USING (key) {WENT}
GROUP BY 1, 2, 3 ORDER BY batches.rank, 2, 3
"""


class Yield(NamedTuple):
    """What became of some cards."""

    cards: int = 0
    counted: int = 0
    back: int = 0  # counted or flagged
    void: int = 0  # and not back
    points: int = 0

    @property
    def in_play(self) -> int:
        """The cards that came back, or still could."""
        return self.cards - self.void

    @property
    def share(self) -> float:
        return self.back / self.in_play if self.in_play else 0.0

    @property
    def mostly_void(self) -> bool:
        """Then `share` misleads: the few cards that came back from a lost envelope would look like all of it."""
        return 2 * self.void > self.cards


def total(yields: Iterable[Yield]) -> Yield:
    return Yield(*map(sum, zip(*yields, strict=True)))


class PlacedSheet(NamedTuple):
    batch: str
    sheet_index: int
    place: str  # blank if it has no hand-out
    outcome: Yield


class PlaceRecord(NamedTuple):
    """A place, with every sheet that went there."""

    name: str
    sheets: Sequence[PlacedSheet]

    @property
    def outcome(self) -> Yield:
        return total(sheet.outcome for sheet in self.sheets)


def place_key(name: str) -> str:
    """Names that differ only in case or spacing are one place."""
    return clean_line(name).casefold()


class HandOuts:
    """Answers by card, by sheet and by place."""

    def __init__(self, log: Log) -> None:
        self._db = log.db

    def sheets(self) -> list[PlacedSheet]:
        """Every sheet of the event, in the order of printing."""
        return [PlacedSheet(row[0], row[1], row[2], Yield(*map(int, row[3:]))) for row in self._db.rows(SHEETS)]

    def places(self) -> list[PlaceRecord]:
        """In the order of their first sheets."""
        found: dict[str, list[PlacedSheet]] = defaultdict(list)
        for sheet in self.sheets():
            if sheet.place:
                found[place_key(sheet.place)].append(sheet)
        return [PlaceRecord(sheets[0].place, sheets) for sheets in found.values()]

    def place_of(self, code: str) -> str:
        return self.places_of([code])[code]

    def places_of(self, card_codes: Sequence[str]) -> dict[str, str]:
        """Blank for a card that has no hand-out."""
        rows = self._db.rows(
            "SELECT wanted.key, coalesce(rulings.value, '') FROM json_each(?) AS wanted"
            " LEFT JOIN rulings ON target = wanted.value AND topic = 'place'",
            [json.dumps([codes.key(code) for code in card_codes])],
        )
        return {card_codes[index]: place for index, place in rows}

    def codes_at(self, place: PlaceRecord) -> list[str]:
        there = "went.value IN (SELECT value FROM json_each(?))"
        query = f"SELECT code FROM cards {WENT} WHERE {there} ORDER BY batch, position"
        return self._db.column(query, [json.dumps(sorted({sheet.place for sheet in place.sheets}))])
