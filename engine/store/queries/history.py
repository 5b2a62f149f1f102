"""What happened to a card or a visit, and which cards are in dispute."""

import json
from collections.abc import Sequence

from engine import codes
from engine.cards import Team
from engine.store.log import Log
from engine.store.queries import records
from engine.tally.entries import CORRECTIONS, Entry, Setting
from engine.tally.standing import ExtraRecord, VisitRecord


class History:
    """What happened to cards and visits, in the log's order."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._db = log.db

    def visit_ids(self) -> list[str]:
        """Newest first. Only the ids, so that a list can fetch just the visits in view."""
        return self._db.column("SELECT id FROM visits ORDER BY rank DESC")

    def extras(self) -> list[ExtraRecord]:
        """Newest first."""
        query = "SELECT extras_now.* FROM extras_now JOIN entries USING (id) ORDER BY stamp DESC, id DESC"
        return [records.extra(row) for row in self._db.rows(query)]

    def correction_ids(self) -> list[str]:
        """Newest first."""
        query = "SELECT id FROM entries WHERE kind IN (SELECT value FROM json_each(?)) ORDER BY stamp DESC, id DESC"
        return self._db.column(query, [json.dumps(CORRECTIONS)])

    def moved(self, visit_id: str) -> bool:
        """Whether a visit, a bonus or a count by value was ever moved, even if it was then moved back."""
        return bool(self._db.value("SELECT 1 FROM rulings WHERE target = ? AND topic = 'moved'", [visit_id]))

    def design_name(self, design_id: str) -> str | None:
        """The design's name as it was imported."""
        name: str | None = self._db.value("SELECT json_extract(json, '$.name') FROM designs WHERE id = ?", [design_id])
        return name

    def size_of(self, visit_id: str) -> int:
        return int(self._db.value("SELECT count(*) FROM holds WHERE visit = ?", [visit_id]))

    def holders(self, code: str) -> list[VisitRecord]:
        """The visits that counted a card, earliest first, undone ones included. Each has that card's team."""
        query = "SELECT * FROM holds_now WHERE key = ? ORDER BY precedence"
        return [records.visit(row) for row in self._db.rows(query, [codes.key(code)])]

    def teams_in(self, visit_id: str) -> dict[str, Team]:
        """The team of each card of a visit, by the card's key."""
        rows = self._db.rows("SELECT key, team FROM holds_now WHERE id = ?", [visit_id])
        return {key: Team(team) for key, team in rows}

    def story(self, own: Sequence[str], about: Sequence[str]) -> list[Entry]:
        """The entries with the ids in `own`, and the corrections that name anything in `about`, in order."""
        query = (
            "WHERE id IN (SELECT value FROM json_each(?)"
            " UNION SELECT entry FROM mentions WHERE target IN (SELECT value FROM json_each(?))) ORDER BY stamp, id"
        )
        return self._log.select(query, [json.dumps(own), json.dumps(about)])

    def values_of(self, setting: str) -> list[tuple[Entry, str]]:
        """Every value that a setting has had, each with the entry that gave it, in order."""
        query = "SELECT id FROM entries WHERE kind = 'setting' AND json_extract(json, '$.deed.name') = ?"
        entries = map(self._log.entry, self._db.column(f"{query} ORDER BY stamp, id", [setting]))
        return [(entry, entry.payload.value) for entry in entries if isinstance(entry.payload, Setting)]

    def ruled(self, topic: str, card_codes: Sequence[str]) -> set[str]:
        """Return the cards that are now 'void', or 'struck'."""
        query = (
            "SELECT wanted.key FROM json_each(?) AS wanted"
            " CROSS JOIN rulings ON target = wanted.value AND topic = ? WHERE rulings.value"
        )
        keys = json.dumps([codes.key(code) for code in card_codes])
        return {card_codes[index] for index in self._db.column(query, [keys, topic])}

    def withdrawals(self, card_codes: Sequence[str]) -> list[Entry]:
        """The entries by which these cards are void or struck now, oldest first."""
        query = (
            "WHERE id IN (SELECT substr(rank, -32) FROM json_each(?) AS wanted CROSS JOIN rulings"
            " ON target = wanted.value AND topic IN ('void', 'struck') WHERE rulings.value) ORDER BY stamp, id"
        )
        return self._log.select(query, [json.dumps([codes.key(code) for code in card_codes])])

    def conflicts(self) -> list[str]:
        """The codes of the cards in open conflict, the most valuable first."""
        return self._db.column(
            "SELECT code FROM standings CROSS JOIN cards USING (key) WHERE conflict ORDER BY points DESC, owner, key"
        )

    def at_stake(self) -> dict[Team, int]:
        """The points that each team has now, and that an award could give to the other."""
        query = (
            "SELECT team, sum(points) FROM standings WHERE conflict AND EXISTS ("
            " SELECT 1 FROM holds_now AS rival"
            " WHERE rival.key = standings.key AND NOT undone AND rival.team != standings.team) GROUP BY team"
        )
        return dict.fromkeys(Team, 0) | {Team(team): points for team, points in self._db.rows(query)}
