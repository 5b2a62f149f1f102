"""Users' text, made safe to show, and the small grammar of messages."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import groupby

# Controls drive terminals, direction overrides reorder the text around them, and surrogates cannot be stored.
_UNSAFE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)


def clean_line(text: str) -> str:
    """One line of printable text."""
    if text.isascii() and text.isprintable():  # most is, and a long list has a hundred thousand cells
        return " ".join(text.split())
    return " ".join(unicodedata.normalize("NFC", _UNSAFE.sub("", " ".join(text.split()))).split())


def clean_text(text: str) -> str:
    """A message with its lines and spacing kept. It may quote a file's name, and that can hold anything."""
    return "\n".join(_UNSAFE.sub("", line) for line in text.split("\n"))


def shorten(text: str, limit: int = 40) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def plural(number: int, noun: str, nouns: str = "") -> str:
    return f"{number:,} {noun if number == 1 else nouns or noun + 's'}"


def word_list(words: Sequence[str], joiner: str = "and") -> str:
    """Return such as 'a, b and c'."""
    *others, last = words
    return f"{', '.join(others)} {joiner} {last}" if others else last


def ordinal(number: int) -> str:
    ending = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def number_ranges(numbers: Iterable[int]) -> str:
    """Such as '3, 7-9', as the printing commands take them."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)
