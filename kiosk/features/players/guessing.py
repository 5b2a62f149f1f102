"""Slows down a run of unknown codes, so that nobody can find live ones by trying."""

import math
from collections import deque

from engine.cards import Card
from engine.tally.verdicts import identify
from kiosk.core.booth import Booth

FREE = 5  # unknown codes before the first wait: people do try their badge and their lunch voucher
LONGEST_WAIT = 30  # seconds
RUN_ENDS = 120  # seconds with no unknown code. A known one does not end it, or a guesser would show one in between
REMEMBERED = 100


class Guessing:
    """Follows a run of unknown codes. Each after the first few doubles the wait before any code is looked at."""

    def __init__(self, booth: Booth) -> None:
        self._booth = booth
        self._run: deque[str] = deque(maxlen=REMEMBERED)
        self._last_at = 0.0

    def wait(self, now: float) -> int:
        """The seconds that are left."""
        extra = len(self._run) - FREE
        penalty = min(2**extra, LONGEST_WAIT) if extra > 0 else 0
        return max(0, math.ceil(penalty - abs(now - self._last_at)))

    def admits(self, text: str, now: float) -> bool:
        """During a wait a real card is turned away too, since any answer would tell it from a guess."""
        if self.wait(now):
            return False
        if abs(now - self._last_at) > RUN_ENDS:
            self._run.clear()
        if text not in self._run and not self._is_known(text):
            self._run.append(text)
            self._last_at = now
        return True

    def _is_known(self, text: str) -> bool:
        return isinstance(identify(self._booth.ledger, text), Card) or self._booth.passes.find(text) is not None
