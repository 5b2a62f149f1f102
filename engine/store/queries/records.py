"""From the database's rows to the engine's types."""

import json
from functools import lru_cache
from sqlite3 import Row
from typing import NamedTuple

from engine.card_sets import card_set
from engine.cards import CARDS_A_SHEET, Card, Design, Team
from engine.codes import LETTERS
from engine.tally.entries import short_id
from engine.tally.standing import ExtraRecord, Standing, VisitRecord


class BatchRecord(NamedTuple):
    """A batch as it stands after any revision."""

    id: str
    game: str
    label: str
    digest: str
    cards: int  # void ones too
    places: int  # on its sheets. There are gaps where a revision begins a new sheet

    @property
    def title(self) -> str:
        """What reports call it."""
        return self.label or f"Batch {short_id(self.id)}"

    @property
    def sheets(self) -> int:
        return -(-self.places // CARDS_A_SHEET)


class DesignRecord(NamedTuple):
    """All the rows that say the same: a list with its own codes has a row for each card."""

    ids: tuple[str, ...]
    name: str
    points: int | None
    cards: int
    batches: tuple[BatchRecord, ...]

    @property
    def short_id(self) -> str:
        batch, _, row = self.ids[0].partition(":")
        return f"{short_id(batch)}:{row}"


def sheet_mark(revision: str | None, nth: int) -> str:
    """Three letters for a revision's `nth` sheet, since laptops that are apart give their new sheets one number."""
    digits = f"{(int(revision[:3], 16) + nth) % 16**3:03x}" if revision else ""
    return "".join(LETTERS[int(digit, 16)] for digit in digits)


def card(row: Row) -> Card:
    if design(row["game"], row["json"], None, None).worth != row["listed_points"]:
        raise ValueError("the two copies of a design's value differ")
    amended = design(row["game"], row["json"], row["name"], row["points"])
    place = row["batch"], row["position"], bool(row["own_code"]), row["serial"]
    mark = sheet_mark(row["revision"], row["sheet"] - row["first_sheet"])
    return Card(row["code"], row["game"], amended, row["design"], *place, row["sheet"], mark)


def standing(row: Row | None) -> Standing:
    if row is None:
        return Standing()
    return Standing(row["owner"], *(bool(row[name]) for name in ("void", "flagged", "conflict", "ever_counted")))


def visit(row: Row) -> VisitRecord:
    return VisitRecord(row["id"], Team(row["team"]), row["wall"], row["laptop"], row["station"], bool(row["undone"]))


def extra(row: Row) -> ExtraRecord:
    facts = {name: row[name] for name in ("id", "source", "points", "cards", "reason", "wall", "station")}
    return ExtraRecord(**facts, team=Team(row["team"]), undone=bool(row["undone"]))


@lru_cache(maxsize=1024)
def design(game: str, stored: str, name: str | None, points: int | None) -> Design:
    """Return a stored design, with the name and points that a lead gave it, if any."""
    amended = {field: value for field, value in (("name", name), ("points", points)) if value is not None}
    validated: Design = card_set(game).designs.validate_python(json.loads(stored) | amended)
    return validated
