"""Files a batch and its revisions in the derived tables, in whatever order they arrive.

The batch and each revision are a *part*. A part's cards begin a new sheet, after the parts that rank before it, so no
sheet that was printed ever gains a card. Where two entries give one design, the later holds; where two give one code,
the earlier does.
"""

import json
from collections.abc import Iterator, Sequence
from typing import Literal

from engine import codes
from engine.cards import CARDS_A_SHEET
from engine.store.database import Database
from engine.tally.entries import Batch, BatchRow, Entry, Revision

_DESIGN = """
INSERT INTO designs VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
(batch, json, points, rank, listed) = (excluded.batch, excluded.json, excluded.points, excluded.rank, excluded.listed)
WHERE excluded.rank > rank
"""
_OTHER_LISTING = """
SELECT key, coalesce(revision, batch) AS part, design, batch, position, own_code FROM cards WHERE key = ? AND part != ?
"""
_TAKE_OVER = """
UPDATE cards SET (code, design, batch, position, own_code, serial, revision) = (?, ?, ?, ?, ?, ?, ?)
WHERE ? < (SELECT rank FROM parts WHERE id = coalesce(cards.revision, cards.batch)) AND key = ?
"""


def file_batch(db: Database, entry: Entry, batch: Batch) -> None:
    db.run("INSERT INTO batches VALUES (?, ?, ?, ?, ?)", [entry.id, entry.rank, batch.game, batch.label, batch.digest])
    _file_part(db, entry, entry.id, [(f"{entry.id}:{number}", row, True) for number, row in enumerate(batch.rows)])


def file_revision(db: Database, entry: Entry, revision: Revision) -> list[str]:
    """File a revision's designs and cards. Return the keys of the cards whose standing may have changed."""
    _file_part(db, entry, revision.batch, [(row.id, row, row.listed) for row in revision.rows])
    return db.column(
        "SELECT cards.key FROM json_each(?) CROSS JOIN cards ON design = value"
        " JOIN standings ON standings.key = cards.key",
        [json.dumps([row.id for row in revision.rows])],
    )


def _file_part(db: Database, entry: Entry, batch: str, rows: Sequence[tuple[str, BatchRow, bool]]) -> None:
    size = sum(len(row.codes) for _, row, _ in rows)
    sheet = entry.payload.first_sheet if isinstance(entry.payload, Revision) else None
    db.run(
        "INSERT INTO parts VALUES (?, ?, ?, ?, 0, ?, ?)", [entry.id, batch, entry.rank, size, sheet or 1, bool(sheet)]
    )
    _line_up_parts(db, batch)
    start = db.value("SELECT start FROM parts WHERE id = ?", [entry.id])
    rank, revision = entry.rank, None if entry.id == batch else entry.id

    def cards() -> Iterator[tuple[str, str, str, str, int, bool, int, str | None]]:
        serial = 0
        for design, row, _ in rows:
            for copy, code in enumerate(row.codes):
                place = row.places[copy] if row.places else serial
                yield codes.key(code), code, design, batch, start + place, row.own_code, start + serial, revision
                serial += 1

    designs = (
        (design, batch, json.dumps(row.design), row.design.get("points"), rank, listed)
        for design, row, listed in rows
        if row.design
    )
    db.run_many(_DESIGN, designs)
    if db.run_many("INSERT OR IGNORE INTO cards VALUES (?, ?, ?, ?, ?, ?, ?, ?)", cards()) == size:
        return
    # The same code imported on two laptops is one card, of the earlier part.
    for card in cards():
        key, _, design, _, position, own_code, _, _ = card
        if other := db.row(_OTHER_LISTING, [key, entry.id]):
            listings = [tuple(other), (key, entry.id, design, batch, position, own_code)]
            db.run_many("INSERT OR IGNORE INTO twins VALUES (?, ?, ?, ?, ?, ?)", listings)
            db.run(_TAKE_OVER, [*card[1:], rank, key])


def _line_up_parts(db: Database, batch: str) -> None:
    """Only a part that arrives late moves another: two laptops revised the batch apart.

    Parts with no fixed number are numbered as format 2 did it, among themselves.
    """
    start, sheet = 0, 1
    for part in list(db.rows("SELECT * FROM parts WHERE batch = ? ORDER BY id != batch, rank", [batch])):
        sheets = -(-part["cards"] // CARDS_A_SHEET)
        if not part["fixed"]:
            db.run("UPDATE parts SET sheet = ? WHERE id = ?", [sheet, part["id"]])
            sheet += sheets
        if shift := start - part["start"]:
            db.run("UPDATE parts SET start = ? WHERE id = ?", [start, part["id"]])
            db.run(
                "UPDATE cards SET position = position + ?, serial = serial + ? WHERE batch = ? AND revision = ?",
                [shift, shift, batch, part["id"]],
            )
            db.run("UPDATE twins SET position = position + ? WHERE batch = ? AND part = ?", [shift, batch, part["id"]])
        start += sheets * CARDS_A_SHEET


def share_amendments(db: Database, column: Literal["batch", "design"], value: str) -> list[str]:
    """Gives each listing of a card the corrections that were made to its others. Returns the cards to settle again."""
    pairs = (
        f"(SELECT one.design AS source, other.design AS design FROM twins AS named"
        " JOIN twins AS one ON one.key = named.key JOIN twins AS other ON other.key = named.key"
        f" WHERE named.{column} = ? AND one.own_code AND other.own_code)"  # such a design is that one card's alone
    )
    if not db.value(f"SELECT 1 FROM twins WHERE {column} = ?", [value]):
        return []
    db.run(
        f"INSERT INTO rulings SELECT design, replace(topic, 'shared ', ''), rank, value FROM {pairs}"
        " JOIN rulings ON target = source WHERE topic IN ('shared name', 'shared points') ON CONFLICT (target, topic)"
        " DO UPDATE SET rank = excluded.rank, value = excluded.value WHERE excluded.rank > rank",
        [value],
    )
    db.run(
        f"INSERT OR IGNORE INTO mentions SELECT design, entry FROM {pairs} JOIN mentions ON target = source"
        " JOIN entries ON id = entry WHERE kind = 'amendment' AND number",
        [value],
    )
    shared = f"SELECT key FROM cards JOIN standings USING (key) WHERE design IN (SELECT design FROM {pairs})"
    return db.column(shared, [value]) + db.column(
        f"SELECT key FROM twins JOIN standings USING (key) WHERE {column} = ?", [value]
    )
