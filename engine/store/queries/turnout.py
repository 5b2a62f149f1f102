"""How many came, when, and with which cards: the report's figures that say nothing of the score."""

from collections import Counter
from datetime import datetime

from engine.cards import Design
from engine.store.log import Log
from engine.store.queries import records
from engine.store.queries.games import HOLDS
from engine.store.queries.handouts import YIELD, Yield
from engine.store.queries.statistics import QUARTER, hour_of

PLAYERS = """
SELECT count(*) FROM passes WHERE key IN (
    SELECT player FROM visits JOIN visits_now USING (id) WHERE NOT undone UNION SELECT key FROM duelled
)
"""


class Turnout:
    def __init__(self, log: Log) -> None:
        self._db = log.db

    def visits(self) -> int:
        return int(self._db.value("SELECT count(*) FROM visits_now WHERE NOT undone"))

    def visits_by_hour(self, start: int, end: int) -> Counter[datetime]:
        """In local time, between two wall times."""
        hours: Counter[datetime] = Counter()
        query = "SELECT wall / ?, count(*) FROM visits_now WHERE NOT undone AND wall BETWEEN ? AND ? GROUP BY 1"
        for quarter, visits in self._db.rows(query, [QUARTER * 1000, start, end]):
            hours[hour_of(quarter * QUARTER)] += visits
        return hours

    def players(self) -> int:
        """The passes that were shown at the desk or in a duel."""
        return int(self._db.value(PLAYERS))

    def duels(self) -> int:
        return int(self._db.value("SELECT count(DISTINCT duel) FROM duelled"))

    def games(self) -> int:
        return int(self._db.value(f"SELECT count(*) FROM entries WHERE {HOLDS}"))

    def by_design(self, game: str) -> list[tuple[Design, Yield]]:
        query = (
            f"SELECT json, name, cards_now.points, {YIELD} FROM cards_now LEFT JOIN standings USING (key)"
            " WHERE game = ? GROUP BY design"
        )
        return [(records.design(game, *row[:3]), Yield(*map(int, row[3:]))) for row in self._db.rows(query, [game])]
