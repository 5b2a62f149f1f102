"""Keeps the derived tables equal to what the entries say, in whatever order those arrive.

An entry first files its facts. Then each card that it touches is settled afresh from all the facts on that card.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, assert_never

from engine import codes
from engine.store.database import Database
from engine.store.derive_batches import file_batch, file_revision, share_amendments
from engine.store.derive_passes import file_credit, file_duel, file_passes
from engine.store.queries import records
from engine.tally import entries as log
from engine.tally.standing import VisitRecord, settle

Progress = Callable[[int, int], object]  # of (done, total)

RULES = 3  # raise it when the same entries would fill the same tables otherwise, and each event is derived again
AT_ONCE = 2000  # cards settled by one set of queries

_LATEST_RULING = "SELECT max(rank) FROM json_each(?) AS named CROSS JOIN rulings ON target = named.value AND topic = ?"

_EXTRAS = "(SELECT coalesce(sum(points), 0) FROM extras_now WHERE team = totals.team AND NOT undone)"
_TOTAL_EXTRAS = f"UPDATE totals SET extra = {_EXTRAS}, proof = proof - extra + {_EXTRAS}"

_PLAIN = """
INSERT INTO standings
SELECT wanted.value, owner.id, void.value IS 1, flagged.value IS 1, 0, holds.visit IS NOT NULL,
       (SELECT team FROM holds_now WHERE holds_now.key = wanted.value AND holds_now.id = owner.id),
       iif(owner.id IS NULL, 0, coalesce((SELECT points FROM cards_now WHERE cards_now.key = wanted.value), 0))
FROM json_each(?) AS wanted
LEFT JOIN holds ON holds.key = wanted.value
LEFT JOIN rulings AS void ON void.target = wanted.value AND void.topic = 'void'
LEFT JOIN rulings AS struck ON struck.target = wanted.value AND struck.topic = 'struck'
LEFT JOIN rulings AS flagged ON flagged.target = wanted.value AND flagged.topic = 'flagged'
LEFT JOIN visits AS owner ON owner.id = iif(struck.value IS 1, NULL, holds.visit)
    AND NOT EXISTS (SELECT 1 FROM rulings WHERE target = owner.id AND topic = 'undone')
WHERE NOT EXISTS (SELECT 1 FROM holds AS other WHERE other.key = holds.key AND other.visit != holds.visit)
"""


class Outranked(Exception):
    """A new entry would lose to a ruling that it is meant to replace, because that ruling's clock was ahead."""

    def __init__(self, precedence: str) -> None:
        self.time = int(precedence[:-32])


def no_progress(done: int, total: int) -> None:
    """Stands in where nobody is watching."""


def derive(db: Database, entries: Iterable[log.Entry], progress: Progress = no_progress, *, new: bool = False) -> None:
    """`progress` follows the cards as they are settled. An entry that is `new` here may raise `Outranked`."""
    touched: set[str] = set()
    extras_touched = False
    for entry in entries:
        touched.update(_file(db, entry, new))
        extras_touched |= isinstance(entry.payload, log.Extra | log.Undo | log.Move)
    if extras_touched:
        db.run(_TOTAL_EXTRAS)
    keys = sorted(touched)
    for start in range(0, len(keys), AT_ONCE):
        progress(start, len(keys))
        if contested := _settle_plain(db, keys[start : start + AT_ONCE]):
            _settle(db, contested)


def _file(db: Database, entry: log.Entry, new: bool) -> list[str]:
    """Returns the keys of the cards whose standing may have changed."""

    def rule(targets: list[str], **rulings: str | int) -> list[str]:
        targets = sorted(targets)  # a whole batch goes in faster in the table's own order
        listed = json.dumps(targets)
        for topic, value in rulings.items():
            if new and entry.stamp > entry.wall:  # or its clock is ahead of the whole log
                standing = db.value(_LATEST_RULING, [listed, topic])
                if standing and standing > entry.precedence:
                    raise Outranked(standing)
            db.run(
                "INSERT INTO rulings SELECT value, ?, ?, ? FROM json_each(?) WHERE true ON CONFLICT (target, topic)"
                " DO UPDATE SET rank = excluded.rank, value = excluded.value WHERE excluded.rank > rank",
                [topic, entry.precedence, value, listed],
            )
        db.run("INSERT OR IGNORE INTO mentions SELECT value, ? FROM json_each(?)", [entry.id, listed])
        return targets

    def amend(designs: list[tuple[str, str | None, int | None]]) -> None:
        """Each is (design, name, points). There may be thousands, so those that get one value go in together."""
        alike: dict[tuple[str, str | int], list[str]] = defaultdict(list)
        for design, name, points in designs:
            for topic, value in (("name", name), ("points", points)):
                if value is not None:
                    alike[topic, value].append(design)
        for (topic, value), targets in alike.items():
            rule(targets, **{topic: value})
            if entry.number:  # format 1 did not share them, and its totals stay as they were
                rule(targets, **{f"shared {topic}": value})

    def held_by(visit: str) -> list[str]:
        return db.column("SELECT key FROM holds WHERE visit = ?", [visit])

    match payload := entry.payload:
        case log.EventCreated():
            rule(["name"], setting=payload.name)
        case log.Join():
            if payload.copied:
                db.run("INSERT INTO copies VALUES (?)", [entry.id])
        case log.Setting():
            rule([payload.name], setting=payload.value)
        case log.Artwork():
            rule([payload.digest], artwork=entry.id)
        case log.Batch():
            file_batch(db, entry, payload)
            shared = share_amendments(db, "batch", entry.id)
            return shared + db.column("SELECT key FROM cards JOIN standings USING (key) WHERE batch = ?", [entry.id])
        case log.Revision():
            rule([payload.batch], digest=payload.digest)
            if payload.label is not None:
                rule([payload.batch], label=payload.label)
            amend([(row.id, row.name, row.points) for row in payload.rows])
            revised = file_revision(db, entry, payload) + share_amendments(db, "batch", payload.batch)
            return revised + rule(_keys(payload.dropped), void=True, dropped=True)
        case log.HandOut():
            rule(_keys(payload.codes), place=payload.place)
        case log.Visit():
            facts = [entry.id, entry.rank, payload.team, entry.wall, entry.laptop, entry.station, entry.precedence]
            player = codes.key(payload.player) if payload.player else None
            db.run("INSERT INTO visits VALUES (?, ?, ?, ?, ?, ?, ?, ?)", [*facts, player])
            if player:
                file_credit(db, player)
            db.run_many("INSERT OR IGNORE INTO holds VALUES (?, ?)", ((key, entry.id) for key in _keys(payload.codes)))
            return _keys(payload.codes)
        case log.Extra():
            facts = [
                entry.id,
                payload.source,
                payload.team,
                payload.points,
                payload.cards,
                payload.reason,
                entry.wall,
                entry.station,
            ]
            db.run("INSERT INTO extras VALUES (?, ?, ?, ?, ?, ?, ?, ?)", facts)
        case log.PassBatch():
            file_passes(db, entry, payload)
        case log.PassVoid():
            rule(_keys([payload.code]), **{"pass void": payload.void})
        case log.DuelResult():
            file_duel(db, entry, payload)
        case log.DuelReopened():
            rule([payload.duel], **{"duel reopened": True})
            db.run("DELETE FROM duelled WHERE duel = ?", [payload.duel])
        case log.GameReopened():
            rule([payload.game], **{"game reopened": True})
        case log.Close(entries=(log.UPGRADE_FIRST,)):
            rule([entry.id], reopened=True)
        case log.Close() | log.SealTaken() | log.SealGivenUp() | log.Seal() | log.GameResult():
            pass  # they are few, and are read from the log itself
        case log.Reopen():
            rule(list(payload.entries), reopened=True)
        case log.Undo():
            rule([payload.visit], undone=True)
            return held_by(payload.visit)
        case log.Move():
            topics = [f"team of {key}" for key in _keys(payload.codes)] or ["team"]
            # Every move rules on `moved`, so a new one outranks all that its laptop knew of, whole or in part.
            rule([payload.visit], moved=True, **dict.fromkeys(topics, payload.team))
            return held_by(payload.visit)
        case log.Flag() | log.Lift():
            return rule(_keys(payload.codes), flagged=isinstance(payload, log.Flag))
        case log.Void(strike=True):
            return rule(_keys(payload.codes), void=True, struck=True)
        case log.Void():  # it says nothing of strikes, so it can never bring points back
            return rule(_keys(payload.codes), void=True)
        case log.Restore():
            return rule(_keys(payload.codes), void=False, struck=False)
        case log.Award():
            return rule(_keys([payload.code]), awarded=payload.visit)
        case log.Amendment():
            amend([(payload.design, payload.name, payload.points)])
            shared = share_amendments(db, "design", payload.design)
            if payload.points is not None:
                query = "SELECT key FROM cards JOIN standings USING (key) WHERE design = ?"
                return shared + db.column(query, [payload.design])
        case _:
            assert_never(payload)
    return []


def _keys(card_codes: Iterable[str]) -> list[str]:
    return [codes.key(code) for code in card_codes]


def _settle_plain(db: Database, keys: list[str]) -> list[str]:
    """Settles the cards that at most one visit holds, and returns the rest.

    That is nearly all of them, and in SQL a whole batch is done before a waiting desk times out.
    """
    wanted = [json.dumps(keys)]
    db.run("DELETE FROM standings WHERE key IN (SELECT value FROM json_each(?))", wanted)
    db.run(_PLAIN, wanted)
    return db.column("SELECT value FROM json_each(?) WHERE value NOT IN (SELECT key FROM standings)", wanted)


def _settle(db: Database, keys: list[str]) -> None:
    wanted, each = [json.dumps(keys)], "json_each(?) AS wanted CROSS JOIN"
    holders: dict[str, list[VisitRecord]] = defaultdict(list)
    for row in db.rows(
        f"SELECT holds_now.* FROM {each} holds_now ON holds_now.key = wanted.value ORDER BY precedence",
        wanted,
    ):
        holders[row["key"]].append(records.visit(row))
    rulings: dict[str, dict[str, Any]] = defaultdict(dict)
    for key, topic, value in db.rows(
        f"SELECT target, topic, rulings.value FROM {each} rulings ON target = wanted.value", wanted
    ):
        rulings[key][topic] = value
    worth = f"SELECT cards_now.key, points FROM {each} cards_now ON cards_now.key = wanted.value"
    points = {row["key"]: row["points"] for row in db.rows(worth, [json.dumps(list(holders))])}

    def standing(key: str) -> tuple[object, ...]:
        visits, ruled = holders[key], rulings[key]
        now = settle(
            visits,
            awarded=ruled.get("awarded"),
            void=bool(ruled.get("void")),
            struck=bool(ruled.get("struck")),
            flagged=bool(ruled.get("flagged")),
        )
        team = next((visit.team for visit in visits if visit.id == now.owner), None)
        scored = (points.get(key) or 0) if team else 0
        return key, now.owner, now.void, now.flagged, now.conflict, now.ever_counted, team, scored

    db.run_many("INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", map(standing, keys))
