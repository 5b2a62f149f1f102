"""The latest visits that score, for the TV."""

from dataclasses import dataclass

from engine.cards import Card, Team
from engine.store.log import Log
from engine.store.queries.ledger import Ledger

SCORING = "holds CROSS JOIN standings USING (key) WHERE visit = entries.id AND owner = visit AND points > 0"
# The "+" keeps SQLite walking back along the stamps, and off sorting every visit.
LATEST = f"""
SELECT id, stamp, team, sum(points) AS points FROM (
    SELECT id, stamp FROM entries WHERE +kind = 'visit' AND EXISTS (SELECT 1 FROM {SCORING})
    ORDER BY stamp DESC, id DESC LIMIT ?1
) AS entries CROSS JOIN {SCORING}
GROUP BY id, team ORDER BY stamp DESC, id DESC, sum(points) DESC, team LIMIT ?1
"""
ARRIVED = """
SELECT id, wall FROM entries CROSS JOIN visits USING (id) WHERE seq > ? ORDER BY seq DESC LIMIT ?
"""
BEST = """
SELECT key FROM holds JOIN standings USING (key) WHERE visit = ? AND owner = visit ORDER BY points DESC, key LIMIT 1
"""


@dataclass(frozen=True)
class ScoringVisit:
    """What a visit now scores for one team. A visit whose cards were split between the teams has two."""

    id: str
    stamp: int
    team: Team
    points: int


def latest_visits(log: Log, most: int) -> list[ScoringVisit]:
    """Newest first."""
    rows = log.db.rows(LATEST, [most])
    return [ScoringVisit(visit, stamp, Team(team), points) for visit, stamp, team, points in rows]


def visits_arrived(log: Log, length: int, most: int) -> dict[str, float]:
    """Return the last visits to reach this laptop since the log had that length, with their desks' times in seconds."""
    return {visit: wall / 1000 for visit, wall in reversed(list(log.db.rows(ARRIVED, [length, most])))}


def best_card(log: Log, visit_id: str) -> Card | None:
    """The one that scores most for the visit."""
    key = log.db.value(BEST, [visit_id])
    return Ledger(log).card(key) if key else None
