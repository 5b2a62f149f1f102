"""What the fault drills share: checks that fail the run, and a kiosk worked through its serial reader."""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import psutil

from engine.cards import Card
from harness.rig import OnPty, Rig

F2, F5, F9 = "\x1bOQ", "\x1b[15~", "\x1b[20~"


class Checks:
    """Prints each check of a drill, and remembers those that failed."""

    def __init__(self) -> None:
        self.failed: list[str] = []

    def __call__(self, holds: bool, words: str) -> None:
        print(words if holds else f"FAILED: {words}", flush=True)
        self.failed += [] if holds else [words]

    def finish(self) -> None:
        sys.exit(1 if self.failed else 0)


class Counter:
    """A volunteer at the real kiosk. Cards that follow one another must have different names."""

    def __init__(self, kiosk: OnPty, reader: int) -> None:
        self.kiosk = kiosk
        self.reader = reader
        self.process = psutil.Process(kiosk._child.pid)
        self._punching = False

    @property
    def processor_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    def pick_team(self) -> None:
        self.kiosk.send(F2)
        self.kiosk.wait_for("Counting for")
        self._punching = False

    def scan(self, cards: Sequence[Card]) -> float:
        """Seconds until the last one's verdict is drawn."""
        if self._punching:  # a card so soon would be taken for one of the last visit's
            self.pick_team()
        sent = time.perf_counter()
        os.write(self.reader, "".join(f"{card.code}\r" for card in cards).encode())
        return self.kiosk.wait_for(f"GOOD  {cards[-1].design.name}") - sent

    def confirm(self) -> float:
        sent = time.perf_counter()
        self.kiosk.send(F2 + F5)
        self._punching = True
        return self.kiosk.wait_for("PUNCH") - sent


@contextmanager
def at_the_desk(bench: Rig) -> Iterator[Counter]:
    with bench.kiosk("--camera", "off") as (kiosk, reader):
        kiosk.wait_for("Reader: ready")
        yield Counter(kiosk, reader)


def unused_cards(bench: Rig) -> list[Card]:
    """One of each design, then a second of each, and so on."""
    with bench.open() as booth:
        copies: dict[str, list[Card]] = {}
        for card, standing in booth.ledger.cards():
            if not standing.used:
                copies.setdefault(card.design_id, []).append(card)
    return [card for layer in zip(*copies.values(), strict=False) for card in layer]
