"""Matches a text to cards' own codes. They have no check letters, so every likely reading is tried."""

import re
import string
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product

from scanner.reader.known import KnownCodes
from scanner.reader.layouts import Layout, common_layouts, layouts

LONGEST = 520  # characters: the longest own code, and a prefix
MOST_JUNK = 3  # characters that a reader may be set to send before a code, and after it
SHORTEST_IN_JUNK = 4
# A reader can be set to name the symbology (AIM) and the character set (ECI) before the text.
_PREFIX = re.compile(r"\A(\][A-Za-z]\d)?(\\\d{6})?")


def without_prefix(text: str) -> str:
    return _PREFIX.sub("", text.strip()).strip()


@dataclass
class Fits:
    """These are the cards that a scan may be. It counts only if there is one, and that one is `likely`."""

    likely: set[str] = field(default_factory=set)
    possible: set[str] = field(default_factory=set)

    @property
    def codes(self) -> list[str]:
        return sorted(self.likely | self.possible)

    @property
    def certain(self) -> str | None:
        return self.codes[0] if self.likely and len(self.codes) == 1 else None


class OwnCodes:
    """This reads one reader's texts as own codes. Only text that came `by_keys` has been through a layout."""

    def __init__(self, known: KnownCodes, *, by_keys: bool) -> None:
        self._known = known
        self._by_keys = by_keys
        self.shown_layouts: Sequence[Layout] = ()  # by the last checked code

    def fits(self, text: str) -> Fits:
        if len(text) > LONGEST or not self._known.any_own:
            return Fits()
        readings = self._readings(text, self._likely_layouts())
        if cards := self._cards(readings) or self._cards(_unwrapped(readings)):
            return Fits(likely=cards)
        # Some layouts shuffle the digits, and would make a card of any number.
        if self._by_keys and (not text.isascii() or sum(map(str.isalpha, text)) > 1):
            cards = self._cards(self._readings(text, layouts()))
        if cards and not text.isascii():  # so the layout is an uncommon one
            return Fits(likely=cards)
        return Fits(possible=cards or self._cards(part for reading in readings for part in _parts(reading)))

    def starting(self, text: str) -> set[str]:
        """Return some of the codes that the text may yet become, or is."""
        if len(text) > LONGEST or not self._known.any_own:
            return set()
        readings = self._readings(text, self._likely_layouts() if text.isascii() else layouts())
        readings |= _unwrapped(readings)
        return {code for start in map(without_prefix, readings) if start for code in self._known.own_starting(start)}

    def _likely_layouts(self) -> Sequence[Layout]:
        return (*common_layouts(), *self.shown_layouts)

    def _readings(self, text: str, under: Sequence[Layout]) -> set[str]:
        return {text, *(reading for layout in under if self._by_keys for reading in layout.readings(text))}

    def _cards(self, readings: Iterable[str]) -> set[str]:
        texts = {text for reading in readings for text in (reading, without_prefix(reading)) if text}
        return {code for text in texts if (code := self._known.own(text))}


def _unwrapped(readings: Collection[str]) -> set[str]:
    """Return the readings without the signs at their ends.

    On AZERTY a digit arrives as a sign, so only what is a sign in every reading may go.
    """
    before, after = min(map(_signs, readings)), min(_signs(reading[::-1]) for reading in readings)
    cuts = list(product(range(before + 1), range(after + 1)))
    return {reading[start : len(reading) - end] for reading in readings for start, end in cuts}


def _signs(text: str) -> int:
    return min(MOST_JUNK, len(text) - len(text.lstrip(string.punctuation)))


def _parts(text: str) -> list[str]:
    """Return the text without a few characters at its ends. A number is not cut: 12345 is not 1234 and junk."""
    cuts = [
        place
        for place in range(len(text) + 1)
        if not (0 < place < len(text) and text[place - 1 : place + 1].isdecimal())
    ]
    starts, ends = [cut for cut in cuts if cut <= MOST_JUNK], [cut for cut in cuts if cut >= len(text) - MOST_JUNK]
    return [text[start:end] for start in starts for end in ends if end - start >= SHORTEST_IN_JUNK]
