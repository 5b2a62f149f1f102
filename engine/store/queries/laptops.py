"""The laptops that work on an event: what each wrote, whether it has closed, and which of its entries are missing."""

from collections import Counter
from dataclasses import dataclass, replace

from engine.store.expected import Expected, held_counts
from engine.store.head_file import HeadFile
from engine.store.log import Log
from engine.store.queries import records
from engine.store.queries.closing import IN_FORCE, Closing
from engine.tally import holders
from engine.tally.entries import FORMAT, Entry, short_id
from engine.tally.series import Branch, Head, Link, branches
from engine.tally.standing import VisitRecord
from engine.words import shorten

UNKNOWN = "An unknown laptop"

# From a laptop's last entry back to its last visit. A copy's visits start at its join.
BACK_TO_A_VISIT = """
WITH RECURSIVE back (id, kind, number, previous) AS (
    SELECT id, kind, number, previous FROM entries WHERE id = ?
    UNION ALL
    SELECT entries.id, entries.kind, entries.number, entries.previous
    FROM back JOIN entries ON entries.id = back.previous AND entries.number < back.number
    WHERE back.kind != 'visit' AND back.id NOT IN (SELECT id FROM copies)
)
SELECT id, kind, number, id IN (SELECT id FROM copies) AS copied FROM back ORDER BY number LIMIT 1
"""


@dataclass(frozen=True)
class LaptopRecord:
    """One laptop as this one knows it. A clone has a record of its own."""

    id: str
    station: str
    closed: bool
    missing: int  # entries that it is known to have written, and that have not arrived
    cloned: bool = False  # another laptop writes under the same id
    own: bool = False  # it is this laptop
    holds_seal: bool = False
    outdated: bool = False  # it has not been seen in this release's format

    @property
    def ready(self) -> bool:
        """Whether a seal made here would miss nothing of it. An older release still takes points once closed."""
        return self.closed and not self.missing and (self.own or not (self.holds_seal or self.outdated))

    @property
    def author(self) -> str:
        """The id in its entries, which clones share."""
        return self.id.partition("-")[0]


class Laptops:
    """Answers for the laptop with the id `here`, which can tell its own entries from those of a clone."""

    def __init__(self, log: Log, here: str, head_file: HeadFile | None = None) -> None:
        self._log = log
        self._db = log.db
        self._here = here
        self._head_file = head_file
        self._settled_at = 1  # entries about the seal, when this laptop last had nothing to give up

    def head(self) -> Head:
        return self._log.head(self._here, self._head_file)

    def own_ids(self) -> list[str]:
        own = next(branch for branch in self._branches(self._here) if branch.own)
        return self._unnumbered(self._here) + list(own.ids)

    def own_closes(self) -> list[str]:
        """This laptop's closes that are in force."""
        closes = self._closes(self._here)
        return sorted(set(closes).intersection(self.own_ids())) if closes else []

    def own_grants(self) -> list[str]:
        """The entries by which this laptop holds the seal, if it does."""
        return holders.grants_held(self._about_seal(), self._here, set(self.own_ids()))

    def outranked_grants(self) -> list[str]:
        """Return this laptop's grants, if another has been given the seal since.

        It is quick while nothing has changed.
        """
        if (count := self._db.value(f"SELECT count(*) FROM entries WHERE kind IN {holders.KINDS}")) == self._settled_at:
            return []
        if (own := self.own_grants()) and holders.latest_grant(self._about_seal()) not in own:
            return own
        self._settled_at = count
        return []

    def own_latest_visit(self) -> VisitRecord | None:
        """None, too, if one of this laptop's later entries is missing: that may be its latest visit."""
        query = "SELECT * FROM visits_now WHERE id = ?"
        if (head := self.head()).id:
            reached = self._db.row(BACK_TO_A_VISIT, [head.id])
            if reached and reached["kind"] == "visit":
                row = self._db.row(query, [reached["id"]])
                if row is None:
                    raise self._db.damage()
                return records.visit(row)
            if not reached or reached["number"] > 1 or reached["copied"]:
                return None
        unnumbered = (
            "SELECT id FROM entries INDEXED BY entries_by_series WHERE laptop = ? AND number IS NULL AND kind = 'visit'"
            " ORDER BY stamp DESC, id DESC LIMIT 1"
        )
        row = self._db.row(query, [self._db.value(unnumbered, [self._here])])
        return records.visit(row) if row else None

    def unannounced(self) -> bool:
        """Whether the log alone would not show this laptop on this release, or apart from a clone of it."""
        head = self.head()
        return not head.id or self._outdated([head.id]) or self._followed(head)

    def listed(self) -> list[LaptopRecord]:
        """Every laptop that is known to have written an entry, under the station name that it used last."""
        with self._log.reading():
            held, expected = held_counts(self._db), Expected.read(self._db)
            found, about_seal = [], self._about_seal()
            heard_of = held.keys() | expected.laptops.keys() | holders.recipients(about_seal)
            for laptop in heard_of | ({self._here} if self.head().id else set()):
                written = expected.laptops.get(laptop)
                known = held.get(laptop) or written
                unnamed = "This laptop" if laptop == self._here else UNKNOWN
                each = self._records(laptop, known.station if known else unnamed, about_seal)
                # A count says nothing of which clone wrote them.
                unseen = (written.entries if written else 0) - (held[laptop].entries if laptop in held else 0)
                unseen -= sum(record.missing for record in each)
                if unseen > 0:
                    each[-1] = replace(each[-1], missing=each[-1].missing + unseen)
                found += each
        found.sort(key=lambda record: (record.station, record.id))
        if (nameless := len(expected.ids) - sum(record.missing for record in found)) > 0:
            found.append(LaptopRecord("", UNKNOWN, closed=True, missing=nameless))
        return found

    def _records(self, laptop: str, station: str, about_seal: list[Entry]) -> list[LaptopRecord]:
        """A record of each laptop. This laptop's own comes first."""
        unnumbered, closes = self._unnumbered(laptop), self._closes(laptop)
        each = sorted(self._branches(laptop), key=lambda branch: not branch.own)
        if len(each) > 1 and not (each[0].ids or each[0].missing or unnumbered):  # it has written nothing yet
            each = each[1:]
        found, names = [], Counter[str]()
        for branch in each:
            ids = unnumbered + list(branch.ids)
            name = self._db.value("SELECT station FROM entries WHERE id = ?", ids[-1:]) if ids else station
            names[name] += 1
            closed, missing = self._closed(set(ids), laptop, closes)
            record = LaptopRecord(
                laptop,
                name,
                closed,
                max(missing, branch.missing),
                cloned=len(each) > 1,
                own=branch.own,
                holds_seal=bool(holders.grants_held(about_seal, laptop, set(ids))),
                outdated=not branch.own and self._outdated(ids),
            )
            if not branch.own and (record.cloned or laptop == self._here):
                record = replace(record, id=f"{laptop}-{short_id(ids[-1])}")
            found.append(
                replace(record, station=f"{shorten(name, 100)} ({names[name]})") if names[name] > 1 else record
            )
        return found

    def _closed(self, ids: set[str], laptop: str, closes: list[str]) -> tuple[bool, int]:
        """Whether the laptop that wrote `ids` has closed, and how many entries that its close lists are missing."""
        if not (own := [close for close in closes if close in ids]):
            return False, 0
        # A visit after the close means that it was reopened, and word of that is still on its way.
        counted_since = self._db.column(
            "SELECT id FROM entries WHERE laptop = ? AND kind = 'visit'"
            " AND stamp > (SELECT stamp FROM entries WHERE id = ?)",
            [laptop, own[-1]],
        )
        return ids.isdisjoint(counted_since), Closing(self._log).missing(own[-1])

    def _outdated(self, ids: list[str]) -> bool:
        """Whether the last of a laptop's entries is here, and of an older format."""
        return bool(ids and self._db.value("SELECT format < ? FROM entries WHERE id = ?", [FORMAT, ids[-1]]))

    def _about_seal(self) -> list[Entry]:
        return self._log.select(f"WHERE kind IN {holders.KINDS}")

    def _branches(self, laptop: str) -> list[Branch]:
        rows = self._db.rows("SELECT number, id, previous FROM entries WHERE laptop = ? AND number > 0", [laptop])
        return branches(map(Link._make, rows), self.head() if laptop == self._here else None)

    def _unnumbered(self, laptop: str) -> list[str]:
        """Entries of format 1. They come before the series."""
        return self._db.column("SELECT id FROM entries WHERE laptop = ? AND number IS NULL ORDER BY stamp", [laptop])

    def _closes(self, laptop: str) -> list[str]:
        query = f"SELECT id FROM entries INDEXED BY entries_by_kind WHERE kind = 'close' AND laptop = ? AND {IN_FORCE}"
        return self._db.column(f"{query} ORDER BY stamp, id", [laptop])

    def _followed(self, head: Head) -> bool:
        query = "SELECT 1 FROM entries WHERE laptop = ? AND number = ? AND previous IS ?"
        return bool(self._db.value(query, [self._here, head.number + 1, head.id]))
