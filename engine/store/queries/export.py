"""Whole tables for an export, a row at a time."""

from collections.abc import Iterator
from dataclasses import replace

from engine.cards import Card, Team
from engine.store.log import Log
from engine.store.queries import records
from engine.tally.standing import VisitRecord


class ExportRows:
    """The rows of an export's sheets, read from the derived tables. A visit comes with the team of the cards meant."""

    def __init__(self, log: Log) -> None:
        self._db = log.db
        rows = self._db.rows("SELECT * FROM visits_now ORDER BY rank")
        self._visits = {row["id"]: records.visit(row) for row in rows}

    def counted(self) -> Iterator[tuple[Card, VisitRecord]]:
        """The counted cards, in the order of their visits."""
        for row in self._db.rows(
            "SELECT cards_now.*, owner, standings.team FROM visits CROSS JOIN holds ON visit = visits.id"
            " JOIN standings USING (key) JOIN cards_now USING (key) WHERE owner = visit ORDER BY visits.rank, key"
        ):
            yield records.card(row), self._visit(row["owner"], row["team"])

    def visits(self) -> Iterator[tuple[VisitRecord, int, int, int]]:
        """Each with its cards, those that score for it, and its points. One that was split comes once for each team."""
        for row in self._db.rows(
            "SELECT id, holds_now.team, count(*), count(owner), coalesce(sum(points), 0)"
            " FROM visits JOIN holds_now USING (id)"
            " LEFT JOIN standings ON standings.key = holds_now.key AND owner = id GROUP BY 1, 2 ORDER BY rank, 2"
        ):
            yield self._visit(row[0], row[1]), row[2], row[3], row[4]

    def conflicts(self) -> Iterator[tuple[Card, VisitRecord, VisitRecord, bool]]:
        """A card, the visit that it scores for, another that holds it, and whether a lead has yet to choose."""
        for row in self._db.rows(
            "SELECT cards_now.*, owner, standings.team, other.id AS other, other.team AS other_team, conflict"
            " FROM holds_now AS other JOIN standings USING (key) JOIN cards_now USING (key)"
            " WHERE owner != other.id AND NOT undone ORDER BY key, other.id"
        ):
            both = self._visit(row["owner"], row["team"]), self._visit(row["other"], row["other_team"])
            yield records.card(row), *both, bool(row["conflict"])

    def _visit(self, visit_id: str, team: str) -> VisitRecord:
        visit = self._visits[visit_id]
        return visit if visit.team == team else replace(visit, team=Team(team))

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
    """The length of the longest code among the cards that came with codes of their own."""
    return int(log.db.value("SELECT max(length(key)) FROM cards WHERE own_code") or 0)
