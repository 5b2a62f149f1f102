"""The frame that every dialog has."""

from typing import TYPE_CHECKING, TypeVar, cast

from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from kiosk.core.notices import Tone
from kiosk.ui.screen import Listener
from scanner.scans import Scan

if TYPE_CHECKING:
    from kiosk.app.app import KioskApp

R = TypeVar("R")


class Dialog(ModalScreen[R], Listener):
    """Esc closes it with None. No scan ever answers it."""

    BINDINGS = [("escape", "close")]

    @property
    def kiosk(self) -> "KioskApp":
        return cast("KioskApp", self.app)

    def scanned(self, scan: Scan) -> None:
        self.kiosk.speaker.play(Tone.WARNING)
        self.query_one(".dialog").border_subtitle = "Scan not used: close this, then scan again"

    def complain(self, text: str) -> None:
        """For a dialog that has a line of the class `trouble`."""
        self.query_one(".trouble", Static).update(Content(text))

    def answer(self, result: R | None) -> None:
        if self.is_active:  # a double press must not close the screen beneath too
            self.dismiss(result)

    def action_close(self) -> None:
        self.answer(None)
