"""The phrases that a game brings to the grammar, and the blanks in them."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import pairwise
from typing import Any, Generic, Protocol, TypeVar

from engine.cells import parse_whole

T_co = TypeVar("T_co", covariant=True)
Words = tuple[str, ...]

NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_WORD = re.compile(r"\{\w+\}|\d+(?:\.\d+)?(?:s\b)?|[^\W\d_]+|[^\s+_]")


class Phrase(Generic[T_co]):
    """One trigger, condition or effect, as a designer types it.

    `form` is what is stored, so a released one must stay valid. `also` are other ways to type it. A `{name}` in them
    is one of the grammar's slots, and `make` is given the slots' values in the order of `form`.
    """

    def __init__(self, form: str, make: Callable[..., T_co], *also: str) -> None:
        self.form, self.make, self.also = form, make, also
        self.slots: list[str] = re.findall(r"\{(\w+)\}", form)


class Spelling:
    """Reduces text to the words that matter, so that case, plurals and a game's synonyms make no difference."""

    def __init__(self, synonyms: Mapping[str, str]) -> None:
        self._synonyms = {word: str(number) for number, word in enumerate(NUMBER_WORDS)} | dict(synonyms)
        longest_first = "|".join(map(re.escape, sorted(self._synonyms, key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<![^\W\d]|\{{)(?:{longest_first})(?![^\W\d]|\}})")

    def words(self, text: str) -> Words:
        text = re.sub(r"(?<=[a-z])(?:['’]s\b|['’-](?=[a-z]))", "", re.sub("[−–]", "-", text.casefold()))
        text = self._pattern.sub(lambda found: f" {self._synonyms[found[0]]} ", text)
        return tuple(
            word.removesuffix("s") if len(word) > 2 or word[0].isdigit() else word for word in _WORD.findall(text)
        )


class Slot(Protocol):
    """A blank in a phrase."""

    def end(self, words: Words, start: int, spelling: Spelling) -> int | None:
        """Return where the slot's words end, or None if they do not begin at `start`."""

    def read(self, words: Words, spelling: Spelling) -> tuple[Any, str]:
        """Return the value and its stored wording. Raises ValueError for one that is out of range."""

    def nearest(self, words: Words) -> str:
        """Return the valid wording that is most like something in `words`."""

    def examples(self) -> Sequence[str]: ...


@dataclass(frozen=True)
class Number:
    """A whole number. With `most` above 1 it is a tuple of up to that many, such as `4 3 2`."""

    low: int
    high: int
    most: int = 1

    def end(self, words: Words, start: int, spelling: Spelling) -> int | None:
        end = start
        while end < min(len(words), start + self.most) and words[end][0].isdecimal():
            end += 1
        return end if end > start else None

    def read(self, words: Words, spelling: Spelling) -> tuple[Any, str]:
        numbers = tuple(parse_whole(word, self.low, self.high) for word in words)
        return numbers if self.most > 1 else numbers[0], " ".join(map(str, numbers))

    def nearest(self, words: Words) -> str:
        typed = next((int(word) for word in words if word.isdecimal()), 1)
        return str(min(max(typed, self.low), self.high))

    def examples(self) -> Sequence[str]:
        return [str(number) for number in range(self.low, self.high + 1)]


class OneOf:
    """One of some names. Of those with the same value, the first is stored.

    With `most` above 1 it is a tuple of up to that many, joined by `or`.
    """

    def __init__(self, names: Mapping[str, Any], most: int = 1) -> None:
        self._names, self._most = names, most
        self._stored: dict[Any, str] = {value: name for name, value in reversed(list(names.items()))}
        self._spelt: dict[Spelling, dict[Words, Any]] = {}

    def end(self, words: Words, start: int, spelling: Spelling) -> int | None:
        return self._values(words, start, spelling)[1]

    def read(self, words: Words, spelling: Spelling) -> tuple[Any, str]:
        values = tuple(dict.fromkeys(self._values(words, 0, spelling)[0]))
        if len(values) > self._most:
            raise ValueError(f"name at most {self._most} with 'or'")
        return values if self._most > 1 else values[0], " or ".join(self._stored[value] for value in values)

    def nearest(self, words: Words) -> str:
        for cutoff in (1, 0.7):
            for typed in (*map(" ".join, pairwise(words)), *words):
                if close := get_close_matches(typed, list(self._names), 1, cutoff):
                    return self._stored[self._names[close[0]]]
        return self.examples()[0]

    def examples(self) -> Sequence[str]:
        return list(dict.fromkeys(self._stored[value] for value in self._names.values()))

    def _values(self, words: Words, at: int, spelling: Spelling) -> tuple[list[Any], int | None]:
        if spelling not in self._spelt:
            self._spelt[spelling] = {spelling.words(name): value for name, value in self._names.items()}
        names, values, end = self._spelt[spelling], [], None
        while name := max((name for name in names if words[at : at + len(name)] == name), key=len, default=None):
            values.append(names[name])
            end = at + len(name)
            if self._most == 1 or words[end : end + 1] != ("or",):
                break
            at = end + 1
        return values, end
