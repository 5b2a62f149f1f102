"""Players' albums. A card is in the album of the pass that it scores for, so every correction reaches the album too."""

from collections.abc import Iterable
from dataclasses import dataclass
from heapq import nlargest

from engine import codes
from engine.cards import Design, Team
from engine.collection import Collection, Tier
from engine.games.duel.cards import CARD_SET
from engine.store.log import Log
from engine.store.queries import records
from engine.store.queries.ledger import Ledger
from engine.tally.album import Album, AlbumPlace, AlbumSlot, Milestones
from engine.tally.ladder import Pass

# Rows that say the same are one design, as when a list is imported twice or has a row for each card.
DESIGNS = """
SELECT json, renamed.value AS name, revalued.value AS points, group_concat(designs.id, ' ') AS ids
FROM designs JOIN batches ON batches.id = batch
LEFT JOIN rulings AS renamed ON renamed.target = designs.id AND renamed.topic = 'name'
LEFT JOIN rulings AS revalued ON revalued.target = designs.id AND revalued.topic = 'points'
WHERE game = ? GROUP BY 1, 2, 3 ORDER BY min(designs.id)
"""
FIRST_BROUGHT = """
SELECT design, min(visits.rank) FROM visits CROSS JOIN holds ON visit = visits.id
CROSS JOIN standings ON standings.key = holds.key AND owner = visit CROSS JOIN cards ON cards.key = holds.key
WHERE player = ? GROUP BY design
"""
# From the standings, since they and the cards are both stored in the order of their keys.
ALL_BROUGHT = """
SELECT passes_now.key, name, passes_now.team, ids FROM (
    SELECT player, group_concat(design, ' ') AS ids
    FROM standings CROSS JOIN visits ON visits.id = owner CROSS JOIN cards USING (key)
    WHERE player IS NOT NULL GROUP BY +player
) CROSS JOIN passes_now ON passes_now.key = player WHERE NOT void
"""


@dataclass(frozen=True)
class _NumberedSet:
    """The event's designs by number, from 0. The first `listed` are the set, and the rest were withdrawn."""

    designs: list[Design]
    tiers: list[Tier]
    listed: int
    number_of: dict[str, int]  # by a design's id

    def slots(self, brought: Iterable[int]) -> list[int]:
        return [*range(self.listed), *sorted(number for number in brought if number >= self.listed)]


class Albums:
    """Answers what each pass has collected. The set is read once, and again only after the cards have changed."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._db = log.db
        self._cached: tuple[object, _NumberedSet] | None = None

    def prepare(self) -> None:
        """Read the set now, so that the first player does not wait for it."""
        with self._log.reading():
            self._set()

    def of(self, player: Pass) -> Album:
        with self._log.reading():
            cards, brought = self._set(), self._first_brought(codes.key(player.code))
        return Album(tuple(AlbumSlot(cards.designs[n], cards.tiers[n], n in brought) for n in cards.slots(brought)))

    def milestones(self, visit_id: str) -> Milestones:
        """Return what this visit added to its player's earlier ones, by the cards that score for them now."""
        query = "SELECT player, visits.rank FROM visits JOIN passes_now ON key = player WHERE id = ? AND NOT void"
        with self._log.reading():
            if (visit := self._db.row(query, [visit_id])) is None:
                return Milestones()
            cards, brought = self._set(), self._first_brought(visit["player"])
        legendary = [(rank, n) for n, rank in brought.items() if cards.tiers[n] is Tier.LEGENDARY]
        first_at, first = min(legendary, default=(None, 0))
        gaps = cards.listed - sum(n < cards.listed for n in brought)
        last_at = max((rank for n, rank in brought.items() if n < cards.listed), default=None)
        completes = cards.listed > 1 and not gaps and last_at == visit["rank"]
        return Milestones(
            cards.designs[first] if first_at == visit["rank"] else None, cards.listed if completes else None
        )

    def sizes(self) -> dict[str, int]:
        """Return how many different designs each pass has brought, by its key. This reads every counted card."""
        with self._log.reading():
            return {key: len(brought) for key, (_, _, brought) in self._all_brought().items()}

    def fullest(self, most: int) -> list[AlbumPlace]:
        """The fullest albums. Of those that are level, the first to get there is first. It reads every counted card."""
        with self._log.reading():
            cards, players = self._set(), self._all_brought()
            sizes = {key: len(brought) for key, (_, _, brought) in players.items() if brought}
            best = nlargest(most, sizes.values())
            reached = {key: max(self._first_brought(key).values()) for key, size in sizes.items() if size in best}
        places = []
        for key in sorted(reached, key=lambda key: (-sizes[key], reached[key]))[:most]:
            name, team, brought = players[key]
            places.append(AlbumPlace(best.index(sizes[key]) + 1, name, team, sizes[key], len(cards.slots(brought))))
        return places

    def _all_brought(self) -> dict[str, tuple[str, Team, set[int]]]:
        number_of = self._set().number_of
        return {
            key: (name, Team(team), {number_of[each] for each in ids.split() if each in number_of})
            for key, name, team, ids in self._db.rows(ALL_BROUGHT)
        }

    def _first_brought(self, key: str) -> dict[int, str]:
        """Return the rank of the visit that first brought each design, by the design's number."""
        number_of = self._set().number_of
        first: dict[int, str] = {}
        for design, rank in self._db.rows(FIRST_BROUGHT, [key]):
            if (number := number_of.get(design)) is not None:  # or its row is in an entry that has yet to arrive
                first[number] = min(rank, first.get(number, rank))
        return first

    def _set(self) -> _NumberedSet:
        version = Ledger(self._log).cards_version()
        if self._cached is None or self._cached[0] != version:
            self._cached = version, self._read_set()
        return self._cached[1]

    def _read_set(self) -> _NumberedSet:
        listed = dict.fromkeys(Ledger(self._log).listed_designs(CARD_SET.game))
        numbers = {design: number for number, design in enumerate(listed)}
        number_of: dict[str, int] = {}
        for row in self._db.rows(DESIGNS, [CARD_SET.game]):
            design = records.design(CARD_SET.game, row["json"], row["name"], row["points"])
            number_of |= dict.fromkeys(row["ids"].split(), numbers.setdefault(design, len(numbers)))
        collection = Collection(listed)
        return _NumberedSet(list(numbers), [collection.tier(each) for each in numbers], len(listed), number_of)
