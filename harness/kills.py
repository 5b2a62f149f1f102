"""Sends `kill -9` at seeded random moments of the real kiosk and the real commands."""

import json
import random
import shutil
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path

from engine.cards import Card, Team
from engine.store.audit import audit
from engine.store.database import Database
from engine.store.event_folder import PAGE
from engine.store.exchange import Exchange
from engine.store.log import Log, holds_event
from engine.store.queries.ledger import Ledger
from engine.store.second_copy import SecondCopy
from engine.store.sync_folder import sync_folders_in
from engine.tally.entries import Visit
from harness.drill import at_the_desk, unused_cards
from harness.format_1 import OldLog
from harness.rig import Rig

CARDS, CARDS_A_VISIT = 4_000, 5
IMPORTED = 2_000
VISITS_TO_SYNC = 125
AT_THE_DESK = 0.5  # seconds of counting within which the kiosk is killed


class Broken(Exception):
    """A promise did not hold after a kill."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Broken(otherwise)


def sound_entries(bench: Rig) -> set[str]:
    """Checks every page, and that each card stands as a replay of the log says."""
    with bench.open() as booth, closing(Log.create(None, booth.log.entries())) as replay:
        booth.log.check()
        copied = {line.entry_id for line in SecondCopy(bench.event).lines() if line}
        require(copied == booth.log.ids(), "the second copy did not catch up")
        ours, replayed = booth.ledger, Ledger(replay)
        require((ours.score(), [*ours.cards()]) == (replayed.score(), [*replayed.cards()]), "half an entry's effect")
        return booth.log.ids()


def require_whole_files(stick: Path) -> None:
    for sync_folder in sync_folders_in(stick):
        require(not Exchange(sync_folder).read(set()).bad, "half a file on the stick")


class Drill:
    """Each job is killed once a call, and says what it had done by then."""

    def __init__(self, folder: Path, seed: int = 0) -> None:
        self.folder, self.chance = folder, random.Random(seed)
        self.desk, self.source = self._laptop("desk"), self._laptop("source")
        self.desk.stock(CARDS, copies=10)
        self.desk.run("sync", folder / "desk" / "stick")
        self.cards: Iterator[Card] = iter(unused_cards(self.desk))
        self.offered: set[tuple[str, ...]] = set()
        self.acknowledged: set[tuple[str, ...]] = set()
        self._lasts: dict[str, float] = {}

        self.source.stock(IMPORTED)
        shutil.copytree(self.source.event, folder / "uncounted")
        codes = [card.code for card in unused_cards(self.source)]
        with self.source.open() as booth:
            with booth.log.writing():
                for n in range(VISITS_TO_SYNC):
                    booth.record(Visit(team=Team.HEROES, codes=tuple(codes[n::VISITS_TO_SYNC])))
            self.everything = booth.log.ids()
        self.source.run("sync", folder / "stick")

        self._old = OldLog("a" * 32, "Old desk")
        self._old.found(time.time(), dict.fromkeys(codes, 1), copies=10)
        for n in range(VISITS_TO_SYNC):
            self._old.record(time.time(), kind="visit", team="heroes", codes=codes[n::VISITS_TO_SYNC])
        self._old.save(folder / "format-1")

    @property
    def jobs(self) -> list[Callable[[], str]]:
        counting = [self.counting_at_the_kiosk, self.counting_by_command]
        return [*counting, self.importing, self.syncing, self.upgrading, self.repairing]

    def counting_at_the_kiosk(self) -> str:
        with at_the_desk(self.desk) as desk:
            killer = threading.Timer(self.chance.uniform(0, AT_THE_DESK), desk.process.kill)
            killer.start()
            with suppress(OSError):  # its terminal has closed
                while True:
                    cards, codes = self._next_visit()
                    desk.scan(cards)
                    desk.confirm()
                    self.acknowledged.add(codes)
            killer.join()
        with self.desk.open() as booth:
            booth.drafts.discard("desk")
        return self._require_visits(codes)

    def counting_by_command(self) -> str:
        _, codes = self._next_visit()
        said = self._kill("count", self.desk, "count", "--team", "heroes", "--json", *codes)
        if said and json.loads(said)["visit"]:
            self.acknowledged.add(codes)
        return self._require_visits(codes)

    def importing(self) -> str:
        bench = self._copy_of("uncounted")
        said = self._kill("import", bench, "cards", "import", self.source.folder / "cards.csv", "--again")
        sound_entries(bench)
        with bench.open() as booth:
            added = sum(1 for _ in booth.ledger.cards()) - IMPORTED
        require(added == IMPORTED or not (added or said), f"{added} cards of an import")
        return "whole" if added else "absent"

    def syncing(self) -> str:
        way = self.chance.choice(["out", "in", "join"])
        bench = self._copy_of({"out": "source/event", "in": "uncounted", "join": None}[way])
        stick = bench.folder / "stick"
        if way != "out":
            shutil.copytree(self.folder / "stick", stick)
        said = self._kill(way, bench, "sync", stick)
        held = sound_entries(bench) if holds_event(bench.event) else set()
        require(held >= self.everything or way == "in" or not (held or said), "half a join")
        if stick.exists():
            require_whole_files(stick)
        bench.run("sync", stick)
        [sync_folder] = sync_folders_in(stick)
        require(
            sound_entries(bench) == Exchange(sync_folder).read(set()).held >= self.everything, "a sync did not catch up"
        )
        return "finished" if said else "finished by the next"

    def upgrading(self) -> str:
        bench = self._copy_of("format-1")
        said = self._kill("upgrade", bench, "score")
        with closing(Database(bench.event / "event.db", 0)) as db:
            upgraded = db.format > 1
        self._require_old_event(bench)
        return "finished" if said else "whole" if upgraded else "finished by the next"

    def repairing(self) -> str:
        bench = self._copy_of("format-1")
        with bench.open() as booth:
            page = booth.log.db.value("SELECT rootpage FROM sqlite_master WHERE name = 'totals'")
        with (bench.event / "event.db").open("rb+") as file:
            file.seek(PAGE * self.chance.choice([0, page - 1]))  # the file is then replaced, or repaired in place
            file.write(bytes(PAGE))
        said = self._kill("repair", bench, "score", sign="event.db-damaged")
        self._require_old_event(bench)
        return "finished" if said else "finished by the next"

    def _require_old_event(self, bench: Rig) -> None:
        with bench.open() as booth:
            audit(booth.log)
            require(booth.log.ids() == set(self._old.entries), "an entry is lost")
            require(booth.score().heroes == IMPORTED, "the total has changed")

    def _laptop(self, name: str) -> Rig:
        shutil.rmtree(self.folder / name, ignore_errors=True)
        (self.folder / name).mkdir()
        return Rig(self.folder / name)

    def _copy_of(self, event: str | None) -> Rig:
        bench = self._laptop("victim")
        if event:
            shutil.copytree(self.folder / event, bench.event)
        return bench

    def _next_visit(self) -> tuple[list[Card], tuple[str, ...]]:
        cards = list(islice(self.cards, CARDS_A_VISIT))
        self.offered.add(codes := tuple(card.code for card in cards))
        return cards, codes

    def _require_visits(self, last: tuple[str, ...]) -> str:
        sound_entries(self.desk)
        require_whole_files(self.desk.folder / "stick")
        with self.desk.open() as booth:
            logged = [entry.payload.codes for entry in booth.log.entries() if isinstance(entry.payload, Visit)]
        require(self.acknowledged <= set(logged), "an acknowledged visit is lost")
        require(set(logged) <= self.offered and len(set(logged)) == len(logged), "half a visit, or one twice")
        return "acknowledged" if last in self.acknowledged else "whole" if last in logged else "absent"

    def _kill(self, job: str, bench: Rig, *arguments: object, sign: str = "event.db-shm") -> bytes:
        """Timed from when it first touches the event, or most kills would hit Python's start. Returns what it said.

        The window closes in on the time that the job takes to say that it is done.
        """
        touched = bench.event / (sign if bench.event.exists() else "")
        environment = bench.environment | {"PYTHONUNBUFFERED": "1"}
        with subprocess.Popen(
            bench.command(*arguments), env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        ) as child:
            while not touched.exists() and child.poll() is None:
                time.sleep(0.0005)
            window = self._lasts.get(job, 0.02 if job == "count" else 0.2)
            time.sleep(delay := self.chance.uniform(0, window))
            child.kill()
            said, complaint = child.communicate()
        require(child.returncode <= 0, f"{job} failed by itself: {complaint.decode()}")
        self._lasts[job] = (window + delay) / 2 if said else window * 1.15
        return said
