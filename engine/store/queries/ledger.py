"""The desk's questions: cards, visits, settings and the running score."""

import base64
from collections.abc import Iterator
from sqlite3 import Row

from engine import codes
from engine.cards import Card, Design, Team
from engine.errors import BoothError
from engine.store.log import Log
from engine.store.queries import records
from engine.store.queries.records import BatchRecord
from engine.tally.entries import Artwork, Visit
from engine.tally.standing import ExtraRecord, Score, Standing, VisitRecord
from engine.teams import SETTING as TEAMS_SETTING
from engine.teams import Teams, read_teams
from engine.words import clean_line, shorten

SHORTEST_ID = 6
BATCHES = """
SELECT batches.id, game,
       coalesce((SELECT value FROM rulings WHERE target = batches.id AND topic = 'label'), label),
       coalesce((SELECT value FROM rulings WHERE target = batches.id AND topic = 'digest'), digest),
       sum(cards), max(start + cards)
FROM batches JOIN parts ON parts.batch = batches.id GROUP BY batches.id ORDER BY batches.rank
"""
# The "+" makes it one pass over the cards, which is far quicker than visiting each by way of its design.
LISTED_DESIGNS = """
SELECT cards_now.* FROM (SELECT key, min(serial) AS first FROM cards GROUP BY +design)
CROSS JOIN cards_now USING (key) CROSS JOIN batches ON batches.id = cards_now.batch
WHERE batches.game = ? AND design IN (SELECT id FROM designs WHERE listed) AND batches.id IN (
    SELECT id FROM batches WHERE EXISTS (
        SELECT 1 FROM cards LEFT JOIN standings USING (key) WHERE cards.batch = batches.id AND void IS NOT 1
    )
)
ORDER BY batches.rank, first
"""


class Ledger:
    """Where a card, a visit and the score stand now."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._db = log.db

    @property
    def name(self) -> str:
        return clean_line(self.setting("name") or "")

    @property
    def teams(self) -> Teams:
        stored = self.setting(TEAMS_SETTING)
        return read_teams(stored, None if stored else self.setting("look"))

    def setting(self, name: str) -> str | None:
        value: str | None = self._db.value("SELECT value FROM rulings WHERE target = ? AND topic = 'setting'", [name])
        return value

    def score(self) -> Score:
        """The totals. Each of their two rows proves itself, so a total that the disk has changed is never shown."""
        query = "SELECT team, points + extra AS points, conflicts FROM totals WHERE points + extra + conflicts = proof"
        totals = list(self._db.rows(query))
        if {row["team"] for row in totals} != set(Team):
            raise self._db.damage()
        return Score(**{row["team"]: row["points"] for row in totals}, conflicts=sum(r["conflicts"] for r in totals))

    def latest_time(self) -> float:
        """The latest time, in seconds, that any laptop's clock has shown while it wrote an entry."""
        return float(self._db.value("SELECT max(stamp) FROM entries")) / 1000

    def card(self, code: str) -> Card | None:
        row = self._db.row("SELECT * FROM cards_now WHERE key = ?", [codes.key(code)])
        return self._card(row) if row else None

    def own_codes_starting(self, text: str, most: int) -> list[str]:
        start = codes.key(text)
        query = "SELECT code FROM cards WHERE key >= ? AND key < ? AND own_code ORDER BY key LIMIT ?"
        return [row["code"] for row in self._db.rows(query, [start, start + "\U0010ffff", most])]

    def _card(self, row: Row) -> Card:
        try:
            return records.card(row)
        except (ValueError, TypeError) as error:  # it was checked on its way in
            raise self._db.damage() from error

    def standing(self, code: str) -> Standing:
        return records.standing(self._db.row("SELECT * FROM standings WHERE key = ?", [codes.key(code)]))

    def cards_version(self) -> object:
        """Return a value that differs whenever the designs, their pictures or the set that they make may have."""
        _, repairs = self._log.revision()
        kinds = "'batch', 'revision', 'artwork', 'amendment', 'void', 'restore'"
        return repairs, self._db.value(f"SELECT count(*) FROM entries WHERE kind IN ({kinds})")

    def card_count(self) -> int:
        return int(self._db.value("SELECT count(*) FROM cards"))

    def drawn_codes(self) -> Iterator[str]:
        """Yield the codes that Cardbooth drew at random, as opposed to those that came with a card list."""
        return (row["code"] for row in self._db.rows("SELECT code FROM cards WHERE NOT own_code"))

    def batches(self) -> list[BatchRecord]:
        return [BatchRecord(*row) for row in self._db.rows(BATCHES)]

    def cards(self, game: str | None = None) -> Iterator[tuple[Card, Standing]]:
        """The cards, in the order of import."""
        for batch in self.batches():
            if game in (None, batch.game):
                yield from self._cards_of(batch.id, "serial")

    def listed_designs(self, game: str) -> list[Design]:
        """The designs, in list order. A lost sheet takes none out, but a discarded batch or a removed row does."""
        return [self._card(row).design for row in self._db.rows(LISTED_DESIGNS, [game])]

    def cards_of(self, batch: str) -> Iterator[tuple[Card, Standing]]:
        """A batch's cards, in the order of its sheets."""
        return self._cards_of(batch, "position")

    def _cards_of(self, batch: str, order: str) -> Iterator[tuple[Card, Standing]]:
        for row in self._db.rows(
            "SELECT cards_now.*, owner, void, flagged, conflict, ever_counted"
            f" FROM cards_now LEFT JOIN standings USING (key) WHERE batch = ? ORDER BY {order}",
            [batch],
        ):
            yield self._card(row), records.standing(row)

    def visit(self, visit_id: str) -> VisitRecord:
        """Find a visit by its id, or by the start of it."""
        return records.visit(self._by_id(visit_id, "visits_now"))

    def holder(self, code: str, visit_id: str) -> VisitRecord:
        """A visit that counted a card, with that card's team."""
        row = self._db.row("SELECT * FROM holds_now WHERE key = ? AND id = ?", [codes.key(code), visit_id])
        if row is None:
            raise self._db.damage()
        return records.visit(row)

    def visit_or_extra(self, entry_id: str) -> VisitRecord | ExtraRecord:
        """Whatever can be undone or moved."""
        row = self._by_id(entry_id, "visits_now", "extras_now")
        return records.extra(row) if "source" in row.keys() else records.visit(row)  # noqa: SIM118

    def _by_id(self, text: str, *views: str) -> Row:
        start = clean_line(text).lower()
        query = "SELECT * FROM {} WHERE id >= ? AND id < ? LIMIT 2"
        rows = [row for view in views for row in self._db.rows(query.format(view), [start, start + "g"])]
        if len(rows) != 1 or len(start) < SHORTEST_ID or not rows[0]["id"].startswith(start):
            raise BoothError(f"No one visit has the id '{shorten(start)}'. Give the id that its count showed.")
        return rows[0]

    def codes_of(self, visit_id: str) -> tuple[str, ...]:
        """A visit's codes, in the order scanned."""
        payload = self._log.entry(visit_id).payload
        return payload.codes if isinstance(payload, Visit) else ()

    def points_of(self, visit_id: str) -> int:
        """What the visit scores now."""
        query = "SELECT sum(points) FROM holds JOIN standings USING (key) WHERE visit = ? AND owner = visit"
        return int(self._db.value(query, [visit_id]) or 0)

    def require_sound_count(self, visit_id: str, points: int) -> None:
        """Checks a visit that was just recorded. That settled its cards afresh, so a damaged standing shows now."""
        query = "SELECT 1 FROM holds JOIN standings USING (key) WHERE visit = ? AND (void OR flagged OR conflict)"
        if self.points_of(visit_id) != points or self._db.value(query, [visit_id]):
            raise self._db.damage()

    def points_by_team(self, visit_id: str) -> dict[Team, int]:
        """What the visit scores now, for each team that has any of its cards."""
        rows = self._db.rows(
            "SELECT holds_now.team, coalesce(sum(points), 0) FROM holds_now"
            " LEFT JOIN standings ON standings.key = holds_now.key AND owner = id WHERE id = ? GROUP BY 1",
            [visit_id],
        )
        return {Team(team): points for team, points in rows}

    def artwork(self, digest: str) -> bytes | None:
        entry_id = self._db.value("SELECT value FROM rulings WHERE target = ? AND topic = 'artwork'", [digest])
        payload = self._log.entry(entry_id).payload if entry_id else None
        return base64.b64decode(payload.base64) if isinstance(payload, Artwork) else None
