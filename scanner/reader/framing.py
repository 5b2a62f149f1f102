"""A reader's stream of characters, cut into scans."""

import re
from collections.abc import Callable

MAX_SCAN = 4096
ENDINGS = "\r\n\t\x02\x03\x04"  # CR, LF, Tab, STX, ETX, EOT

_PIECES = re.compile(f"[{ENDINGS}]")
_CONTROLS = re.compile("[\x00-\x1f\x7f\ufeff]")
# A reader can be set to name the symbology (AIM) and the character set (ECI) before the text.
_PREFIX = re.compile(r"\A\]Q\d(\\\d{6})?")

IsWhole = Callable[[str], bool]
"""Says that a text is certainly a complete scan, so a reader that sends no ending need not be waited for."""


class Framer:
    def __init__(self) -> None:
        self._held = ""

    @property
    def held(self) -> str:
        """What has come since the last ending. A scan that is too long is dropped."""
        return "" if len(self._held) > MAX_SCAN else _PREFIX.sub("", _CONTROLS.sub("", self._held).strip())

    @property
    def spoilt(self) -> bool:
        """What is held can no longer become a scan worth waiting for."""
        return len(self._held) > MAX_SCAN or "\ufffd" in self._held

    def feed(self, chunk: str) -> list[str]:
        scans = []
        for number, piece in enumerate(_PIECES.split(chunk)):
            if number:
                scans += self.flush()
            self._held = (self._held + piece)[: MAX_SCAN + 1]
        return scans

    def flush(self) -> list[str]:
        text, self._held = self.held, ""
        return [text] if text else []


def split_scans(text: str) -> list[str]:
    return Framer().feed(text + "\r")
