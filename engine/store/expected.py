"""What a laptop has heard of without receiving it. The log alone cannot show that its last entries are missing."""

from dataclasses import dataclass, field

from engine.store.database import Database
from engine.tally.entries import FORMAT


@dataclass(frozen=True, order=True)
class Written:
    """How many entries one laptop is known to have written."""

    entries: int
    station: str


@dataclass
class Expected:
    """Entries that exist somewhere: so many by each laptop, and some known only by their ids."""

    laptops: dict[str, Written] = field(default_factory=dict)
    ids: set[str] = field(default_factory=set)
    newer_format: int | None = None  # of entries that this release cannot read

    @classmethod
    def read(cls, db: Database) -> "Expected":
        rows = db.rows("SELECT laptop, entries, station FROM expected_counts WHERE typeof(entries) = 'integer'")
        laptops = {str(laptop): Written(entries, str(station)) for laptop, entries, station in rows}
        ids = db.column("SELECT id FROM expected_ids WHERE id NOT IN (SELECT id FROM entries)")
        return cls(laptops, {*map(str, ids)}, newer_format(db))

    def add(self, laptops: dict[str, Written]) -> None:
        for laptop, written in laptops.items():
            if laptop not in self.laptops or written.entries > self.laptops[laptop].entries:
                self.laptops[laptop] = written

    def covers(self, laptops: dict[str, Written]) -> bool:
        return all(each in self.laptops and self.laptops[each].entries >= laptops[each].entries for each in laptops)

    def save(self, db: Database) -> None:
        """Adds to what the database expects already."""
        with db.writing():
            db.run_many(
                "INSERT INTO expected_counts VALUES (?, ?, ?) ON CONFLICT (laptop) DO UPDATE"
                " SET entries = excluded.entries, station = excluded.station WHERE excluded.entries > entries",
                ((laptop, written.entries, written.station) for laptop, written in self.laptops.items()),
            )
            db.run_many("INSERT OR IGNORE INTO expected_ids VALUES (?)", ([each] for each in self.ids))
            if self.newer_format:
                db.run("INSERT OR IGNORE INTO expected_formats VALUES (?)", [self.newer_format])


def newer_format(db: Database) -> int | None:
    """The format of the newest entries that were met, until this program is updated to read it."""
    found: int | None = db.value("SELECT max(format) FROM expected_formats WHERE format > ?", [FORMAT])
    return found


def held_counts(db: Database) -> dict[str, Written]:
    """Each laptop's entries in this log, under the station name that it used last."""
    rows = db.rows("SELECT laptop, count(*), station, max(stamp) FROM entries GROUP BY laptop")
    return {laptop: Written(entries, station) for laptop, entries, station, _ in rows}
