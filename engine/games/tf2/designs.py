"""The three kinds of card: teammate, weapon and maneuver."""

import re
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    AliasChoices,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    ValidationInfo,
    field_validator,
)

from engine.cards import Design
from engine.cells import line, one_of, parse_whole, spelling, whole
from engine.games.game import Seat
from engine.games.tf2.abilities.instant import Burn
from engine.games.tf2.abilities.lasting import AttackEffect
from engine.games.tf2.abilities.old_columns import EFFECT_CELLS, NamedEffect, NamedFeature, effect_cell, features_cell
from engine.games.tf2.abilities.rule import Icon
from engine.games.tf2.abilities.script import CardKind, Duration, Script, script_of
from engine.games.tf2.position import HIGHEST_CAP, LONGEST_RANGE, Figures, Piece
from engine.games.tf2.roles import Labelled, Role
from engine.words import clean_line, shorten

_SEPARATORS = re.compile(r"[\s,;/|+&]+|\b(?:and|or)\b", re.IGNORECASE)
EVERY_CLASS = ("any", "all", "anyclass", "allclasses", "anyone", "everyone")


class Replaces(Labelled):
    """Which of a teammate's actions a maneuver uses up."""

    MOVE = "move"
    ATTACK = "attack"
    NOTHING = "nothing"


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


def _classes(cell: object) -> object:
    return list(Role) if isinstance(cell, str) and spelling(cell) in EVERY_CLASS else _items(cell)


def _or_ability(names: type[Labelled]) -> BeforeValidator:
    known = {spelling(name): name for name in names}

    def parse(cell: object) -> Labelled:
        if (name := known.get(spelling(str(cell)))) is None:
            typed = shorten(clean_line(str(cell)))
            raise ValueError(f"'{typed}' is not one of: {', '.join(names)}. Write anything else in a column 'ability'")
        return name

    return BeforeValidator(parse)


RoleCell = Annotated[Role, one_of(Role, {"demo": Role.DEMOMAN})]
Roles = Annotated[
    tuple[RoleCell, ...],
    BeforeValidator(_classes),
    AfterValidator(lambda roles: _some(tuple(role for role in Role if role in roles))),
]
Caps = Annotated[tuple[int, ...], BeforeValidator(_caps)]
# Stored only where it is given, so that a design from the older columns is stored as it always was.
AbilityCell = Annotated[str, Field(exclude_if=lambda cell: not cell, validate_default=True)]
EffectCell = Annotated[Annotated[NamedEffect, _or_ability(NamedEffect)] | None, Field(exclude_if=lambda name: not name)]
# What the card does, from whichever columns gave it.
WorkedOut = Annotated[str, Field(exclude=True, validate_default=True, repr=False)]


def _with_text(figures: str, script: Script) -> str:
    """A list's preview is where a designer sees how each cell was understood."""
    return f"{figures}. {script.text}" if script.text else figures


def _users(roles: tuple[Role, ...]) -> str:
    return "any class" if len(roles) == len(Role) else " or ".join(role.label for role in roles)


class Tf2Design(Design):
    """Every TF2 design may have abilities, and may belong to a ready deck."""

    deck: Annotated[str, line(20)] = ""  # the ready deck that it belongs to

    @property
    def script(self) -> Script:
        raise NotImplementedError

    def rule(self) -> str:
        """What the card does, for its face and for the screen."""
        return self.script.text

    def face(self) -> dict[str, Any]:
        icons = self.script.icons
        return super().face() | {"rule": self.rule(), "ability": self.script.cell, "icon": icons[0] if icons else None}

    def traits(self) -> dict[str, str]:
        kind = self.script.kind
        pile = "teammates" if kind is CardKind.TEAMMATE else "loadout"
        return {"kind": kind.value, "deck": f"{self.deck.title() or 'No deck:'} {pile}"}


class Teammate(Tf2Design):
    """A teammate card becomes a piece on the board."""

    kind: Literal["teammate"] = "teammate"
    role: RoleCell = Field(validation_alias=AliasChoices("class", "role"))
    speed: Annotated[int, whole(1, 9)]
    health: Annotated[int, whole(1, 9)]
    melee: Annotated[int, whole(1, HIGHEST_CAP)]
    ability: AbilityCell = ""

    @field_validator("ability")
    @classmethod
    def _understood(cls, cell: str) -> str:
        return script_of(CardKind.TEAMMATE, cell).cell

    @property
    def script(self) -> Script:
        return script_of(CardKind.TEAMMATE, self.ability)

    @property
    def back(self) -> str:
        return "teammates"

    def piece(self, seat: Seat) -> Piece:
        return Piece.of(seat, self.role, Figures(self.health, self.speed, self.melee, (), self.script.held))

    def rule(self) -> str:
        return self.script.text or f"Speed {self.speed}, Health {self.health}, Melee {self.melee}."

    def summary(self) -> str:
        return _with_text(
            f"{self.role.label}: speed {self.speed}, health {self.health}, melee {self.melee}", self.script
        )


class Weapon(Tf2Design):
    """A weapon card gives a teammate a damage cap for each range."""

    kind: Literal["weapon"] = "weapon"
    roles: Roles = Field(validation_alias=AliasChoices("class", "roles"))
    damage: Caps  # at range 1, 2 and so on
    features: Annotated[tuple[Annotated[NamedFeature, _or_ability(NamedFeature)], ...], BeforeValidator(_items)] = ()
    ability: AbilityCell = ""
    cell: WorkedOut = ""

    _filled = field_validator("damage")(_some)

    @field_validator("features")
    @classmethod
    def _heals_or_hurts(cls, features: tuple[NamedFeature, ...]) -> tuple[NamedFeature, ...]:
        if NamedFeature.HEALING in features and len(set(features)) > 1:
            raise ValueError("a healing weapon hurts nobody, so it can have no other feature")
        return tuple(feature for feature in NamedFeature if feature in features)

    @field_validator("ability")
    @classmethod
    def _understood(cls, cell: str, info: ValidationInfo) -> str:
        if cell and (features := info.data.get("features")):
            raise ValueError(f"add '{features_cell(features)}' here, and leave 'features' blank")
        return script_of(CardKind.WEAPON, cell).cell

    @field_validator("cell")
    @classmethod
    def _from_either_column(cls, _: str, info: ValidationInfo) -> str:
        return info.data.get("ability") or features_cell(info.data.get("features", ()))

    @property
    def script(self) -> Script:
        return script_of(CardKind.WEAPON, self.cell)

    @property
    def users(self) -> str:
        return _users(self.roles)

    @property
    def heals(self) -> bool:
        return self.script.heals

    @property
    def feature_icons(self) -> list[Icon]:
        effects = (rule.effect for rule in self.script.attack)
        return [effect.icon for effect in effects if isinstance(effect, AttackEffect | Burn)]

    def summary(self) -> str:
        return _with_text(f"{self.users} weapon: {' '.join(map(str, self.damage))}", self.script)

    def face(self) -> dict[str, Any]:
        """Organisers' templates pick a weapon's drawing by its first feature."""
        return super().face() | {"features": self.feature_icons}


class Maneuver(Tf2Design):
    """A maneuver card lets a teammate do something once."""

    model_config = ConfigDict(serialize_by_alias=True)

    kind: Literal["maneuver"] = "maneuver"
    roles: Annotated[Roles, PlainSerializer(" ".join, return_type=str)] = Field(
        validation_alias=AliasChoices("class", "role"), serialization_alias="role"
    )
    effect: EffectCell = None
    ability: AbilityCell = ""
    duration: Annotated[Duration, one_of(Duration)] | None = Field(None, validate_default=True)
    replaces: Annotated[Replaces, one_of(Replaces, {"none": Replaces.NOTHING})] = Replaces.NOTHING
    needs: Annotated[str, line(40)] = ""  # words in the name of the weapon that it requires
    power: Annotated[int, whole(0, 9)] = Field(0, validate_default=True)
    recoil: Annotated[int, whole(0, 9)] = 0  # damage to whoever plays it
    damage: Caps = Field((), validate_default=True)  # a Sentry Gun's
    cell: WorkedOut = ""

    @field_validator("ability")
    @classmethod
    def _understood(cls, cell: str, info: ValidationInfo) -> str:
        script = script_of(CardKind.MANEUVER, cell)
        if "effect" in info.data and bool(script.cell) == bool(info.data["effect"]):
            raise ValueError("give either this or 'effect', not both" if script.cell else "it is blank")
        return script.cell

    @field_validator("duration")
    @classmethod
    def _follows_from_the_ability(cls, duration: Duration | None, info: ValidationInfo) -> Duration | None:
        effect = info.data.get("effect")
        if not (cell := effect_cell(effect, 1, 0, (1,)) if effect else info.data.get("ability")):
            return duration
        lasts = script_of(CardKind.MANEUVER, cell).duration
        if duration not in (None, lasts):
            named = effect.label if effect else f"'{shorten(cell)}'"
            raise ValueError(f"the duration of {named} is {lasts}. It follows from the ability, so leave it blank")
        return lasts

    @field_validator("power", "recoil", "damage")
    @classmethod
    def _not_beside_an_ability(cls, number: object, info: ValidationInfo) -> object:
        if number and info.data.get("ability"):
            raise ValueError("write this number in the ability, and leave this column blank")
        return number

    @field_validator("power")
    @classmethod
    def _given_where_used(cls, power: int, info: ValidationInfo) -> int:
        if (effect := info.data.get("effect")) and not power and "{power}" in EFFECT_CELLS[effect]:
            raise ValueError(f"{effect.label} needs a power from 1 to 9")
        return power

    @field_validator("damage")
    @classmethod
    def _for_a_sentry_alone(cls, damage: tuple[int, ...], info: ValidationInfo) -> tuple[int, ...]:
        if (effect := info.data.get("effect")) and bool(damage) != (effect is NamedEffect.SENTRY_GUN):
            raise ValueError("a Sentry Gun needs its damage by range, and no other maneuver has any")
        return damage

    @field_validator("cell")
    @classmethod
    def _from_either_column(cls, _: str, info: ValidationInfo) -> str:
        row = info.data
        if effect := row.get("effect"):
            return effect_cell(effect, row.get("power", 1), row.get("recoil", 0), row.get("damage", (1,)))
        return str(row.get("ability", ""))

    @property
    def script(self) -> Script:
        return script_of(CardKind.MANEUVER, self.cell)

    @property
    def users(self) -> str:
        return _users(self.roles)

    @property
    def requires(self) -> str:
        return self.users + (f" with {self.needs}" if self.needs else "")

    def works_with(self, weapon: Weapon | None) -> bool:
        return not self.needs or (weapon is not None and _is_called(weapon.name, self.needs))

    def summary(self) -> str:
        return _with_text(
            f"{self.requires}: {self.script.duration_words.lower()}, replaces {self.replaces}", self.script
        )

    def face(self) -> dict[str, Any]:
        """Organisers' templates pick a maneuver's drawing by its `effect`, and add any `damage` to its rule."""
        drawn = next((icon for icon in self.script.icons if icon.value in map(str, NamedEffect)), Icon.BURST)
        older = {"effect": drawn, "role": self.roles[0], "damage": []}
        shown = {"roles": self.roles, "requires": self.requires, "duration": self.script.duration_words.lower()}
        return super().face() | older | shown


@lru_cache(maxsize=1024)
def _is_called(name: str, words: str) -> bool:
    return spelling(words) in spelling(name)


Loadout = Annotated[Weapon | Maneuver, Field(discriminator="kind")]
