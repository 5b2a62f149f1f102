"""From the database's rows to the engine's types."""

import json
from dataclasses import dataclass
from functools import lru_cache
from sqlite3 import Row

from engine.card_sets import card_set
from engine.cards import CARDS_A_SHEET, Card, Design, Team
from engine.tally.standing import Standing, VisitRecord


@dataclass(frozen=True)
class BatchRecord:
    id: str
    game: str
    label: str
    digest: str
    cards: int

    @property
    def sheets(self) -> int:
        return -(-self.cards // CARDS_A_SHEET)


def card(row: Row) -> Card:
    design = _design(row["game"], row["json"], row["name"], row["points"])
    return Card(row["code"], row["game"], design, row["design"], row["batch"], row["position"], bool(row["own_code"]))


def standing(row: Row | None) -> Standing:
    if row is None:
        return Standing()
    return Standing(row["owner"], *(bool(row[name]) for name in ("void", "flagged", "conflict", "ever_counted")))


def visit(row: Row) -> VisitRecord:
    return VisitRecord(row["id"], Team(row["team"]), row["wall"], row["laptop"], row["station"], bool(row["undone"]))


@lru_cache(maxsize=1024)
def _design(game: str, stored: str, name: str | None, points: int | None) -> Design:
    amended = {field: value for field, value in (("name", name), ("points", points)) if value is not None}
    design: Design = card_set(game).designs.validate_python(json.loads(stored) | amended)
    return design
