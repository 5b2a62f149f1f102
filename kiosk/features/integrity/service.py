"""Keeps the open event sound without making the desk wait for it."""

import os
import subprocess
import sys
import time
from pathlib import Path

import engine
from engine.errors import BoothError
from engine.store.repair import last_repair
from kiosk.core.booth import Booth
from kiosk.core.logs import trace, traced
from kiosk.core.session import Service, Session
from scanner.scans import DeviceState, Health

FIRST, EVERY = 10.0, 600.0  # seconds until an audit: after the start, and from then on
HELD_FOR = 30.0  # seconds for which an order to punch may put off opening the event again
TOLD_FOR = 600.0  # seconds for which the status line tells of a repair


def quick_check(booth: Booth) -> None:
    """Asks what the first screen will ask, so that damage there is met before anything is drawn."""
    ledger = booth.ledger
    _ = ledger.name, ledger.batches(), booth.score(), booth.counting_closed
    if visit := booth.laptops.own_latest_visit():
        _ = ledger.codes_of(visit.id), ledger.points_of(visit.id)


class IntegrityService(Service):
    """Audits the event, has it repaired, and opens it again when its folder has been replaced."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._booth = session.booth
        self._audit: subprocess.Popen[str] | None = None
        self._repairing = False
        self._beyond_repair = False
        self._due = time.monotonic() + FIRST
        self._reopen_by = float("inf")
        self._shown: DeviceState | None = None
        self.log_changed()

    def log_changed(self) -> None:
        """New entries may show that this laptop has a clone."""
        if not self._booth.log.db.marked_damaged:
            with traced(BoothError):
                self._booth.announce()

    def tick(self) -> None:
        log = self._booth.log
        self._collect()
        damaged = log.db.marked_damaged
        if log.replaced or self._beyond_repair:
            self._show(DeviceState(Health.TROUBLE, "damaged" if damaged else "replaced"))
            self._reopen_by = min(self._reopen_by, time.monotonic() + HELD_FOR)
            if time.monotonic() > self._reopen_by or not any(each.holds_screen for each in self.session.services):
                self.session.reopen()
            return
        if not self._audit and (damaged or time.monotonic() > self._due):
            self._start(repairing=damaged)
        if damaged:
            self._show(DeviceState(Health.TROUBLE, "repairing"))
        elif abs(time.time() - last_repair(self._booth.folder)) < TOLD_FOR:
            self._show(DeviceState(Health.IDLE, "repaired"))
        else:
            self._show(None)

    def stop(self) -> None:
        if self._audit:
            self._audit.kill()  # whatever it writes is whole or absent
            self._audit.communicate()
        self._show(None)

    def _start(self, *, repairing: bool) -> None:
        """Start the audit as a process: a thread that replays the log would keep the interpreter from the desk."""
        self._due, self._repairing = time.monotonic() + EVERY, repairing
        command = [sys.executable, "-P", "-m", "engine.store.audit", str(self._booth.folder.absolute())]
        environment = os.environ | {"PYTHONPATH": str(Path(engine.__file__).parents[1])}
        try:
            self._audit = subprocess.Popen(
                command,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                errors="replace",
            )
        except OSError as error:
            trace(error)
            self._beyond_repair = repairing

    def _collect(self) -> None:
        if self._audit and self._audit.poll() is not None:
            if said := self._audit.communicate()[1].strip():
                trace(BoothError(said))
            # Opening the event afresh repairs it, or leads to the welcome screen, which asks for a backup.
            self._beyond_repair = self._repairing and self._audit.returncode != 0
            self._audit = None

    def _show(self, state: DeviceState | None) -> None:
        if state != self._shown:
            self._shown = state
            self.session.set_status("Event", state)
