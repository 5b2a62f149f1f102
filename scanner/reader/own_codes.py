"""Matches a text to cards' own codes.

They have no check letters, and a keyboard's layout can turn one code into another: Y1042 into Z1042, or D104 into E104.
So a text counts only if it is the same card under every layout that the scans so far have left possible.
"""

import re
import string
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product

from scanner.reader.checked_codes import FoundCode, unchanged_under
from scanner.reader.known import KnownCodes
from scanner.reader.layouts import COMMON, Layout, fold, layouts
from scanner.reader.shown_layouts import ShownLayouts

LONGEST = 520  # characters: the longest own code, and a prefix
MOST_JUNK = 3  # characters that a reader may be set to send before a code, and after it
SHORTEST_IN_JUNK = 4
# A reader can be set to name the symbology (AIM) and the character set (ECI) before the text.
_PREFIX = re.compile(r"\A(\][A-Za-z]\d)?(\\\d{6})?")
_SHAPES = str.maketrans(string.ascii_lowercase + string.digits + string.punctuation, "a" * 26 + "0" * 10 + "-" * 32)


def without_prefix(text: str) -> str:
    return _PREFIX.sub("", text.strip()).strip()


@dataclass
class Fits:
    """The cards that a scan may be. It counts only if there is one, that one is `likely`, and the layout is shown."""

    likely: set[str] = field(default_factory=set)
    possible: set[str] = field(default_factory=set)
    layout_in_doubt: bool = False

    @property
    def codes(self) -> list[str]:
        return sorted(self.likely | self.possible)

    @property
    def certain(self) -> str | None:
        return self.codes[0] if self.likely and len(self.codes) == 1 and not self.layout_in_doubt else None

    def add(self, other: "Fits") -> None:
        self.likely |= other.likely
        self.possible |= other.possible
        self.layout_in_doubt |= other.layout_in_doubt


class OwnCodes:
    """Reads one reader's texts as own codes. Only text that came `by_keys` has been through a layout.

    A question would settle the layout. Unless it `can_ask` one, it takes a text that is a card's code as it stands, or
    that no common layout reads otherwise, provided that no layout makes it another of the event's cards.
    """

    def __init__(self, known: KnownCodes, *, by_keys: bool, can_ask: bool) -> None:
        self.by_keys = by_keys
        self._known = known
        self._can_ask = can_ask
        self._shown = ShownLayouts()

    def note_checked(self, found: FoundCode) -> None:
        """Learn the layout from a code that has check letters."""
        if self.by_keys and self._known.any_own:
            self._shown.narrow_to(found.layouts or unchanged_under(found.code, self._known))

    def confirm(self, text: str, code: str) -> None:
        """Learn the layout from a text that is known to have been this card."""
        if self.by_keys and self._known.own(code):
            for under in (self._shown.possible, layouts()):
                if fitting := [each for each, (_, cards) in self._under_each(text, under).items() if code in cards]:
                    self._shown.narrow_to(fitting)
                    return

    def fits(self, text: str, *, by_hand: bool = False) -> Fits:
        """A person who types a code presses the keys of the laptop's own layout, whichever it is."""
        if len(text) > LONGEST or not self._known.any_own:
            return Fits()
        fits = self._search(text)
        if self.by_keys and fits.certain and not (by_hand and self._cards([text])):
            fits.add(self._layout_doubts(text, fits.certain))
        return fits

    def starting(self, text: str) -> set[str]:
        """Return some of the codes that the text may yet become, or is."""
        if len(text) > LONGEST or not self._known.any_own:
            return set()
        readings = self._readings(text, self._shown.likely if text.isascii() else layouts())
        readings |= _unwrapped(readings)
        return {code for start in map(without_prefix, readings) if start for code in self._known.own_starting(start)}

    def _search(self, text: str) -> Fits:
        readings = self._readings(text, self._shown.likely)
        if cards := self._cards_in(readings):
            return Fits(likely=cards)
        # Some layouts shuffle the digits, and would make a card of any number.
        if self.by_keys and (not text.isascii() or any(map(str.isalpha, text))):
            cards = self._cards(self._readings(text, layouts()))
        if cards and not text.isascii():  # so the layout is an uncommon one
            return Fits(likely=cards)
        return Fits(possible=cards or self._cards(part for reading in readings for part in _parts(reading)))

    def _layout_doubts(self, text: str, code: str) -> Fits:
        """Return what else the text is, under the layouts that no scan has ruled out."""
        taken_as_it_is = not self._can_ask and code in self._cards_in([text])
        if taken_as_it_is and not any(map(str.isalpha, text)):
            return Fits()
        outcomes = self._under_each(text, self._shown.possible)
        rivals = {card for _, cards in outcomes.values() for card in cards}
        if taken_as_it_is:
            return Fits(possible=rivals, layout_in_doubt=code not in rivals)
        # Somebody else's card may have a code like ours, or be the text itself. Any other reading is no code.
        shapes = {_shape(reading) for readings, cards in outcomes.values() if cards for reading in readings}
        heeded = (found for layout, found in outcomes.items() if self._can_ask or layout.name in COMMON)
        foreign = (reading for readings, cards in heeded if not cards for reading in readings)
        doubt = code not in rivals or any(reading == fold(text) or _shape(reading) in shapes for reading in foreign)
        return Fits(possible=rivals, layout_in_doubt=doubt)

    def _under_each(self, text: str, under: Sequence[Layout]) -> dict[Layout, tuple[tuple[str, ...], frozenset[str]]]:
        """Return the readings and their cards, for each layout that can type the text."""
        readings = {layout: found for layout in under if (found := tuple(layout.readings(text)))}
        cards = {found: frozenset(self._cards_in(found)) for found in set(readings.values())}
        return {layout: (found, cards[found]) for layout, found in readings.items()}

    def _cards_in(self, readings: Collection[str]) -> set[str]:
        return self._cards(readings) or self._cards(_unwrapped(readings))

    def _readings(self, text: str, under: Sequence[Layout]) -> set[str]:
        return {text, *(reading for layout in under if self.by_keys for reading in layout.readings(text))}

    def _cards(self, readings: Iterable[str]) -> set[str]:
        texts = {text for reading in readings for text in (reading, without_prefix(reading)) if text}
        return {code for text in texts if (code := self._known.own(text))}


def _shape(reading: str) -> str:
    """Return where the letters, the digits and the signs are."""
    return reading.translate(_SHAPES)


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
