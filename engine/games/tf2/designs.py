"""The three kinds of card: teammate, weapon and maneuver."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BeforeValidator, Field, ValidationInfo, field_validator

from engine.cards import Design
from engine.cells import line, one_of, parse_whole, spelling, whole
from engine.words import clean_line, shorten

HIGHEST_CAP = 5
LONGEST_RANGE = 8
_SEPARATORS = re.compile(r"[\s,;/|+&]+|\b(?:and|or)\b", re.IGNORECASE)


class Word(StrEnum):
    """A word is a value in a card list that also has a label for the screen."""

    @property
    def label(self) -> str:
        return self.value.replace("_", " ").title()


class Role(Word):
    """A role is a teammate's class."""

    SCOUT = "scout"
    SOLDIER = "soldier"
    PYRO = "pyro"
    DEMOMAN = "demoman"
    HEAVY = "heavy"
    ENGINEER = "engineer"
    MEDIC = "medic"
    SNIPER = "sniper"
    SPY = "spy"


class Feature(Word):
    """A feature is something special that a weapon does."""

    HEALING = "healing"
    SPLASH = "splash"
    BURNING = "burning"
    BACKSTAB = "backstab"


class Effect(Word):
    """An effect is what a maneuver does."""

    STICK_GRENADE_JUMP = "stick_grenade_jump"
    ROCKET_JUMP = "rocket_jump"
    DOUBLE_JUMP = "double_jump"
    UBERCHARGE = "ubercharge"
    CLOAK = "cloak"
    TELEPORT_ENTRY = "teleport_entry"
    TELEPORT_EXIT = "teleport_exit"
    SENTRY_GUN = "sentry_gun"
    COMPRESSION_BLAST = "compression_blast"
    ROCKET_ON_THE_FEET = "rocket_on_the_feet"


class Duration(Word):
    """A duration says how long a maneuver lasts."""

    INSTANT = "instant"
    ROUND = "round"
    PERMANENT = "permanent"


class Replaces(Word):
    """This says which of a teammate's actions a maneuver uses up."""

    MOVE = "move"
    ATTACK = "attack"
    NOTHING = "nothing"


BUILDINGS = (Effect.SENTRY_GUN, Effect.TELEPORT_ENTRY, Effect.TELEPORT_EXIT)
LASTS = dict.fromkeys(BUILDINGS, Duration.PERMANENT) | dict.fromkeys((Effect.UBERCHARGE, Effect.CLOAK), Duration.ROUND)
# Said from the numbers, so that an edited card cannot promise one thing and do another.
EFFECT_RULES = {
    Effect.STICK_GRENADE_JUMP: "Roll a [{power}] die and fly up to that far, over anything.",
    Effect.ROCKET_JUMP: "Fly up to {power} squares, over anything.",
    Effect.DOUBLE_JUMP: "Move up to Speed + {power}, over one obstacle.",
    Effect.UBERCHARGE: "This teammate and one beside it take no damage.",
    Effect.CLOAK: "Only a neighbour can attack this teammate. Attacking ends it.",
    Effect.TELEPORT_ENTRY: "Build it next to you, with {power} Health. From beside it, move to beside the Exit.",
    Effect.TELEPORT_EXIT: "Build it next to you, with {power} Health. Teammates from the Entry arrive beside it.",
    Effect.SENTRY_GUN: "Build it next to you, with {power} Health. It attacks once a turn.",
    Effect.COMPRESSION_BLAST: "Push an enemy beside you up to {power} squares back.",
    Effect.ROCKET_ON_THE_FEET: "Attack. All beside the target take {power}, and it is pushed a square back.",
}
FEATURE_RULES = {
    Feature.HEALING: "Heals a teammate instead of hurting an enemy.",
    Feature.SPLASH: "Also hurts all beside the target, friends too.",
    Feature.BURNING: "The target goes on burning.",
    Feature.BACKSTAB: "Always critical from a Cloak, or with a friend beside the target.",
}


def _items(cell: object) -> object:
    """A cell lists its items with any separator. JSON has them as a list already."""
    return [item for item in _SEPARATORS.split(clean_line(cell)) if item] if isinstance(cell, str) else cell


def _caps(cell: object) -> tuple[int, ...]:
    items = _items(re.sub(r"(?<=\d)\s*[-–]\s*(?=\d)", " ", cell) if isinstance(cell, str) else cell)
    try:
        if isinstance(items, list | tuple) and len(items) <= LONGEST_RANGE:
            return tuple(parse_whole(item, 1, HIGHEST_CAP) for item in items)
    except ValueError:
        pass
    raise ValueError(
        f"'{shorten(clean_line(str(cell)))}' is not a cap from 1 to {HIGHEST_CAP} for each range, "
        f"up to range {LONGEST_RANGE}. Write them with spaces, like 4 3 2"
    )


def _some(items: tuple[Any, ...]) -> tuple[Any, ...]:
    if not items:
        raise ValueError("it is blank")
    return items


RoleCell = Annotated[Role, one_of(Role, {"demo": Role.DEMOMAN})]
Caps = Annotated[tuple[int, ...], BeforeValidator(_caps)]


class Tf2Design(Design):
    """Every TF2 design has a rule, and may belong to a ready deck."""

    deck: Annotated[str, line(20)] = ""  # the ready deck that it belongs to

    def rule(self) -> str:
        """What the card does, for its face and for the screen."""
        raise NotImplementedError

    def face(self) -> dict[str, Any]:
        return super().face() | {"rule": self.rule()}

    def _traits(self, kind: str) -> dict[str, str]:
        return {
            "kind": kind,
            "deck": f"{self.deck.title() or 'No deck:'} {'teammates' if kind == 'teammate' else 'loadout'}",
        }


class Teammate(Tf2Design):
    """A teammate card becomes a piece on the board."""

    kind: Literal["teammate"] = "teammate"
    role: RoleCell = Field(validation_alias=AliasChoices("class", "role"))
    speed: Annotated[int, whole(1, 9)]
    health: Annotated[int, whole(1, 9)]
    melee: Annotated[int, whole(1, HIGHEST_CAP)]

    def rule(self) -> str:
        return f"Speed {self.speed}, Health {self.health}, Melee {self.melee}."

    def summary(self) -> str:
        return f"{self.role.label}: speed {self.speed}, health {self.health}, melee {self.melee}"

    def traits(self) -> dict[str, str]:
        return self._traits(self.kind)


class Weapon(Tf2Design):
    """A weapon card gives a teammate a damage cap for each range."""

    kind: Literal["weapon"] = "weapon"
    roles: Annotated[tuple[RoleCell, ...], BeforeValidator(_items)] = Field(
        validation_alias=AliasChoices("class", "roles")
    )
    damage: Caps  # at range 1, 2 and so on
    features: Annotated[tuple[Annotated[Feature, one_of(Feature)], ...], BeforeValidator(_items)] = ()

    _filled = field_validator("roles", "damage")(_some)

    @field_validator("roles", "features")
    @classmethod
    def _in_order(cls, words: tuple[Word, ...]) -> tuple[Word, ...]:
        return tuple(word for word in (*Role, *Feature) if word in words)

    @field_validator("features")
    @classmethod
    def _heals_or_hurts(cls, features: tuple[Feature, ...]) -> tuple[Feature, ...]:
        if Feature.HEALING in features and len(set(features)) > 1:
            raise ValueError("a healing weapon hurts nobody, so it can have no other feature")
        return features

    @property
    def users(self) -> str:
        return " or ".join(role.label for role in self.roles)

    def rule(self) -> str:
        return " ".join(f"{feature.label}: {FEATURE_RULES[feature]}" for feature in self.features)

    def summary(self) -> str:
        return ", ".join([f"{self.users} weapon: {' '.join(map(str, self.damage))}", *self.features])

    def traits(self) -> dict[str, str]:
        return self._traits(self.kind)


class Maneuver(Tf2Design):
    """A maneuver card lets one class do something once."""

    kind: Literal["maneuver"] = "maneuver"
    role: RoleCell = Field(validation_alias=AliasChoices("class", "role"))
    effect: Annotated[Effect, one_of(Effect)]
    duration: Annotated[Duration, one_of(Duration)]
    replaces: Annotated[Replaces, one_of(Replaces, {"none": Replaces.NOTHING})]
    needs: Annotated[str, line(40)] = ""  # words in the name of the weapon that it requires
    power: Annotated[int, whole(0, 9)] = Field(0, validate_default=True)
    recoil: Annotated[int, whole(0, 9)] = 0  # damage to whoever plays it
    damage: Caps = Field((), validate_default=True)  # a Sentry Gun's

    @field_validator("duration")
    @classmethod
    def _suits_the_effect(cls, duration: Duration, info: ValidationInfo) -> Duration:
        if (effect := info.data.get("effect")) and duration is not (lasts := LASTS.get(effect, Duration.INSTANT)):
            raise ValueError(f"the duration of {effect.label} is {lasts}")
        return duration

    @field_validator("power")
    @classmethod
    def _given_where_used(cls, power: int, info: ValidationInfo) -> int:
        if (effect := info.data.get("effect")) and not power and "{power}" in EFFECT_RULES[effect]:
            raise ValueError(f"{effect.label} needs a power from 1 to 9")
        return power

    @field_validator("damage")
    @classmethod
    def _for_a_sentry_alone(cls, damage: tuple[int, ...], info: ValidationInfo) -> tuple[int, ...]:
        if (effect := info.data.get("effect")) and bool(damage) != (effect is Effect.SENTRY_GUN):
            raise ValueError("a Sentry Gun needs its damage by range, and no other maneuver has any")
        return damage

    @property
    def requires(self) -> str:
        return self.role.label + (f" with {self.needs}" if self.needs else "")

    def works_with(self, weapon: Weapon | None) -> bool:
        return not self.needs or (weapon is not None and _is_called(weapon.name, self.needs))

    def rule(self) -> str:
        return EFFECT_RULES[self.effect].format(power=self.power) + (f" Take {self.recoil} damage." * bool(self.recoil))

    def summary(self) -> str:
        return f"{self.requires}: {self.duration}, replaces {self.replaces}"

    def traits(self) -> dict[str, str]:
        return self._traits(self.kind)

    def face(self) -> dict[str, Any]:
        return super().face() | {"requires": self.requires}


@lru_cache(maxsize=1024)
def _is_called(name: str, words: str) -> bool:
    return spelling(words) in spelling(name)


Loadout = Annotated[Weapon | Maneuver, Field(discriminator="kind")]
