"""Finds checked codes and commands by their content alone, under any keyboard layout."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice, product
from typing import NamedTuple

from scanner.reader.known import KnownCodes
from scanner.reader.layouts import NOTHING, Layout, fold, layouts

MOST_READINGS = 4096  # of one text under one layout
FEWEST_LETTERS = 4  # different ones in a code. Fewer are a stuck key, which has thousands of readings.
SHORTEST_PIECE = 4  # a text of nothing but a code's letters is part of one
TELLING_RUN = 12  # so many of a code's letters in a row are no accident, under any layout
GROUPING = " -"  # a person may type these between letters


class FoundCode(NamedTuple):
    """A code was found at the end of a text."""

    code: str
    size: int  # in the text's characters
    layouts: tuple[Layout, ...] = ()  # those that turn it into that text, if it did not come as it is


class Alphabets:
    """An alphabet is what a code's letters become under a layout. A set of them is a number, with a bit for each."""

    def __init__(self, letters: str) -> None:
        self._letters = letters
        self._layouts: dict[str, list[Layout]] = {}
        for layout in layouts():
            for sent in (letters, letters.lower()):
                self._layouts.setdefault(layout.alphabet(sent), []).append(layout)
        self._alphabets = list(self._layouts)
        self._holding = lru_cache(maxsize=1024)(self._with_character)

    def keeping(self, letters: frozenset[str]) -> tuple[Layout, ...]:
        """Return the layouts that type these letters as themselves."""
        places = [(self._letters.index(letter), letter.lower()) for letter in letters]
        same = (alphabet for alphabet in self._alphabets if all(alphabet[at] == letter for at, letter in places))
        return tuple(layout for alphabet in same for layout in self._layouts[alphabet])

    def _with_character(self, character: str) -> int:
        if character == NOTHING:
            return 0
        return sum(1 << number for number, alphabet in enumerate(self._alphabets) if character in alphabet)

    def holding(self, text: str) -> int:
        """Return the alphabets that have every character of a folded text."""
        found = -1
        for character in text:
            if not (found := found & self._holding(character)):
                break
        return found

    def readings(self, text: str) -> dict[str, tuple[Layout, ...]]:
        readings: dict[str, tuple[Layout, ...]] = {}
        found = self.holding(text)
        while found:
            number = found.bit_length() - 1
            found ^= 1 << number
            alphabet = self._alphabets[number]
            pairs = list(zip(alphabet, self._letters, strict=True))
            choices = [[letter for typed, letter in pairs if typed == character] for character in text]
            for reading in map("".join, islice(product(*choices), MOST_READINGS)):
                readings[reading] = (*readings.get(reading, ()), *self._layouts[alphabet])
        return readings


alphabets_of = cache(Alphabets)


def known_at_end(text: str, known: KnownCodes) -> FoundCode | None:
    """Return the event's card or command that the text ends with."""
    last = fold(text[-TELLING_RUN:])
    if not alphabets_of(known.letters).holding(_ungrouped(last)) or len(set(text[-known.length :])) == 1:
        return None  # quickly, since this runs for each character of a flood
    for found in _readings_at_end(text, known.length, known):
        if known.checks_out(found.code) and known.has(found.code):
            return found
    for length in {len(command) for command in known.commands}:
        for found in _readings_at_end(text, length, known):
            if found.code in known.commands:
                return found
    return None


def checked_in(text: str, known: KnownCodes) -> tuple[int, FoundCode] | None:
    """Return a code that checks out, whichever event it is of, and where in the text it starts."""
    for end in range(known.length, len(text) + 1):
        for found in _readings_at_end(text[max(0, end - 2 * known.length) : end], known.length, known):
            if known.checks_out(found.code):
                return end - found.size, found
    return None


def unchanged_under(code: str, known: KnownCodes) -> tuple[Layout, ...]:
    """Return the layouts under which a code arrives as it is."""
    return alphabets_of(known.letters).keeping(frozenset(code))


def is_whole(text: str, known: KnownCodes) -> bool:
    """Return whether the text is as many of a code's letters as a code has, right or wrong."""
    letters = _ungrouped(text).upper()
    return len(letters) == known.length and not letters.strip(known.letters)


def is_piece(text: str, known: KnownCodes) -> bool:
    """Return whether the text is nothing but some of a code's letters."""
    return len(text) >= SHORTEST_PIECE and not text.upper().strip(known.letters)


def holds_damaged(text: str, known: KnownCodes) -> bool:
    """Return whether most of a code seems to be in the text, under any layout."""
    alphabets, text = alphabets_of(known.letters), fold(text)
    runs = (text[start : start + TELLING_RUN] for start in range(len(text) - TELLING_RUN + 1))
    # A long number has few different characters too, and is somebody's barcode.
    return any(alphabets.holding(run) and not run.isdecimal() for run in runs)


def _readings_at_end(text: str, length: int, known: KnownCodes) -> Iterator[FoundCode]:
    if len(text) < length or text[-1] == " ":
        return
    letters = _ungrouped(text)[-length:].upper()
    if len(letters) == length and not letters.strip(known.letters):
        yield FoundCode(letters, _span(text, length, GROUPING))
    typed = fold(text.replace(" ", "")[-length:])
    if len(typed) == length and len(set(typed)) >= FEWEST_LETTERS:
        for reading, under in alphabets_of(known.letters).readings(typed).items():
            if reading != letters:
                yield FoundCode(reading, _span(text, length, " "), under)


def _ungrouped(text: str) -> str:
    return text.replace(" ", "").replace("-", "")


def _span(text: str, letters: int, skipped: str) -> int:
    """Return how many characters the text's last so many letters take up."""
    places = [place for place, character in enumerate(text) if character not in skipped]
    return len(text) - places[-letters]
