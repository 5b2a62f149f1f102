"""The cards that were printed: batches, sheets and designs."""

import json
from collections.abc import Sequence
from sqlite3 import Row
from typing import NamedTuple

from engine import codes
from engine.cards import CARDS_A_SHEET, Card, sheet_name
from engine.store.log import Log
from engine.store.queries import records
from engine.store.queries.ledger import Ledger
from engine.store.queries.records import DesignRecord

PARTS = """
SELECT parts.*, laptop, station,
       EXISTS (SELECT 1 FROM entries AS twin WHERE twin.laptop = entries.laptop AND format = 2
               GROUP BY number HAVING count(*) > 1) AS cloned
FROM parts JOIN entries USING (id) WHERE batch = ? AND cards ORDER BY start
"""


class SheetRecord(NamedTuple):
    """One sheet of a batch."""

    place: int  # among its batch's sheets, from 0
    name: str
    mark: str
    numbers: frozenset[int]  # each that its footer may have been printed with
    station: str  # where its cards were made
    part: str  # the id of the import or the update that added it


class Batches:
    """What each batch holds, by sheet and by design."""

    def __init__(self, log: Log) -> None:
        self._db = log.db
        self._ledger = Ledger(log)

    def sheets(self, batch: str) -> list[SheetRecord]:
        found: list[SheetRecord] = []
        unfixed: list[Row] = []
        for part in self._db.rows(PARTS, [batch]):
            firsts = {part["sheet"]} if part["fixed"] else _possible_first_sheets(part, unfixed)
            if not part["fixed"]:
                unfixed.append(part)
            revision = None if part["id"] == batch else part["id"]
            for n in range(_sheets_in(part)):
                place, mark = part["start"] // CARDS_A_SHEET + n, records.sheet_mark(revision, n)
                numbers = frozenset(first + n for first in firsts)
                name = sheet_name(part["sheet"] + n, mark)
                found.append(SheetRecord(place, name, mark, numbers, part["station"], part["id"]))
        return found

    def codes_on(self, batch: str, places: range) -> list[str]:
        """What is printed on the sheets in those places, whether or not an earlier batch has the same code."""
        query = (
            "SELECT code, position FROM cards WHERE batch = :batch AND position >= :start AND position < :stop"
            " UNION SELECT code, twins.position FROM twins JOIN cards USING (key)"
            " WHERE twins.batch = :batch AND twins.position >= :start AND twins.position < :stop ORDER BY 2"
        )
        start, stop = places.start * CARDS_A_SHEET, places.stop * CARDS_A_SHEET
        return self._db.column(query, {"batch": batch, "start": start, "stop": stop})

    def labels_ever(self) -> list[tuple[str, str]]:
        """(batch, label) for every label that may be on paper."""
        rows = self._db.rows(
            "SELECT id, label FROM batches UNION SELECT batch, json_extract(json, '$.deed.label')"
            " FROM parts JOIN entries USING (id) WHERE id != batch"
        )
        return [(batch, label) for batch, label in rows if label]

    def sample(self, design: DesignRecord) -> Card | None:
        row = self._db.row("SELECT * FROM cards_now WHERE design = ? LIMIT 1", [design.ids[0]])
        return records.card(row) if row else None

    def taken(self, card_codes: Sequence[str]) -> set[str]:
        """Return the codes that a card or a pass has already."""
        query = (
            "SELECT wanted.key FROM json_each(?) AS wanted WHERE EXISTS (SELECT 1 FROM cards WHERE key = wanted.value)"
            " OR EXISTS (SELECT 1 FROM passes WHERE key = wanted.value)"
        )
        keys = json.dumps([codes.key(code) for code in card_codes])
        return {card_codes[index] for index in self._db.column(query, [keys])}

    def designs(self) -> list[DesignRecord]:
        """The designs, in order of name."""
        batches = {batch.id: batch for batch in self._ledger.batches()}
        rows = self._db.rows(
            "SELECT group_concat(id, ' '), coalesce(renamed.value, json_extract(json, '$.name')) AS name,"
            " iif(points IS NULL, NULL, coalesce(revalued.value, points)) AS worth,"
            " sum((SELECT count(*) FROM cards WHERE design = designs.id)) AS copies FROM designs"
            " LEFT JOIN rulings AS renamed ON renamed.target = id AND renamed.topic = 'name'"
            " LEFT JOIN rulings AS revalued ON revalued.target = id AND revalued.topic = 'points'"
            " WHERE batch IN (SELECT id FROM batches)"  # a revision may arrive before its batch
            " GROUP BY name, worth, json_remove(json, '$.name', '$.points') HAVING copies"
        )
        found = []
        for joined, name, points, cards in rows:
            ids = tuple(sorted(joined.split()))
            within = tuple(batches[batch] for batch in dict.fromkeys(each.partition(":")[0] for each in ids))
            found.append(DesignRecord(ids, name, points, cards, within))
        return sorted(found, key=lambda design: design.name.casefold())


def _sheets_in(part: Row) -> int:
    return -(-int(part["cards"]) // CARDS_A_SHEET)


def _possible_first_sheets(part: Row, earlier: Sequence[Row]) -> set[int]:
    """Format 2 numbered a revision's sheets after the earlier ones that the laptop had, and kept no record of which."""
    firsts = {1}
    for other in earlier:
        surely_known = other["id"] == other["batch"] or (other["laptop"] == part["laptop"] and not part["cloned"])
        firsts = {first + _sheets_in(other) for first in firsts} | (set() if surely_known else firsts)
    return firsts
