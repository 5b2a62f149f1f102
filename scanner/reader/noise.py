"""A faulty reader can send scans and control keys without end, faster than any screen could show them."""

from collections import deque

from scanner.reader.pace import PACE, SHORTEST_BURST

BURST = 500.0  # scans at once: a reader may send all that it has stored
RATE = 10.0  # scans a second after that, which is more than a hand can make
GARBLED = 10.0  # what a scan counts as if it is not even text

MAX_SCAN = 4096  # characters
LONGEST_SCAN = 1.0  # seconds
SUFFIX = 0.01  # seconds after a scan's ending in which a key is still the reader's
MANY_STRAYS, WITHIN = 8, 1.0  # so many stray keys in so many seconds are noise
HUSH = 0.25  # seconds after noise in which no key is trusted
LONG_HUSH = 5.0  # and in which no risky one is, since a busy laptop can stall a flood


class RateLimiter:
    """Lets through whatever a person could scan, and only a trickle of a flood."""

    def __init__(self) -> None:
        self._allowance = BURST
        self._at: float | None = None
        self._passed: set[str] = set()  # checked codes, during this flood

    def admits(self, text: str, at: float, *, checked: bool) -> bool:
        if self._at is not None:
            self._allowance = min(BURST, self._allowance + RATE * max(0, at - self._at))
        self._at = at
        if self._allowance >= BURST / 2:
            self._passed.clear()
        if self._allowance >= 1:
            self._allowance = max(0, self._allowance - (GARBLED if "\ufffd" in text else 1))
            return True
        # Noise does not make up check letters, so a real card gets through. A stuck reader's does so once.
        if checked and text not in self._passed:
            self._passed.add(text)
            return True
        return False


class StrayKeys:
    """Tells a reader's control keys from a person's, so that no scan or noise presses anything."""

    def __init__(self) -> None:
        self._last = self._run_began = float("-inf")
        self._run = 0  # quick characters since the last ending
        self._unbroken = 0  # characters since the last real pause
        self._strays = deque([float("-inf")] * MANY_STRAYS, MANY_STRAYS)

    def character(self, at: float, *, ending: bool) -> None:
        gap = at - self._last
        if gap >= PACE:
            self._run_began = at
        # A fast flood is made to wait whenever the screen is busy, so it is known by its length.
        self._unbroken = self._unbroken + 1 if gap < LONGEST_SCAN else 1
        self._run = 0 if ending else 1 + (self._run if gap < PACE else 0)
        self._last = at

    def noise(self, at: float) -> None:
        """Bytes came that gave no keys at all. A scrap of them that does give one is no person's."""
        self._strays.extend([at] * MANY_STRAYS)

    def is_stray(self, at: float, *, function_key: bool, control: bool, escape: bool) -> bool:
        """Takes each key that is no character."""
        quiet, quick = at - self._strays[-1], at - self._last < PACE
        flood = at - self._run_began > LONGEST_SCAN or self._unbroken > MAX_SCAN
        if self._strays[-1] - self._strays[0] < WITHIN and quiet < (LONG_HUSH if control or escape else HUSH):
            stray = True
        elif quick and flood and quiet > WITHIN:
            stray = not function_key  # a flood of plain text must not lock staff out
        elif at - max(self._last, self._strays[-1]) < SUFFIX and not function_key:
            stray = True
        else:
            stray = quick and (control or self._run >= SHORTEST_BURST)
        if stray:
            self._strays.append(at)
        return stray
