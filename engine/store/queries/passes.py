"""Passes, whom a visit credits, and the ladder."""

from sqlite3 import Row

from engine import codes
from engine.cards import Team
from engine.store.log import Log
from engine.store.queries.albums import Albums
from engine.tally.ladder import Collector, Duellist, Ladder, Pass, PassBatchRecord, PlayerRecord

ALL = -1  # as a LIMIT

# Of players who are level, the one whose last scoring visit came first got there first.
COLLECTORS = """
SELECT place, name, team, points, key FROM (
    SELECT rank() OVER (ORDER BY points DESC) AS place, name, collected.team, points, key
    FROM collected CROSS JOIN passes_now USING (key) WHERE points > 0 AND NOT void
) AS placed
WHERE ?1 < 0 OR place <= ?1 ORDER BY place, (
    SELECT rank FROM visits WHERE player = placed.key AND EXISTS (
        SELECT 1 FROM holds CROSS JOIN standings USING (key)
        WHERE visit = visits.id AND owner = visit AND standings.team = placed.team AND standings.points
    ) ORDER BY rank DESC LIMIT 1
), team LIMIT ?1
"""
COLLECTOR_PLACE = """
SELECT 1 + count(*) FROM collected CROSS JOIN passes_now USING (key)
WHERE NOT void AND points > (SELECT max(points) FROM collected WHERE key = ?)
"""
DUEL_RECORDS = """
SELECT name, team, wins, losses, draws, beaten, lost_to, key, reached FROM (
    SELECT key, sum(won) AS wins, sum(lost) AS losses, sum(played - won - lost) AS draws,
           sum(won > 0) AS beaten, sum(lost > 0) AS lost_to, coalesce(max(first_won), min(first_played)) AS reached
    FROM (
        SELECT key, sum(won) AS won, sum(lost) AS lost, count(*) AS played,
               min(iif(won, stamp, NULL)) AS first_won, min(stamp) AS first_played
        FROM duelled {} GROUP BY key, opponent
    ) GROUP BY key
) CROSS JOIN passes_now USING (key) WHERE NOT void
"""
# Winning a rematch changes neither a place nor the order, so playing one friend all day is worth one win.
DUELLISTS = f"""{DUEL_RECORDS.format("")}
ORDER BY beaten DESC, lost_to, reached, name, key LIMIT ?
"""
DUELLIST_PLACE = """
SELECT 1 + count(*) FROM (
    SELECT key, count(DISTINCT iif(won, opponent, NULL)) AS beaten, count(DISTINCT iif(lost, opponent, NULL)) AS lost_to
    FROM duelled GROUP BY key HAVING beaten > ?1 OR (beaten = ?1 AND lost_to < ?2)
) CROSS JOIN passes_now USING (key) WHERE NOT void
"""
TEAMS = {team.value: team for team in Team}  # a ladder has thousands of rows, and Team(text) is slow


class Passes:
    """Answers who wears which pass, and what they have done."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._db = log.db
        self.albums = Albums(log)

    def find(self, text: str) -> Pass | None:
        """Find a pass by its code, as scanned or typed. It may be void."""
        letters = codes.shaped(text)
        row = self._db.row("SELECT * FROM passes_now WHERE key = ?", [codes.key(letters)]) if letters else None
        return _pass(row) if row else None

    def all(self) -> list[Pass]:
        """Every pass, in the order in which they were made."""
        return [_pass(row) for row in self._db.rows("SELECT * FROM passes_now ORDER BY rank, serial")]

    def batches(self) -> list[PassBatchRecord]:
        """Oldest first."""
        rows = self._db.rows("SELECT substr(rank, -32), team, count(*) FROM passes GROUP BY rank ORDER BY rank")
        return [PassBatchRecord(batch, TEAMS[team], passes) for batch, team, passes in rows]

    def of_batch(self, batch_id: str) -> list[Pass]:
        query = "SELECT * FROM passes_now WHERE substr(rank, -32) = ? ORDER BY serial"
        return [_pass(row) for row in self._db.rows(query, [batch_id])]

    def count(self) -> int:
        return int(self._db.value("SELECT count(*) FROM passes"))

    def player_of(self, visit_id: str) -> Pass | None:
        """The pass that a visit credits, unless it is void or has yet to reach this laptop."""
        query = "SELECT passes_now.* FROM visits JOIN passes_now ON key = player WHERE id = ? AND NOT void"
        row = self._db.row(query, [visit_id])
        return _pass(row) if row else None

    def visit_ids(self, player: Pass) -> list[str]:
        """Oldest first, undone ones included."""
        return self._db.column("SELECT id FROM visits WHERE player = ? ORDER BY rank", [codes.key(player.code)])

    def collectors(self, most: int = ALL) -> list[Collector]:
        """A player whose visits score for both teams has a line for each."""
        rows = self._db.rows(COLLECTORS, [most])
        return [Collector(place, name, TEAMS[team], points, key) for place, name, team, points, key in rows]

    def duellists(self, most: int = ALL) -> list[Duellist]:
        lines: list[Duellist] = []
        for number, row in enumerate(self._db.rows(DUELLISTS, [most]), 1):
            level = lines and (lines[-1].beaten, lines[-1].lost_to) == (row["beaten"], row["lost_to"])
            lines.append(_duellist(lines[-1].place if level else number, row))
        return lines

    def ladder(self, most: int = ALL) -> Ladder:
        with self._log.reading():
            return Ladder(self.collectors(most), self.duellists(most))

    def record(self, player: Pass) -> PlayerRecord:
        key = codes.key(player.code)
        with self._log.reading():
            visits = self._db.value(
                "SELECT count(*) FROM visits JOIN visits_now USING (id) WHERE player = ? AND NOT undone", [key]
            )
            points = self._db.value("SELECT coalesce(sum(points), 0) FROM collected WHERE key = ?", [key])
            place = self._db.value(COLLECTOR_PLACE, [key]) if points and not player.void else None
            duels = Duellist(0, player.name, player.team)
            if row := self._db.row(DUEL_RECORDS.format("WHERE key = ?"), [key]):
                duels = _duellist(self._db.value(DUELLIST_PLACE, [row["beaten"], row["lost_to"]]), row)
        return PlayerRecord(player, visits, points, place, duels)


def _pass(row: Row) -> Pass:
    return Pass(row["code"], TEAMS[row["team"]], row["name"], bool(row["void"]))


def _duellist(place: int, row: Row) -> Duellist:
    name, team, wins, losses, draws, beaten, lost_to, *_ = row
    return Duellist(place, name, TEAMS[team], wins, losses, draws, beaten, lost_to)
