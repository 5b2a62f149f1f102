"""The frame that every dialog has."""

from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from kiosk.core.notices import Tone
from kiosk.ui.base import BaseScreen
from kiosk.ui.keys import GO_BACK
from scanner.scans import Scan, Unclear

R = TypeVar("R")


class Dialog(ModalScreen[R], BaseScreen[R]):
    """A box with a heading, its own `body` and its keys. Esc answers None; no scan answers it."""

    WIDE: ClassVar[bool] = True
    USUAL_KEYS = [GO_BACK]

    def __init__(self, heading: str = "", *, caption: str = "") -> None:
        """A `caption` stands in the border, where a heading would take a list's room."""
        super().__init__()
        self._heading, self._caption = heading, caption

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog wide" if self.WIDE else "dialog") as box:
            box.border_title = Content(self._caption) if self._caption else None
            if self._heading:
                yield Static(Content(self._heading), classes="heading")
            yield from self.body()
            yield from self.key_row()

    def scanned(self, scan: Scan) -> None:
        self._refuse_scan()

    def not_read(self, scan: Unclear) -> None:
        self._refuse_scan()

    def _refuse_scan(self) -> None:
        self.kiosk.speaker.play(Tone.WARNING)
        self.query_one(".dialog").border_subtitle = "Scan not used: close this, then scan again"

    def complain(self, text: str) -> None:
        """Show what is wrong, in a dialog that has a line of the class `trouble`."""
        self.query_one(".trouble", Static).update(Content(text))

    def answer(self, result: R | None) -> None:
        if self.is_active:  # a double press must not close the screen beneath too
            self.dismiss(result)

    def action_close(self) -> None:
        self.answer(None)
