"""Whole tables for an export, a row at a time."""

from collections.abc import Iterator

from engine.cards import Card, Team
from engine.store.log import Log
from engine.store.queries import records
from engine.tally.standing import VisitRecord


class ExportRows:
    """This holds the rows of an export's sheets, read from the derived tables."""

    def __init__(self, log: Log) -> None:
        self._db = log.db
        rows = self._db.rows("SELECT * FROM visits_now ORDER BY rank")
        self._visits = {row["id"]: records.visit(row) for row in rows}

    def counted(self) -> Iterator[tuple[Card, VisitRecord]]:
        """In the order of their visits."""
        for row in self._db.rows(
            "SELECT cards_now.*, owner FROM visits CROSS JOIN holds ON visit = visits.id"
            " JOIN standings USING (key) JOIN cards_now USING (key) WHERE owner = visit ORDER BY visits.rank, key"
        ):
            yield records.card(row), self._visits[row["owner"]]

    def visits(self) -> Iterator[tuple[VisitRecord, int, int, int]]:
        """Each with the cards that it held, those of them that score for it, and its points."""
        for row in self._db.rows(
            "SELECT id, count(*), count(owner), coalesce(sum(points), 0) FROM visits JOIN holds ON visit = id"
            " LEFT JOIN standings ON standings.key = holds.key AND owner = id GROUP BY id ORDER BY rank"
        ):
            yield self._visits[row[0]], row[1], row[2], row[3]

    def conflicts(self) -> Iterator[tuple[Card, VisitRecord, VisitRecord, bool]]:
        """A card, the visit that it scores for, another that holds it, and whether a lead has yet to choose."""
        for row in self._db.rows(
            "SELECT cards_now.*, owner, visit, conflict FROM holds JOIN standings USING (key)"
            " JOIN cards_now USING (key) WHERE owner != visit ORDER BY key, visit"
        ):
            if not (other := self._visits[row["visit"]]).undone:
                yield records.card(row), self._visits[row["owner"]], other, bool(row["conflict"])

    def scored(self) -> dict[tuple[str, Team], tuple[int, int]]:
        """Cards and points, by batch and by the team that they score for."""
        rows = self._db.rows(
            "SELECT batch, team, count(*), sum(points) FROM standings JOIN cards USING (key)"
            " WHERE owner IS NOT NULL GROUP BY batch, team"
        )
        return {(row[0], Team(row[1])): (row[2], row[3]) for row in rows}


def spent_keys(log: Log) -> set[str]:
    """The cards that no desk would count now."""
    return set(log.db.column("SELECT key FROM standings WHERE owner IS NOT NULL OR void"))


def longest_code(log: Log) -> int:
    """In characters, among the cards that came with codes of their own."""
    return int(log.db.value("SELECT max(length(key)) FROM cards WHERE own_code") or 0)
