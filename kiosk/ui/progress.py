"""The dialog that shows a long job's progress, and can stop it."""

import threading

from textual.app import ComposeResult
from textual.widgets import ProgressBar

from engine.errors import BoothError
from kiosk.ui.dialog import Dialog
from kiosk.ui.keys import Key, KeyButton


class Stopped(BoothError):
    """The organiser has stopped a job before it changed anything."""

    def __init__(self) -> None:
        super().__init__("You stopped it. Nothing changed.")


class ProgressDialog(Dialog[None]):
    """The job runs on another thread. Esc stops it at its next report."""

    WIDE = False
    KEYS = [Key("Esc", "Stop", "close")]
    DEFAULT_CSS = """
    ProgressDialog ProgressBar, ProgressDialog Bar { width: 1fr; }
    ProgressDialog Bar > .bar--indeterminate { color: $muted; }
    """

    def __init__(self, words: str) -> None:
        super().__init__(words)
        self._stop = threading.Event()

    def body(self) -> ComposeResult:
        yield ProgressBar(show_eta=False)

    def on_mount(self) -> None:
        # Somebody is waiting, so the screen must not lock.
        self.set_interval(1, self.kiosk.guard.note_activity)

    def on_unmount(self) -> None:
        self._stop.set()

    def action_close(self) -> None:
        """Ask the job to stop, and stay open: a job that is too far on to stop must still say that it was done."""
        self._stop.set()
        self.query_one(KeyButton).relabel("Stopping, if it is not too late…")

    def report(self, done: int, total: int) -> None:
        if self._stop.is_set():
            raise Stopped
        self.call_later(self._show, done, total)

    def _show(self, done: int, total: int) -> None:
        for bar in self.query(ProgressBar):
            bar.update(total=total, progress=done)
