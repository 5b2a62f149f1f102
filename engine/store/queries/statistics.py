"""Sums for the lead's charts. Some read every counted card, so a screen asks for them on another thread."""

from collections import Counter, defaultdict
from datetime import datetime
from typing import NamedTuple

from engine.cards import Team
from engine.clock import local_time
from engine.store.log import Log
from engine.store.queries.ledger import Ledger
from engine.store.queries.records import BatchRecord

QUARTER = 900  # seconds. Every time zone's hours begin on one.
SOURCES = ("cards", "by_value", "bonus")

Points = Counter[tuple[str, Team]]  # by source and team


class Returns(NamedTuple):
    """Says how many of a batch's cards have come back."""

    batch: BatchRecord
    cards: int  # a code that an earlier batch has too belongs to that one
    back: int  # counted or flagged
    void: int
    points: int

    @property
    def share(self) -> float:
        return self.back / self.cards if self.cards else 0.0


def hour_of(seconds: float) -> datetime:
    return local_time(seconds).replace(minute=0, second=0, microsecond=0)


class Trends:
    """Sums the points by source, by hour and by batch."""

    def __init__(self, log: Log) -> None:
        self._db = log.db
        self._ledger = Ledger(log)

    def by_source(self) -> Points:
        rows = self._db.rows(
            "SELECT 'cards', team, points FROM totals"
            " UNION ALL SELECT source, team, sum(points) FROM extras_now WHERE NOT undone GROUP BY source, team"
        )
        return Counter({(source, Team(team)): points for source, team, points in rows})

    def by_hour(self) -> dict[datetime, Points]:
        """The counts by local hour.

        Only hours with a count are there, so a wrong clock adds a line and not a decade.
        """
        hours: dict[datetime, Points] = defaultdict(Counter)
        for quarter, source, team, points in self._db.rows(
            "SELECT wall / :step, 'cards', standings.team, sum(points)"
            " FROM standings JOIN visits ON id = owner GROUP BY 1, 3 UNION ALL"
            " SELECT wall / :step, source, team, sum(points) FROM extras_now WHERE NOT undone GROUP BY 1, 2, 3",
            {"step": QUARTER * 1000},
        ):
            hours[hour_of(quarter * QUARTER)][source, Team(team)] += points
        return dict(sorted(hours.items()))

    def by_batch(self) -> list[Returns]:
        query = (
            "SELECT count(*), total(owner IS NOT NULL OR flagged), total(void), total(points)"
            " FROM cards LEFT JOIN standings USING (key) WHERE batch = ?"
        )
        return [Returns(batch, *map(int, self._db.row(query, [batch.id]) or ())) for batch in self._ledger.batches()]
