"""Which laptops have closed, which seal stands, and what came late. All of it follows from the set of entries."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from engine.store.log import Log
from engine.store.queries.ledger import Ledger
from engine.store.queries.result import running_result
from engine.tally.entries import Entry, Setting
from engine.tally.result import Result
from engine.tally.standing import Score

RESULT, REVEALED = "result.", "revealed."  # settings, each followed by a seal's id

IN_FORCE = "NOT EXISTS (SELECT 1 FROM rulings WHERE target = entries.id AND topic = 'reopened')"
LISTED = "SELECT value FROM json_each((SELECT json FROM entries WHERE id = ?), '$.deed.entries')"
LATE = f"kind NOT IN ('close', 'seal', 'reopen', 'setting', 'artwork') AND id NOT IN ({LISTED})"


@dataclass(frozen=True)
class LaptopRecord:
    id: str
    station: str
    closed: bool
    missing: int  # entries that its close lists, and that have not arrived

    @property
    def ready(self) -> bool:
        return self.closed and not self.missing


def result_note(seal: str, result: Result) -> Setting:
    """Kept beside the seal, so that reading the official totals never means replaying the log."""
    return Setting(name=RESULT + seal, value=result.model_dump_json())


def reveal_note(seal: str) -> Setting:
    return Setting(name=REVEALED + seal, value="yes")


class Closing:
    """Answers how far the end of the event has come."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._db = log.db
        self._ledger = Ledger(log)

    def closes(self, laptop: str | None = None) -> list[str]:
        """Those in force, earliest first: one laptop's, or everyone's."""
        query = f"SELECT id FROM entries WHERE kind = 'close' AND laptop = coalesce(?, laptop) AND {IN_FORCE}"
        return self._db.column(f"{query} ORDER BY stamp, id", [laptop])

    def seals(self) -> list[str]:
        """Those in force. The first stands: a result that was announced outranks one that was not, then the earlier."""
        seals = self._db.column(f"SELECT id FROM entries WHERE kind = 'seal' AND {IN_FORCE} ORDER BY stamp, id")
        return sorted(seals, key=lambda seal: not self.revealed(seal))

    def seal(self) -> str | None:
        return next(iter(self.seals()), None)

    def revealed(self, seal: str) -> bool:
        return self._ledger.setting(REVEALED + seal) is not None

    def score(self) -> Score:
        """The official totals: the seal's if there is one, else the running ones."""
        with self._log.reading():
            seal = self.seal()
            return self.result(seal).score if seal else self._ledger.score()

    def result(self, seal: str) -> Result:
        if (note := self._ledger.setting(RESULT + seal)) and (result := Result.read(note)):
            return result
        with self.as_sealed(seal) as log:  # its note has not arrived, or cannot be read
            return running_result(log)

    @contextmanager
    def as_sealed(self, seal: str | None) -> Iterator[Log]:
        """The log without what came late. Slow if anything did, because the rest is then replayed in memory."""
        if seal is None or not self.late_count(seal):
            yield self._log
            return
        rows = self._db.rows(f"SELECT json FROM entries WHERE id IN ({LISTED})", [seal])
        with closing(Log.create(None, (self._log.parse(row["json"]) for row in rows))) as replayed:
            yield replayed

    def late_count(self, seal: str) -> int:
        return int(self._db.value(f"SELECT count(*) FROM entries WHERE {LATE}", [seal]))

    def late(self, seal: str, most: int = -1) -> list[Entry]:
        query = f"SELECT json FROM entries WHERE {LATE} ORDER BY stamp, id LIMIT ?"
        return [self._log.parse(text) for text in self._db.column(query, [seal, most])]

    def missing(self, close_or_seal: str) -> int:
        query = f"SELECT count(*) FROM ({LISTED}) WHERE value NOT IN (SELECT id FROM entries)"
        return int(self._db.value(query, [close_or_seal]))

    def entry_ids(self, laptop: str | None = None) -> tuple[str, ...]:
        return tuple(self._db.column("SELECT id FROM entries WHERE laptop = coalesce(?, laptop) ORDER BY id", [laptop]))

    def laptops(self) -> list[LaptopRecord]:
        """Every laptop that has written an entry, under the station name that it used last."""
        latest = list(self._db.rows("SELECT laptop, id, max(stamp) FROM entries GROUP BY laptop"))
        found = [self._laptop(row["laptop"], row["id"]) for row in latest]
        return sorted(found, key=lambda laptop: (laptop.station, laptop.id))

    def _laptop(self, laptop: str, latest: str) -> LaptopRecord:
        station = self._db.value("SELECT json_extract(json, '$.station') FROM entries WHERE id = ?", [latest])
        if not (closes := self.closes(laptop)):
            return LaptopRecord(laptop, station, closed=False, missing=0)
        # A count after the close means that it was reopened, and word of that is still on its way.
        counted_since = self._db.value(
            "SELECT count(*) FROM entries WHERE laptop = ? AND kind IN ('visit', 'extra')"
            " AND stamp > (SELECT stamp FROM entries WHERE id = ?)",
            [laptop, closes[-1]],
        )
        return LaptopRecord(laptop, station, closed=not counted_since, missing=self.missing(closes[-1]))
