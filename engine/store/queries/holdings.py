"""What a batch holds now, to set beside a revised list."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.cards import CARDS_A_SHEET, Team
from engine.store.log import Log

DESIGNS = """
SELECT id, json, listed, renamed.value AS name, revalued.value AS points FROM designs
LEFT JOIN rulings AS renamed ON renamed.target = id AND renamed.topic = 'name'
LEFT JOIN rulings AS revalued ON revalued.target = id AND revalued.topic = 'points'
WHERE batch = ?
"""
CARDS = """
SELECT design, code, position, sheet, own_code, team, flagged IS 1, void IS 1,
       void IS 1 AND EXISTS (SELECT 1 FROM rulings WHERE target = key AND topic = 'dropped')
FROM cards_now LEFT JOIN standings USING (key) WHERE batch = ? ORDER BY serial
"""


class HeldCard(NamedTuple):
    """A card of a batch, and as much of its standing as an update needs."""

    code: str
    position: int
    sheet: int
    own_code: bool
    scores_for: Team | None
    flagged: bool
    void: bool
    dropped: bool  # it is void because a revision left it out, and not by a lead's ruling

    @property
    def sheet_index(self) -> int:
        return self.position // CARDS_A_SHEET

    @property
    def used(self) -> bool:
        return self.scores_for is not None or self.flagged


@dataclass(frozen=True, eq=False)
class HeldDesign:
    """A design of a batch, with its cards in the order of the list."""

    id: str
    as_listed: dict[str, Any]
    now: dict[str, Any]  # with a lead's corrections
    listed: bool  # False once its row has left the list
    cards: list[HeldCard]

    @property
    def copies(self) -> list[HeldCard]:
        """The cards that stand for the list's copies. One that a lead voided still does, so no update replaces it."""
        return [card for card in self.cards if card.used or not card.dropped]

    def cards_in_play(self) -> list[HeldCard]:
        """The cards that are still to be handed in."""
        return [card for card in self.cards if not (card.used or card.void)]


class Holdings:
    """Answers what one batch holds."""

    def __init__(self, log: Log, batch: str) -> None:
        self._db = log.db
        self._batch = batch

    def designs(self) -> list[HeldDesign]:
        """The designs in the order of the list, and then those with no card."""
        cards: dict[str, list[HeldCard]] = {}
        for design, code, position, sheet, own, team, *rulings in self._db.rows(CARDS, [self._batch]):
            card = HeldCard(code, position, sheet, bool(own), Team(team) if team else None, *map(bool, rulings))
            cards.setdefault(design, []).append(card)
        found = []
        for row in self._db.rows(DESIGNS, [self._batch]):
            as_listed = json.loads(row["json"])
            now = as_listed | {field: row[field] for field in ("name", "points") if row[field] is not None}
            found.append(HeldDesign(row["id"], as_listed, now, bool(row["listed"]), cards.get(row["id"], [])))
        order = {design: number for number, design in enumerate(cards)}
        return sorted(found, key=lambda design: order.get(design.id, len(order)))

    def names(self) -> list[str]:
        """The names of the batch's designs, as its list has them."""
        query = "SELECT json_extract(json, '$.name') FROM designs WHERE batch = ? AND listed"
        return self._db.column(query, [self._batch])

    def own_codes(self) -> list[tuple[str, str]]:
        """The (code, name) of each card that came with a code, and is not void."""
        query = (
            "SELECT code, json_extract(json, '$.name') FROM cards JOIN designs ON designs.id = design"
            " LEFT JOIN standings USING (key) WHERE cards.batch = ? AND own_code AND void IS NOT 1"
        )
        return [(code, name) for code, name in self._db.rows(query, [self._batch])]

    def void_cards(self) -> int:
        query = "SELECT count(*) FROM cards JOIN standings USING (key) WHERE batch = ? AND void"
        return int(self._db.value(query, [self._batch]))

    def discarded(self) -> bool:
        """Whether it has no card but void ones."""
        query = "SELECT 1 FROM cards LEFT JOIN standings USING (key) WHERE batch = ? AND void IS NOT 1 LIMIT 1"
        return self._db.value(query, [self._batch]) is None
