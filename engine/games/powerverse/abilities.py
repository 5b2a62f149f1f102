"""The verbs that abilities, Director bonuses and wildcards are made of.

`str` gives a verb as a spreadsheet holds it, and `wording` as a card prints it. The cell says "bonus 2" and not "+2",
which a spreadsheet would take for a formula.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.games.grammar.parser import Grammar
from engine.games.grammar.phrases import Number, OneOf, Phrase
from engine.games.powerverse.traits import (
    ATTRIBUTE_SPELLINGS,
    CHARACTER_ATTRIBUTES,
    FIGHTING_CLASSES,
    Attribute,
    Trait,
)

MOST_VERBS = 3  # more do not fit on a card
MOST_BONUS = 9
MOST_CARDS = 4
HIGHEST_REROLL = 3  # a reroll is not a choice, so it must be worth making
FIGHTING_TRAITS: tuple[Trait, ...] = (*FIGHTING_CLASSES, *CHARACTER_ATTRIBUTES, Attribute.TEAM)
TRAITS: dict[str, Trait] = {trait.value: trait for trait in FIGHTING_TRAITS} | dict(ATTRIBUTE_SPELLINGS)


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


def _for_players(text: str) -> Verb:
    raise ValueError("PowerVerse cannot leave an ability to the players")


GRAMMAR = Grammar[None, None, Verb](
    triggers=[],
    conditions=[],
    effects=[
        Phrase("bonus {amount}", Bonus, "{amount}"),
        Phrase("bonus {amount} against {trait}", BonusAgainst, "{amount} against {trait}"),
        Phrase("bonus {amount} with {trait}", BonusWith, "{amount} with {trait}"),
        Phrase("reroll {low}", Reroll),
        Phrase("draw {cards}", Draw),
        Phrase("opponent draws {cards}", OpponentDraws),
        Phrase("unlock {cards}", Unlock),
    ],
    players=_for_players,
    slots={
        "amount": Number(1, MOST_BONUS),
        "low": Number(1, HIGHEST_REROLL),
        "cards": Number(1, MOST_CARDS),
        "trait": OneOf(TRAITS),
    },
    synonyms={"vs": "against", "vs.": "against", "card": "", "cards": ""},
    most=MOST_VERBS,
)


def parse_verbs(cell: object) -> tuple[Verb, ...]:
    return tuple(ability.effect for ability in GRAMMAR.parse(cell))


def parse_effects(cell: object) -> tuple[Verb, ...]:
    verbs = parse_verbs(cell)
    for verb in verbs:
        if not isinstance(verb, Effect):
            raise ValueError(f"a wildcard does not fight, so it cannot '{verb}'. Use draw, opponent draws or unlock")
    return verbs


def write_verbs(verbs: Sequence[Verb]) -> str:
    return " and ".join(map(str, verbs))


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
