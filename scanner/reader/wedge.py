"""Tells a keyboard-wedge reader from a person, by pace.

Each character is held for a moment. If more follow at a machine's pace they are a scan; if not, they were typed.
"""

from dataclasses import dataclass

from scanner.reader.framing import ENDINGS, MAX_SCAN, IsWhole, split_scans

PACE = 0.05  # seconds between a reader's keys, at most
SILENCE = 0.25  # ends a scan that has no ending and is not known to be whole
SHORTEST_BURST = 4  # a quick typist rolls two or three keys together
LONGEST_RUN = 1.0  # seconds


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
        self._last = self._run_began = float("-inf")

    @property
    def waiting(self) -> bool:
        return bool(self._held)

    def key(self, character: str, at: float) -> list[Keyed]:
        keyed = self.idle(at)
        # A flood is made to wait whenever the screen is busy, so a short pause does not end one.
        flooding = self.endless(self._last) and at - self._last < LONGEST_RUN
        quick, self._last = self.quick(at), at
        if not (quick or flooding):
            self._run_began = at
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
        worth_waiting = SHORTEST_BURST <= len(self._held) <= MAX_SCAN and gap < SILENCE
        return [] if worth_waiting and not any(map(self._is_whole, split_scans(self._held))) else self.flush()

    def quick(self, at: float) -> bool:
        """Whether a key at this moment follows the last at a machine's pace."""
        return at - self._last < PACE

    def endless(self, at: float) -> bool:
        """Whether keys have come without a break for longer than any scan takes."""
        return self.quick(at) and at - self._run_began > LONGEST_RUN

    def scanning(self, at: float) -> bool:
        """Whether a key at this moment is in the middle of a scan."""
        return len(self._held) >= SHORTEST_BURST and self.quick(at)

    def flush(self) -> list[Keyed]:
        if len(self._held) >= SHORTEST_BURST:
            return self._burst()
        typed, self._held = self._held, ""
        return [Typed(typed)] if typed else []

    def _burst(self) -> list[Keyed]:
        held, self._held = self._held, ""
        return [Burst(text) for text in split_scans(held)]
