"""Reading and writing a cell of abilities.

    cell      = sentence, joined by ";" or "."
    sentence  = [trigger and conditions ":"] clause, joined by "and" or ","
    clause    = effect [conditions]  |  "players:" any text, to the end of the cell

What stands before a colon holds for the rest of its sentence. A condition after an effect holds for that effect alone.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Generic, TypeVar

from engine.games.grammar.lexicon import Lexicon, Term, WordKind
from engine.games.grammar.phrases import Phrase, Slot, Spelling
from engine.words import clean_line, shorten

LONGEST_CELL = 300
LONGEST_PLAYERS_TEXT = 120
MOST_CONDITIONS = 2  # of one effect
T = TypeVar("T")  # a game's triggers
C = TypeVar("C")  # its conditions
E = TypeVar("E")  # its effects

_PLAYERS = re.compile(r"(?<!both )(?<!all )\bplayers ?:", re.IGNORECASE)
_SENTENCE_END = re.compile(r";|(?<!\bvs)\.(?!\d)", re.IGNORECASE)
_PART_END = re.compile(r"(:|[,&]|\band\b|\bthen\b)", re.IGNORECASE)


@dataclass(frozen=True)
class Ability(Generic[T, C, E]):
    """One effect, with when it acts and what must then be true."""

    trigger: T | None  # None: the usual moment for this effect on this kind of card
    conditions: tuple[C, ...]
    effect: E
    head: str  # the stored wording before the colon
    clause: str  # and after it

    def __str__(self) -> str:
        return f"{self.head}: {self.clause}" if self.head else self.clause


def write(abilities: Sequence[Ability[T, C, E]]) -> str:
    """Return the cell as it is stored. Reading that gives the same abilities."""
    cell = ""
    for number, ability in enumerate(abilities):
        if number and ability.head == abilities[number - 1].head:
            cell += f" and {ability.clause}"
        else:
            cell += f"; {ability}" if number else str(ability)
    return cell


class _UnreadPart(Exception):
    def __init__(self, part: str, effects: int) -> None:
        self.part, self.effects = part, effects


def _anything_suits(_: object) -> None:
    pass


@dataclass(frozen=True, eq=False)
class Grammar(Generic[T, C, E]):
    """One game's vocabulary. No phrase may hold `and`, `then` or a punctuation mark, since those divide a cell."""

    triggers: Sequence[Phrase[T]]
    conditions: Sequence[Phrase[C]]
    effects: Sequence[Phrase[E]]
    players: Callable[[str], E]  # makes the effect that is left to the players, from its text
    slots: Mapping[str, Slot]
    synonyms: Mapping[str, str]  # whole words or runs of them, in lower case. One that maps to "" is ignored
    most: int  # effects that fit on a card

    def parse(
        self, cell: object, check: Callable[[tuple[Ability[T, C, E], ...]], object] = _anything_suits
    ) -> tuple[Ability[T, C, E], ...]:
        """Raises ValueError, with the nearest valid wording where words are not understood.

        `check` raises ValueError for abilities that do not suit the card, so that no such wording is suggested.
        """
        text = clean_line(str(cell))
        if len(text) > LONGEST_CELL:
            raise ValueError(f"{len(text):,} characters do not fit on a card. Keep it to {LONGEST_CELL}")
        parsed = self._remembered(text, check)
        if isinstance(parsed, str):
            raise ValueError(parsed)
        return parsed

    @cached_property
    def _spelling(self) -> Spelling:
        return Spelling(self.synonyms)

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(
            {WordKind.EFFECT: self.effects, WordKind.CONDITION: self.conditions, WordKind.TRIGGER: self.triggers},
            self.slots,
            self._spelling,
        )

    @cached_property
    def _remembered(self) -> Callable[..., tuple[Ability[T, C, E], ...] | str]:
        """A list repeats its cells, and its mistakes too."""

        @lru_cache(maxsize=4096)
        def abilities_or_mistake(text: str, check: Callable[..., object]) -> tuple[Ability[T, C, E], ...] | str:
            try:
                return self._parse(text, {})
            except _UnreadPart as unread:
                return (
                    f"'{shorten(unread.part.strip(), 60)}' is not understood. "
                    f"The nearest wording is '{self._nearest(text, unread, check)}'. "
                    "For anything else, write 'players:' and your own words"
                )
            except ValueError as mistake:
                return str(mistake)

        return abilities_or_mistake

    def _nearest(self, text: str, unread: _UnreadPart, check: Callable[..., object]) -> str:
        """Prefer a wording with which the whole cell passes. None does if the cell has another mistake too."""
        wordings = self._lexicon.nearest(self._spelling.words(unread.part), effects=unread.effects)
        for wording in wordings:
            with suppress(ValueError, _UnreadPart):
                check(self._parse(text, {unread.part: wording}))
                return wording
        return wordings[0]

    def _parse(self, text: str, reworded: Mapping[str, str]) -> tuple[Ability[T, C, E], ...]:
        text, *left_to_players = _PLAYERS.split(text, maxsplit=1)
        sentences = [list(self._parts(sentence, reworded)) for sentence in _SENTENCE_END.split(text)]
        if left_to_players:
            sentences[-1].append(([self._players_term(left_to_players[0].strip())], False))
        abilities = tuple(ability for parts in sentences for ability in self._sentence(parts))
        if len(abilities) > self.most:
            raise ValueError(f"{len(abilities)} effects do not fit on a card. Keep it to {self.most}")
        if len(write(abilities)) > LONGEST_CELL:
            raise ValueError("these abilities are too long for a card. Leave one out")
        return abilities

    def _players_term(self, text: str) -> Term:
        if not 0 < len(text) <= LONGEST_PLAYERS_TEXT:
            raise ValueError(f"after 'players:', say what they do in 1 to {LONGEST_PLAYERS_TEXT} characters")
        return Term(WordKind.EFFECT, self.players(text), f"players: {text}")

    def _parts(self, sentence: str, reworded: Mapping[str, str]) -> Iterator[tuple[list[Term], bool]]:
        """Yield the terms between separators, and whether a colon follows them."""
        pieces = _PART_END.split(sentence)
        for part, separator in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
            if not part.strip():
                continue
            try:
                terms = self._lexicon.read(self._spelling.words(reworded.get(part, part)))
            except ValueError as out_of_range:
                raise ValueError(f"in '{shorten(part.strip(), 60)}', {out_of_range}") from None
            effects = sum(term.kind is WordKind.EFFECT for term in terms or ())
            if not terms or effects > (separator != ":"):
                raise _UnreadPart(part, effects=int(separator != ":"))
            yield terms, separator == ":"

    def _sentence(self, parts: Sequence[tuple[list[Term], bool]]) -> list[Ability[T, C, E]]:
        clauses: list[list[Term]] = []
        head: list[Term] = []
        waiting: list[Term] = []  # triggers and conditions that have no effect yet
        colon = False
        for terms, ends_in_colon in parts:
            at = next((at for at, term in enumerate(terms) if term.kind is WordKind.EFFECT), None)
            if at is None:
                waiting, colon = waiting + terms, ends_in_colon
                continue
            if waiting and clauses and not colon:
                raise ValueError(f"'{waiting[0].cell}' could belong to either effect. Put ';' between the two")
            if before := waiting + terms[:at]:
                head = before if _trigger(before) else [*filter(None, [_trigger(head)]), *before]
            clauses.append(head + terms[at:])
            waiting = []
        if waiting and (colon or not clauses):
            raise ValueError(f"'{waiting[0].cell}' needs an effect to go with it")
        if clauses:
            clauses[-1] += waiting
        for terms in clauses[1:]:
            at = next(at for at, term in enumerate(terms) if term.kind is WordKind.EFFECT)
            if late := _trigger(terms[at:]):
                raise ValueError(f"put '{late.cell}:' before the effects that it is for, and ';' between it and others")
        return [self._ability(terms) for terms in clauses]

    def _ability(self, terms: Sequence[Term]) -> Ability[T, C, E]:
        triggers, conditions, (effect,) = ([term for term in terms if term.kind is kind] for kind in WordKind)
        if len(triggers) > 1:
            raise ValueError(f"an effect has one trigger: '{triggers[0].cell}' or '{triggers[1].cell}'")
        if len(conditions) > MOST_CONDITIONS:
            raise ValueError(f"'{shorten(effect.cell)}' has {len(conditions)} conditions. Keep it to {MOST_CONDITIONS}")
        head, clause = triggers, [effect, *conditions]
        if _PLAYERS.match(effect.cell):  # its text runs to the end of the cell
            head, clause = triggers + conditions, [effect]
        return Ability(
            triggers[0].value if triggers else None,
            tuple(term.value for term in conditions),
            effect.value,
            " ".join(term.cell for term in head),
            " ".join(term.cell for term in clause),
        )


def _trigger(terms: Sequence[Term]) -> Term | None:
    return next((term for term in terms if term.kind is WordKind.TRIGGER), None)
