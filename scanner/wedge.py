"""Tells a keyboard-wedge reader from a person, by pace.

Each character is held for a moment. If more follow at a machine's pace they are a scan; if not, they were typed.
"""

from dataclasses import dataclass

from scanner.framing import ENDINGS, MAX_SCAN, IsWhole, split_scans

PACE = 0.05  # seconds between a reader's keys, at most
SILENCE = 0.25  # ends a scan that has no ending and is not known to be whole
SHORTEST_BURST = 4  # a quick typist rolls two or three keys together


@dataclass(frozen=True)
class Burst:
    text: str


@dataclass(frozen=True)
class Typed:
    text: str


@dataclass(frozen=True)
class Ending:
    """Enter, Tab or the like, at a person's pace."""

    character: str


Keyed = Burst | Typed | Ending


class Wedge:
    def __init__(self, is_whole: IsWhole) -> None:
        self._is_whole = is_whole
        self._held = ""
        self._last = float("-inf")

    @property
    def waiting(self) -> bool:
        return bool(self._held)

    def key(self, character: str, at: float) -> list[Keyed]:
        keyed = self.idle(at)
        quick, self._last = at - self._last < PACE, at
        if character not in ENDINGS:
            self._held = (self._held + character)[: MAX_SCAN + 1]
        elif self._held:
            keyed += self._burst()
        elif not quick:  # a quick one is the LF of a CR LF
            keyed.append(Ending(character))
        return keyed

    def idle(self, now: float) -> list[Keyed]:
        gap = now - self._last
        if not self._held or gap < PACE:
            return []
        if len(self._held) < SHORTEST_BURST or gap >= SILENCE or any(map(self._is_whole, split_scans(self._held))):
            return self.flush()
        return []

    def scanning(self, at: float) -> bool:
        """Whether a key at this moment is in the middle of a scan."""
        return len(self._held) >= SHORTEST_BURST and at - self._last < PACE

    def flush(self) -> list[Keyed]:
        if len(self._held) >= SHORTEST_BURST:
            return self._burst()
        typed, self._held = self._held, ""
        return [Typed(typed)] if typed else []

    def _burst(self) -> list[Keyed]:
        held, self._held = self._held, ""
        return [Burst(text) for text in split_scans(held)]
