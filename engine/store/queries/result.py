"""The result as the log has it now, late entries and all."""

import time

from engine.cards import Team
from engine.store.log import Log
from engine.store.queries.ledger import Ledger
from engine.tally.race import Gain, race
from engine.tally.result import Result

GAINS = """
SELECT wall, scored.team, points, stamp, id
FROM (SELECT owner AS id, team, sum(points) AS points FROM standings WHERE owner IS NOT NULL GROUP BY 1, 2) AS scored
JOIN visits USING (id) JOIN entries USING (id)
UNION ALL
SELECT wall, team, points, stamp, id FROM extras_now JOIN entries USING (id) WHERE NOT undone
ORDER BY stamp, id, 2
"""


def running_result(log: Log) -> Result:
    with log.reading():
        gains = [Gain(row["wall"], Team(row["team"]), row["points"]) for row in log.db.rows(GAINS)]
        return Result(score=Ledger(log).score(), race=race(gains, now=round(time.time() * 1000)))
