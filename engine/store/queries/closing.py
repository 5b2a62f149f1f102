"""Which seal stands, and what came late. All of it follows from the set of entries."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from engine.store.log import Log
from engine.store.queries.ledger import Ledger
from engine.store.queries.result import running_result
from engine.tally.entries import SCORELESS_KINDS, UNSEALED_KINDS, Entry, Setting
from engine.tally.result import RESULT, REVEALED, Result
from engine.tally.standing import Score

IN_FORCE = "NOT EXISTS (SELECT 1 FROM rulings WHERE target = entries.id AND topic = 'reopened')"
LISTED = "SELECT value FROM json_each((SELECT json FROM entries WHERE id = ?), '$.deed.entries')"
SET_BY = "SELECT substr(rank, -32) FROM rulings WHERE target = ? AND topic = 'setting'"
LATE = f"kind NOT IN {SCORELESS_KINDS} AND id NOT IN ({LISTED})"


def result_note(seal: str, result: Result) -> Setting:
    """Kept beside the seal, so that reading the official totals never means replaying the log."""
    return Setting(name=RESULT + seal, value=result.model_dump_json())


def reveal_note(seal: str) -> Setting:
    return Setting(name=REVEALED + seal, value="yes")


class Closing:
    """How far the end of the event has come."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._db = log.db
        self._ledger = Ledger(log)

    def closes(self) -> list[str]:
        """Every laptop's that are in force."""
        return self._db.column(f"SELECT id FROM entries WHERE kind = 'close' AND {IN_FORCE} ORDER BY stamp, id")

    def seals(self) -> list[str]:
        """The seals in force.

        The first stands: a result that was announced outranks one that was not, then the earlier.
        """
        seals = self._db.column(f"SELECT id FROM entries WHERE kind = 'seal' AND {IN_FORCE}")
        if len(seals) > 1:
            seals.sort(key=lambda seal: (not self.revealed(seal), self._log.entry(seal).precedence))
        return seals

    def seal(self) -> str | None:
        return next(iter(self.seals()), None)

    def revealed(self, seal: str) -> bool:
        return self._ledger.setting(REVEALED + seal) is not None

    def unrevealed_since(self, setting: str) -> bool:
        """Whether the latest seal, lifted or not, was never revealed, and is newer than the setting's value."""
        seal = self._db.row("SELECT id, stamp FROM entries WHERE kind = 'seal' ORDER BY stamp DESC, id DESC LIMIT 1")
        if seal is None or self.revealed(seal["id"]):
            return False
        set_at = self._db.value(f"SELECT stamp FROM entries WHERE id = ({SET_BY})", [setting])
        return bool(seal["stamp"] >= (set_at or 0))

    def score(self) -> Score:
        """The official totals: the seal's if there is one, else the running ones."""
        with self._log.reading():
            seal = self.seal()
            return self.result(seal).score if seal else self._ledger.score()

    def result(self, seal: str) -> Result:
        """Read from the entry that holds it, which has a checksum, and not from a derived table."""
        for entry in self._log.select(f"WHERE id = ({SET_BY})", [RESULT + seal]):
            if isinstance(entry.payload, Setting) and (result := Result.read(entry.payload.value)):
                return result
        with self.as_sealed(seal) as log:  # its note has not arrived, or cannot be read
            return running_result(log)

    @contextmanager
    def as_sealed(self, seal: str | None) -> Iterator[Log]:
        """The log without what came late. Slow if anything did, because the rest is then replayed in memory."""
        if seal is None or not self.late_count(seal):
            yield self._log
            return
        entries = self._log.select(f"WHERE id IN ({LISTED}) OR kind IN {UNSEALED_KINDS}", [seal])
        with closing(Log.create(None, entries)) as replayed:
            yield replayed

    def late_count(self, seal: str) -> int:
        return int(self._db.value(f"SELECT count(*) FROM entries WHERE {LATE}", [seal]))

    def late(self, seal: str, most: int = -1) -> list[Entry]:
        return self._log.select(f"WHERE {LATE} ORDER BY stamp, id LIMIT ?", [seal, most])

    def missing(self, close_or_seal: str) -> int:
        query = f"SELECT count(*) FROM ({LISTED}) WHERE value NOT IN (SELECT id FROM entries)"
        return int(self._db.value(query, [close_or_seal]))
