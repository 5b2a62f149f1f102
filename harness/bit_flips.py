"""Flips one bit in an event's files or on its stick, seals, and holds the result to the independent tally."""

import random
import shutil
import time
from collections.abc import Callable
from dataclasses import asdict
from enum import Enum
from pathlib import Path
from typing import TypeVar

from engine.cards import Team
from engine.store.database import Damaged
from engine.tally.entries import Batch, BatchRow
from harness.paper_tally import PaperTally
from harness.staff import Staffed
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.features.backup.syncing import sync
from kiosk.features.closing import closing

T = TypeVar("T")

CARDS, COPIES, VISITS = 400, 10, 60


class Target(Enum):
    """The files in which a bit is flipped."""

    DATABASE = "event/event.db"
    SECOND_COPY = "event/event.copy"
    STICK = "stick/cardbooth-*/**/*.*"


class Outcome(Enum):
    """How the seal went after a flip."""

    UNHARMED = "right, with nothing to repair in the database"
    REPAIRED = "right, after repairing it"
    REFUSED = "refused with the cause"
    WRONG = "WRONG"


class BitFlips:
    """Flips one bit, and then seals.

    Two laptops have counted, and the second has closed. Each trial starts from a copy of the first and the stick.

    For a flip on the laptop it has every entry, and seals with no stick. For one on the stick it has yet to sync.
    """

    def __init__(self, folder: Path, seed: int = 0) -> None:
        self._folder, self._chance = folder, random.Random(seed)
        worth = {f"card-{n}": n // COPIES + 1 for n in range(CARDS)}
        self.paper, stick = PaperTally(worth), (folder / "first" / "stick", set[str]())
        laptops = {name: Laptop.this(name, folder / name / "home") for name in ("first", "second")}
        with Booth.found(folder / "first" / "event", laptops["first"], "Drill") as booth:
            design = {"name": "Card", "team": "heroes", "symbol": "rock"}
            rows = [
                BatchRow(design=design | {"points": n + 1}, codes=tuple(list(worth)[n * COPIES :][:COPIES]))
                for n in range(CARDS // COPIES)
            ]
            booth.record(Batch(game="heroes", digest="", rows=tuple(rows)))
        for name, laptop in laptops.items():
            sync(folder / name / "event", laptop, stick[0])
        first, second = (
            Staffed(folder / name / "event", each, time.time, self.paper) for name, each in laptops.items()
        )
        first.sync(*stick)
        closing.take_seal(second.booth)
        second.sync(*stick)
        first.sync(*stick)  # and so gives the seal up
        self._play(first, second, list(worth))
        closing.give_seal(second.booth, closing.find_laptop(second.booth, "first"))
        closing.close(second.booth)
        second.sync(*stick)
        for desk in (first, second):
            desk.booth.close()
        shutil.copytree(folder / "first", folder / "behind")
        sync(first.booth.folder, first.booth.laptop, stick[0])

    def _play(self, first: Staffed, second: Staffed, cards: list[str]) -> None:
        chance = self._chance
        for visit in range(VISITS):
            desk = (first, second)[visit % 2]
            desk.count(chance.choice([*Team]), chance.sample(cards, 5))
            if visit % 10 == 7:
                desk.undo(chance.choice(desk.live_visits))
            elif visit % 10 == 8:
                desk.move(chance.choice(desk.live_visits), chance.choice([*Team]))
            elif visit % 10 == 6:
                desk.move_cards(chance.choice(desk.live_visits), chance.choice([*Team]), every=2)
            elif visit % 10 == 9:
                desk.void(chance.sample(cards, 2), strike=True)

    def trial(self, target: Target, bit: int | None = None) -> Outcome:
        """The bit is any of the target's, unless given. An error that is no refusal of the seal is raised."""
        here = self._folder / "trial"
        shutil.rmtree(here, ignore_errors=True)
        skipped = shutil.ignore_patterns(*([] if target is Target.STICK else ["stick"]))
        shutil.copytree(self._folder / ("behind" if target is Target.STICK else "first"), here, ignore=skipped)
        files = sorted(here.glob(target.value))
        [path] = self._chance.choices(files, [file.stat().st_size for file in files])
        data = bytearray(path.read_bytes())
        self.bit = self._chance.randrange(8 * len(data)) if bit is None else bit
        data[self.bit // 8] ^= 1 << self.bit % 8
        path.write_bytes(data)

        event, laptop = here / "event", Laptop.this("first", here / "home")

        def seal() -> tuple[dict[str, int], bool]:
            with Booth.open(event, laptop) as booth:
                before = booth.log.revision()[1]
                closing.seal(booth)
                return asdict(booth.score()), bool(booth.log.repaired) or booth.log.revision()[1] != before

        try:
            if target is Target.STICK:
                sync(event, laptop, here / "stick")
            sealed, repaired = _as_a_command(seal)
        except closing.NotReady:
            return Outcome.REFUSED if target is Target.STICK else Outcome.WRONG  # the laptop has two of everything
        if sealed != self.paper.score():
            return Outcome.WRONG
        return Outcome.REPAIRED if repaired else Outcome.UNHARMED


def _as_a_command(job: Callable[[], T]) -> T:
    """A command that meets damage runs once more."""
    try:
        return job()
    except Damaged:
        return job()
