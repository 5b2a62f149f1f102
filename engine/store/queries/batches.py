"""The cards that were printed: batches, sheets and designs."""

import json
from collections.abc import Sequence

from engine import codes
from engine.cards import CARDS_A_SHEET, Card
from engine.store.log import Log
from engine.store.queries import records
from engine.store.queries.ledger import Ledger
from engine.store.queries.records import DesignRecord


class Batches:
    """This answers what each batch holds, by sheet and by design."""

    def __init__(self, log: Log) -> None:
        self._db = log.db
        self._ledger = Ledger(log)

    def codes_on(self, batch: str, sheets: range) -> list[str]:
        """What is printed there, whether or not an earlier batch has the same code."""
        query = (
            "SELECT code, position FROM cards WHERE batch = :batch AND position >= :start AND position < :stop"
            " UNION SELECT code, twins.position FROM twins JOIN cards USING (key)"
            " WHERE twins.batch = :batch AND twins.position >= :start AND twins.position < :stop ORDER BY 2"
        )
        start, stop = ((sheet - 1) * CARDS_A_SHEET for sheet in (sheets.start, sheets.stop))
        return self._db.column(query, {"batch": batch, "start": start, "stop": stop})

    def sample(self, design: DesignRecord) -> Card | None:
        row = self._db.row("SELECT * FROM cards_now WHERE design = ? LIMIT 1", [design.ids[0]])
        return records.card(row) if row else None

    def taken(self, card_codes: Sequence[str]) -> set[str]:
        """Those of the codes that a card has already."""
        query = "SELECT wanted.key FROM json_each(?) AS wanted CROSS JOIN cards ON cards.key = wanted.value"
        keys = json.dumps([codes.key(code) for code in card_codes])
        return {card_codes[index] for index in self._db.column(query, [keys])}

    def designs(self) -> list[DesignRecord]:
        """By name."""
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
