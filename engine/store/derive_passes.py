"""Files passes and duels in the derived tables, in whatever order they arrive."""

from engine import codes
from engine.cards import Team
from engine.store.database import Database
from engine.tally.entries import DuelResult, Entry, PassBatch

_PASS = """
INSERT INTO passes VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (key) DO UPDATE SET
(team, name, rank, serial) = (excluded.team, excluded.name, excluded.rank, excluded.serial) WHERE excluded.rank < rank
"""


def file_passes(db: Database, entry: Entry, batch: PassBatch) -> None:
    rank, numbered = entry.rank, enumerate(batch.passes)
    db.run_many(_PASS, ((codes.key(code), code, batch.team, name, rank, serial) for serial, (code, name) in numbered))


def file_credit(db: Database, player: str) -> None:
    """Makes the rows that the triggers on `standings` add to. The pass itself need not have arrived."""
    db.run_many("INSERT OR IGNORE INTO collected VALUES (?, ?, 0)", ((player, team) for team in Team))


def file_duel(db: Database, entry: Entry, duel: DuelResult) -> None:
    if db.value("SELECT 1 FROM rulings WHERE target = ? AND topic = 'duel reopened'", [entry.id]):
        return
    first, second = map(codes.key, duel.players)
    lead = duel.hands_won[0] - duel.hands_won[1]
    sides = [(first, second, entry.id, lead > 0, lead < 0), (second, first, entry.id, lead < 0, lead > 0)]
    db.run_many("INSERT INTO duelled VALUES (?, ?, ?, ?, ?, ?)", [(*side, entry.stamp) for side in sides])
