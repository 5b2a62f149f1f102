"""Finding damage in the event's database without making the desk wait for it."""

import threading
from contextlib import closing
from pathlib import Path

from engine.errors import BoothError
from engine.store.log import Log
from kiosk.core.booth import Booth
from kiosk.core.logs import traced

FIRST, EVERY = 2.0, 600.0  # seconds until the whole file is read: after the start, and from then on


def quick_check(booth: Booth) -> None:
    """Asks what the first screen will ask, so that damage there is met before anything is drawn."""
    ledger = booth.ledger
    _ = booth.log.event_id, ledger.name, ledger.batches(), booth.score(), booth.counting_closed
    if visit := ledger.latest_visit(booth.laptop.id):
        _ = ledger.codes_of(visit.id), ledger.points_of(visit.id)


class IntegrityChecker:
    """A thread. What it finds is left as the database's mark."""

    def __init__(self, event: Path) -> None:
        self._stopping = threading.Event()
        threading.Thread(target=self._run, args=[event], name="integrity", daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()

    def _run(self, event: Path) -> None:
        pause = FIRST
        while not self._stopping.wait(pause):
            pause = EVERY
            with traced(BoothError, OSError), closing(Log.open(event)) as log:
                log.check()
