import time
from collections.abc import Callable

from textual.widgets import Input

from kiosk.features.access.pin import LONGEST

HUSH = 0.5  # seconds of quiet that end a slow reader's scan


class PinField(Input):
    """A field that takes a PIN.

    A slow reader types like a person, so what is no PIN wipes the field, and the rest of that scan is dropped.
    """

    DEFAULT_CSS = "PinField, PinField:focus { padding: 0; background: $panel; }"

    def __init__(self, placeholder: str) -> None:
        super().__init__(placeholder=placeholder, password=True, compact=True, select_on_focus=False)
        self._spoilt_at = float("-inf")

    def take(self, text: str) -> None:
        now = time.monotonic()
        if text.isascii() and text.isdigit() and len(self.value + text) <= LONGEST and now - self._spoilt_at > HUSH:
            self.replace(text, *self.selection)
        else:
            self._spoilt_at, self.value = now, ""

    def wipe(self) -> None:
        """After a scan, whose first keys may be here."""
        self._spoilt_at, self.value = float("-inf"), ""

    def end(self, is_card: Callable[[str], bool]) -> None:
        """After Enter or Tab. A card's own code may be all digits."""
        self._spoilt_at = float("-inf")
        if any(is_card(self.value[start:]) for start in range(len(self.value))):
            self.value = ""
