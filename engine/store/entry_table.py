"""The table of entries. Each keeps the text that it was born with, and is checked whenever it is read."""

import hashlib
from collections.abc import Iterator
from sqlite3 import Row

from pydantic import ValidationError

from engine.store.database import Database, Values
from engine.tally.entries import Entry

COLUMNS = "id, stamp, laptop, kind, station, number, previous, format"  # copied from the text, for queries


def checksum(event_id: str, text: bytes) -> str:
    """The event's id goes into it, so that an entry cannot pass for another event's."""
    return hashlib.sha256(event_id.encode() + text).hexdigest()[:32]


def columns_of(entry: Entry) -> tuple[object, ...]:
    kind = entry.payload.kind
    return entry.id, entry.stamp, entry.laptop, kind, entry.station, entry.number, entry.previous, entry.format


class EntryTable:
    """Reads and writes one event's entries, without their effects."""

    def __init__(self, db: Database, event_id: str) -> None:
        self.db = db
        self.event_id = event_id

    @classmethod
    def of(cls, db: Database) -> "EntryTable":
        row = db.row("SELECT id, json, checksum FROM entries WHERE kind = 'founding'")
        if row is None:
            raise db.damage()
        table = cls(db, str(row["id"]))
        table.text(row)
        return table

    def insert(self, entry: Entry, *, born_here: bool = False) -> bool:
        """Returns whether it was new."""
        values = [*columns_of(entry), entry.text, checksum(self.event_id, entry.text.encode()), born_here]
        query = f"INSERT OR IGNORE INTO entries ({COLUMNS}, json, checksum, born_here) VALUES (?{', ?' * 10})"
        return self.db.run(query, values) > 0

    def overwrite(self, entry: Entry) -> None:
        """Puts an entry in the place of the one with its id."""
        values = [*columns_of(entry), entry.text, checksum(self.event_id, entry.text.encode()), entry.id]
        query = f"UPDATE entries SET ({COLUMNS}, json, checksum, born_here) = (?{', ?' * 9}, 0) WHERE id = ?"
        self.db.run(query, values)

    def select(self, clauses: str, values: Values = ()) -> Iterator[Entry]:
        """`clauses` is the SQL after the table's name."""
        for row in self.db.rows(f"SELECT {COLUMNS}, json, checksum FROM entries {clauses}", values):
            try:
                entry = Entry.parse(self.text(row))
            except ValidationError as error:
                raise self.db.damage() from error
            if columns_of(entry) != row[:-2]:
                raise self.db.damage()
            yield entry

    def text(self, row: Row) -> str:
        text = row["json"]
        if not isinstance(text, str) or checksum(self.event_id, text.encode()) != row["checksum"]:
            raise self.db.damage()
        return text

    def check(self) -> None:
        """Every entry against its checksum. SQLite keeps none of its own."""
        for row in self.db.rows("SELECT json, checksum FROM entries"):
            self.text(row)
