"""Finding a game's phrases in a run of words, and the nearest wording where there is none."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher, get_close_matches
from enum import Enum, auto
from typing import Any, NamedTuple

from engine.games.grammar.phrases import Phrase, Slot, Spelling, Words


class WordKind(Enum):
    TRIGGER = auto()
    CONDITION = auto()
    EFFECT = auto()


class Term(NamedTuple):
    """A phrase that was read, with its slots filled."""

    kind: WordKind
    value: Any
    cell: str  # its stored wording


class _Phrase(NamedTuple):
    kind: WordKind
    phrase: Phrase[Any]
    text: str
    words: Words


class Lexicon:
    """Every way to type each of a game's phrases."""

    def __init__(
        self, phrases: Mapping[WordKind, Sequence[Phrase[Any]]], slots: Mapping[str, Slot], spelling: Spelling
    ) -> None:
        self._slots, self._spelling = slots, spelling
        self._forms = [
            _Phrase(kind, phrase, text, spelling.words(text))
            for kind, each in phrases.items()
            for phrase in each
            for text in (phrase.form, *phrase.also)
        ]

    def read(self, words: Words) -> list[Term] | None:
        """Return the terms, or None if some words make no phrase. Raises ValueError for a number out of range."""
        found = list(self._scan(words))
        if (found[-1][2] if found else 0) < len(words):
            return None
        return [self._term(form, filled) for form, filled, _ in found]

    def nearest(self, words: Words, *, effects: int) -> list[str]:
        """Return some valid wordings with that many effects, the most like `words` first.

        It keeps what can be read at either end, and tries each phrase in place of the rest.
        """
        starts = [0, *(end for *_, end in self._scan(words))]
        ends = [end for end in range(1, len(words) + 1) if self._valid(words[end:]) is not None]
        best: dict[str, float] = {}
        for start, end in ((start, end) for start in starts[-3:] for end in ends[:4] if start < end):
            middle = words[start:end]
            guesses = {name: slot.nearest(middle) for name, slot in self._slots.items()}
            tries = {" ".join(self._spelling.words(form.text.format_map(guesses))) for form in self._forms}
            for close in get_close_matches(" ".join(middle), tries, 8, 0):
                tried = (*words[:start], *close.split(), *words[end:])
                terms = self._valid(tried)
                if terms and sum(term.kind is WordKind.EFFECT for term in terms) == effects:
                    likeness = SequenceMatcher(None, " ".join(words), " ".join(tried)).ratio()
                    cell = " ".join(term.cell for term in terms)
                    best[cell] = max(likeness, best.get(cell, 0))
        if best:
            return sorted(best, key=lambda cell: (-best[cell], cell))
        first = next(form for form in self._forms if (form.kind is WordKind.EFFECT) == bool(effects))
        return [first.text.format_map({name: slot.nearest(words) for name, slot in self._slots.items()})]

    def _valid(self, words: Words) -> list[Term] | None:
        try:
            return self.read(words)
        except ValueError:
            return None

    def _scan(self, words: Words) -> Iterator[tuple[_Phrase, dict[str, Words], int]]:
        """Yield the longest phrase at each place in turn, with its slots' words and its end, until none fits."""
        at = 0
        while at < len(words):
            fits = [(form, *fit) for form in self._forms if (fit := self._fit(form, words, at))]
            if not fits:
                return
            form, filled, at = max(fits, key=lambda fit: fit[2])
            yield form, filled, at

    def _fit(self, form: _Phrase, words: Words, at: int) -> tuple[dict[str, Words], int] | None:
        filled = {}
        for word in form.words:
            if word[0] == "{":
                if (end := self._slots[word[1:-1]].end(words, at, self._spelling)) is None:
                    return None
                filled[word[1:-1]], at = words[at:end], end
            elif at < len(words) and words[at] == word:
                at += 1
            else:
                return None
        return filled, at

    def _term(self, form: _Phrase, filled: Mapping[str, Words]) -> Term:
        read = {name: self._slots[name].read(filled[name], self._spelling) for name in form.phrase.slots}
        cell = form.phrase.form.format_map({name: text for name, (_, text) in read.items()})
        return Term(form.kind, form.phrase.make(*(value for value, _ in read.values())), cell)
