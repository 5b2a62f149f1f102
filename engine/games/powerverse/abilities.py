"""The verbs that abilities, Director bonuses and wildcards are made of.

`str` gives a verb as a spreadsheet holds it, and `wording` as a card prints it. The cell says "bonus 2" and not "+2",
which a spreadsheet would take for a formula.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from engine.cells import parse_whole
from engine.games.powerverse.traits import (
    ATTRIBUTE_SPELLINGS,
    CHARACTER_ATTRIBUTES,
    FIGHTING_CLASSES,
    Attribute,
    Trait,
)
from engine.words import clean_line, shorten

MOST_VERBS = 3  # more do not fit on a card
MOST_BONUS = 9
MOST_CARDS = 4
HIGHEST_REROLL = 3  # a reroll is not a choice, so it must be worth making
FIGHTING_TRAITS: tuple[Trait, ...] = (*FIGHTING_CLASSES, *CHARACTER_ATTRIBUTES, Attribute.TEAM)
TRAITS: dict[str, Trait] = {trait.value: trait for trait in FIGHTING_TRAITS} | dict(ATTRIBUTE_SPELLINGS)
EXAMPLES = "bonus 2, bonus 2 against tech, bonus 2 with speed, reroll 1, draw 1, opponent draws 1, unlock 1"


@dataclass(frozen=True)
class Bonus:
    """This verb adds to the roll."""

    amount: int

    def __str__(self) -> str:
        return f"bonus {self.amount}"


@dataclass(frozen=True)
class BonusAgainst:
    """This verb adds to the roll when the opposing card has a trait."""

    amount: int
    trait: Trait

    def __str__(self) -> str:
        return f"bonus {self.amount} against {self.trait}"


@dataclass(frozen=True)
class BonusWith:
    """This verb adds to the roll when the card's partner has a trait. A fighter and its Director are partners."""

    amount: int
    trait: Trait

    def __str__(self) -> str:
        return f"bonus {self.amount} with {self.trait}"


@dataclass(frozen=True)
class Reroll:
    """This verb rolls each low die again, once."""

    up_to: int

    def __str__(self) -> str:
        return f"reroll {self.up_to}"


@dataclass(frozen=True)
class Draw:
    """This verb makes its player draw."""

    cards: int

    def __str__(self) -> str:
        return f"draw {self.cards}"


@dataclass(frozen=True)
class OpponentDraws:
    """This verb makes the opponent draw."""

    cards: int

    def __str__(self) -> str:
        return f"opponent draws {self.cards}"


@dataclass(frozen=True)
class Unlock:
    """This verb takes cards from its player's Lockdown."""

    cards: int

    def __str__(self) -> str:
        return f"unlock {self.cards}"


Effect = Draw | OpponentDraws | Unlock
Verb = Bonus | BonusAgainst | BonusWith | Reroll | Effect

_EFFECTS: dict[str, type[Effect]] = {"draw": Draw, "opponent draw": OpponentDraws, "unlock": Unlock}


def parse_verbs(cell: object) -> tuple[Verb, ...]:
    clauses = [
        part for each in re.split(r"[;,&]|\band\b", clean_line(str(cell)).casefold()) if (part := each.strip(" ."))
    ]
    if len(clauses) > MOST_VERBS:
        raise ValueError(f"{len(clauses)} verbs do not fit on a card. Keep it to {MOST_VERBS}")
    return tuple(map(_parse_verb, clauses))


def parse_effects(cell: object) -> tuple[Verb, ...]:
    verbs = parse_verbs(cell)
    for verb in verbs:
        if not isinstance(verb, Effect):
            raise ValueError(f"a wildcard does not fight, so it cannot '{verb}'. Use draw, opponent draws or unlock")
    return verbs


def write_verbs(verbs: Sequence[Verb]) -> str:
    return " and ".join(map(str, verbs))


def _parse_verb(clause: str) -> Verb:
    if found := re.fullmatch(r"(?:bonus ?)?\+? ?(\d+)(?:\.0)?(?: (against|vs\.?|with) (.+))?", clause):
        amount = parse_whole(found[1], 1, MOST_BONUS)
        if not found[2]:
            return Bonus(amount)
        if found[3] not in TRAITS:
            raise ValueError(f"'{shorten(found[3])}' is not one of: {', '.join(FIGHTING_TRAITS)}")
        return (BonusWith if found[2] == "with" else BonusAgainst)(amount, TRAITS[found[3]])
    if found := re.fullmatch(r"re-?roll ?(\d+)s?", clause):
        return Reroll(parse_whole(found[1], 1, HIGHEST_REROLL))
    if found := re.fullmatch(rf"({'|'.join(_EFFECTS)})s? ?(\d+)(?: cards?)?", clause):
        return _EFFECTS[found[1]](parse_whole(found[2], 1, MOST_CARDS))
    raise ValueError(f"'{shorten(clause)}' is not an ability. Write it like one of: {EXAMPLES}")


def wording(verbs: Sequence[Verb], partner: str) -> str:
    """For a card that fights or directs. `partner` is what `with` looks at."""
    return " ".join(f"{_sentence(verb, partner)}." for verb in verbs)


def _sentence(verb: Verb, partner: str) -> str:
    match verb:
        case Bonus(amount):
            return f"+{amount} to the roll"
        case BonusAgainst(amount, trait):
            return f"+{amount} against {trait.title()}"
        case BonusWith(amount, trait):
            return f"+{amount} with {'an' if trait is Attribute.ARMOR else 'a'} {trait.title()} {partner}"
        case Reroll(up_to):
            return f"Reroll {('1s', '1s and 2s', '1s to 3s')[up_to - 1]} once"
        case _:
            return f"Arena win: {verb}"
