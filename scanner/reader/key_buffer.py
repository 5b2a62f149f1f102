"""The characters that have come since the last ending or code, and when each came."""

from scanner.reader import pace
from scanner.reader.layouts import LIGATURES
from scanner.reader.noise import MAX_SCAN


class KeyBuffer:
    """The start of the text may be *spent*: given to a field or reported, but kept, since it may begin a code.

    The rest is *held*. Without `people`, only a reader can have sent it.
    """

    def __init__(self, *, people: bool) -> None:
        self.people = people
        self.clear()

    def clear(self) -> None:
        self.text = ""
        self.times: list[float] = []
        self.spent = 0  # characters
        self.reported = False  # what is spent was reported as not read
        self.overlong = False

    @property
    def held(self) -> str:
        return self.text[self.spent :]

    @property
    def from_reader(self) -> bool:
        return not self.people or pace.is_burst(self.times[self.spent :])

    @property
    def is_steady(self) -> bool:
        return pace.is_steady(self.times[self.spent :])

    def by_hand(self, start: int = 0) -> bool:
        return self.people and pace.is_by_hand(self.times[start:])

    def add(self, character: str, at: float) -> None:
        if (ligature := LIGATURES.get(self.text[-1:] + character)) and self.held:
            self.text = self.text[:-1] + ligature
        else:
            self.text += character
            self.times.append(at)

    def spend(self, *, reported: bool = False) -> str:
        """Return what was held."""
        held, self.spent = self.held, len(self.text)
        self.reported |= reported
        return held

    def cut_at(self, end: int) -> None:
        self.text, self.times = self.text[:end], self.times[:end]

    def limit(self, kept: int) -> None:
        """Past the longest scan, keep only the last characters."""
        if len(self.text) > MAX_SCAN:
            self.overlong |= len(self.held) > MAX_SCAN - kept
            self.spent = max(0, self.spent - len(self.text) + kept)
            self.text, self.times = self.text[-kept:], self.times[-kept:]
