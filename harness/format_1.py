"""A laptop that still runs the first release, as far as its files go: what it stores, and how it syncs."""

import hashlib
import json
import secrets
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

# Its derived tables are left out but for one, since an upgrade drops them all unread.
SCHEMA = """
PRAGMA journal_mode=WAL;
CREATE TABLE entries (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, stamp INTEGER NOT NULL, laptop TEXT NOT NULL, kind TEXT NOT NULL,
    json TEXT NOT NULL
);
CREATE INDEX entries_by_stamp ON entries (stamp);
CREATE INDEX entries_by_kind ON entries (kind);
CREATE TABLE totals (team TEXT PRIMARY KEY, points INTEGER NOT NULL, conflicts INTEGER NOT NULL);
PRAGMA user_version=1;
"""

Fields = dict[str, Any]


class OldLog:
    """The entries of one such laptop. It uses none of the engine."""

    def __init__(self, laptop: str, station: str) -> None:
        self.laptop, self.station = laptop, station
        self.entries: dict[str, Fields] = {}
        self._latest = 0

    def record(self, seconds: float, **payload: object) -> Fields:
        wall = round(seconds * 1000)
        when = {"id": secrets.token_hex(16), "stamp": max(wall, self._latest + 1), "wall": wall}
        entry = when | {"laptop": self.laptop, "station": self.station, "deed": payload}
        self.merge([entry])
        return entry

    def found(self, seconds: float, worth: dict[str, int], copies: int) -> None:
        """Makes the event, and imports cards that come in designs of `copies`."""
        self.record(seconds, kind="founding", name="Benchmark")
        codes = list(worth)
        rows = [
            {
                "design": {"name": f"Design {n:06}", "team": "heroes", "symbol": "rock", "points": worth[codes[n]]},
                "codes": codes[n : n + copies],
                "own_code": False,
            }
            for n in range(0, len(codes), copies)
        ]
        self.record(seconds, kind="batch", game="heroes", label="", digest="", rows=rows)

    def merge(self, entries: Iterable[Fields]) -> None:
        for entry in entries:
            self.entries.setdefault(entry["id"], entry)
            self._latest = max(self._latest, entry["stamp"])

    def sync(self, stick: Path) -> set[str]:
        """Sync as that release's kiosk does, passing over newer files. Return the ids that both hold afterwards."""
        held = {path.stem: path for path in stick.glob("cardbooth-*/?/*.entry")}
        for entry_id, path in held.items():
            if entry_id not in self.entries:
                _, header, _, entry = path.read_bytes().splitlines()
                self.merge([json.loads(entry)] if json.loads(header)["format"] == 1 else [])
        creation = next(entry for entry in self.entries.values() if entry["deed"]["kind"] == "founding")
        for entry_id in self.entries.keys() - held.keys():
            about = json.dumps({"format": 1, "event": creation["id"], "entry": entry_id})
            body = f"{about}\n{_text(creation)}\n{_text(self.entries[entry_id])}\n".encode()
            path = stick / f"cardbooth-{creation['id']}" / entry_id[0] / f"{entry_id}.entry"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(hashlib.sha256(body).hexdigest().encode() + b"\n" + body)
        return set(self.entries)

    def save(self, event: Path) -> None:
        event.mkdir(parents=True)
        with closing(sqlite3.connect(event / "event.db")) as db, db:
            db.executescript(SCHEMA)
            db.executemany(
                "INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?)",
                ((e["id"], e["stamp"], e["laptop"], e["deed"]["kind"], _text(e)) for e in self.entries.values()),
            )


def _text(entry: Fields) -> str:
    return json.dumps(entry, separators=(",", ":"), ensure_ascii=False)
