"""A faulty reader can send scans without end, faster than any screen could show them."""

from scanner.reader.framing import IsWhole

BURST = 500.0  # scans at once: a reader may send all that it has stored
RATE = 10.0  # scans a second after that, which is more than a hand can make
GARBLED = 10.0  # what a scan counts as if it is not even text


class Squelch:
    """Lets through whatever a person could scan, and only a trickle of a flood."""

    def __init__(self, is_whole: IsWhole) -> None:
        self._is_whole = is_whole
        self._allowance = BURST
        self._at: float | None = None
        self._passed: set[str] = set()  # whole codes, during this flood

    @property
    def flooded(self) -> bool:
        return self._allowance < BURST / 2

    def admits(self, text: str, at: float) -> bool:
        if self._at is not None:
            self._allowance = min(BURST, self._allowance + RATE * max(0, at - self._at))
        self._at = at
        if not self.flooded:
            self._passed.clear()
        if self._allowance >= 1:
            self._allowance = max(0, self._allowance - (GARBLED if "\ufffd" in text else 1))
            return True
        # Noise does not make up check letters, so a real card gets through. A stuck reader's does so once.
        if text not in self._passed and self._is_whole(text):
            self._passed.add(text)
            return True
        return False
