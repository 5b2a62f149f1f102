"""The six classes and ten attributes of the rule book."""

from enum import StrEnum

from engine.words import word_list


class CardClass(StrEnum):
    """A card's class is the first of its two traits."""

    DEFENDER = "defender"
    CHAMPION = "champion"
    COSMIC = "cosmic"
    TECH = "tech"
    WILDCARD = "wildcard"
    CHALLENGE = "challenge"


class Attribute(StrEnum):
    """A card's attribute is the second of its two traits."""

    WITS = "wits"
    POWER = "power"
    SPEED = "speed"
    ARMOR = "armor"
    MIGHT = "might"
    FIGHT = "fight"
    HALO = "halo"
    WILL = "will"
    EVENT = "event"
    TEAM = "team"


class Alignment(StrEnum):
    """Abilities can ask whether a fighter is a hero or a villain. It plays no part in matching."""

    HERO = "hero"
    VILLAIN = "villain"


Trait = CardClass | Attribute | Alignment

FIGHTING_CLASSES = (CardClass.DEFENDER, CardClass.CHAMPION, CardClass.COSMIC, CardClass.TECH)
CHARACTER_ATTRIBUTES = tuple(each for each in Attribute if each not in (Attribute.EVENT, Attribute.TEAM))
CLASS_SPELLINGS = {f"{each}s": each for each in CardClass} | {"wild": CardClass.WILDCARD}
ATTRIBUTE_SPELLINGS = {"armour": Attribute.ARMOR, "wit": Attribute.WITS}
ALIGNMENT_SPELLINGS = {"heroes": Alignment.HERO, "villains": Alignment.VILLAIN, "villian": Alignment.VILLAIN}


def either(traits: tuple[str, ...]) -> str:
    return word_list([trait.title() for trait in traits], "or")
