"""PowerVerse cards. As in the rule book, a card's class and attribute say what kind it is."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from pydantic import (
    AliasChoices,
    Discriminator,
    Field,
    PlainSerializer,
    PlainValidator,
    Tag,
    TypeAdapter,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_core import InitErrorDetails

from engine.cards import LOOK_COLUMNS, CardSet, Design
from engine.cells import one_of, spelling, whole
from engine.games.powerverse.abilities.actions import LeadNext, SkipTurn
from engine.games.powerverse.abilities.cell import Abilities, Home
from engine.games.powerverse.abilities.conditions import Against, DirectorIs, With
from engine.games.powerverse.abilities.corner import MOST_BONUS
from engine.games.powerverse.traits import (
    ALIGNMENT_SPELLINGS,
    ATTRIBUTE_SPELLINGS,
    CHARACTER_ATTRIBUTES,
    CLASS_SPELLINGS,
    Alignment,
    Attribute,
    CardClass,
    Trait,
)

SMALLEST_DECK = 20  # the deal takes 18
FEWEST_CHARACTERS = 6  # with fewer, one hand could hold them all and the other would be dealt again for ever

AS_CELL = PlainSerializer(str, return_type=str)
AttributeCell = Annotated[Attribute, one_of(Attribute, ATTRIBUTE_SPELLINGS)]


def _blank(value: object) -> bool:
    """Whether to leave a field out of storage, so that a design without it is stored as it always was."""
    return not value


class PowerVerseDesign(Design):
    """Every PowerVerse design has a class and an attribute."""

    KIND: ClassVar[str]
    ATTRIBUTES: ClassVar[tuple[Attribute, ...]]

    card_class: Annotated[CardClass, one_of(CardClass, CLASS_SPELLINGS)] = Field(
        validation_alias=AliasChoices("class", "card_class")
    )
    attribute: AttributeCell

    @field_validator("attribute")
    @classmethod
    def _suits_its_kind(cls, attribute: Attribute) -> Attribute:
        if attribute not in cls.ATTRIBUTES:
            raise ValueError(f"a {cls.KIND} card cannot be '{attribute}'. Choose from: {', '.join(cls.ATTRIBUTES)}")
        return attribute

    @model_validator(mode="before")
    @classmethod
    def _drops_no_cell(cls, cells: Any) -> Any:
        """A cell that this kind of card has no use for is a mistake, and must not vanish."""
        errors = [
            InitErrorDetails(
                type="value_error",
                loc=(column,),
                input=cells[column],
                ctx={"error": ValueError(f"a {cls.KIND} card has no {column.replace('_', ' ')}. Leave it blank")},
            )
            for column in ("attack_bonus", "director_bonus", "alignment")
            if isinstance(cells, dict) and column not in cls.model_fields and cells.get(column, "0") != "0"
        ]
        if errors:
            raise ValidationError.from_exception_data(cls.KIND, errors)
        return cells

    def has_any(self, traits: tuple[Trait, ...]) -> bool:
        return self.card_class in traits or self.attribute in traits

    @property
    def label(self) -> str:
        return self.KIND.title()

    @property
    def ability_text(self) -> str:
        raise NotImplementedError

    @property
    def director_text(self) -> str:
        return ""

    def summary(self) -> str:
        directing = f" Director Bonus: {self.director_text}" if self.director_text else ""
        return f"{self.label}. {self.ability_text}".rstrip() + directing

    def traits(self) -> dict[str, str]:
        return {"kind": self.KIND, "class": self.card_class, "attribute": self.attribute}

    def face(self) -> dict[str, Any]:
        return super().face() | {"kind": self.KIND, "ability": self.ability_text, "director_bonus": self.director_text}


class Fighter(PowerVerseDesign):
    """A card that can battle in the arena."""

    attack_bonus: Annotated[int, whole(0, MOST_BONUS)]
    ability: Annotated[Abilities, PlainValidator(Home.CHARACTER.read), AS_CELL] = Abilities(Home.CHARACTER)
    alignment: Annotated[
        Annotated[Alignment, one_of(Alignment, ALIGNMENT_SPELLINGS)] | None, Field(exclude_if=_blank)
    ] = None

    def has_any(self, traits: tuple[Trait, ...]) -> bool:
        return self.card_class in traits or self.attribute in traits or self.alignment in traits

    def traits(self) -> dict[str, str]:
        return super().traits() | ({"alignment": self.alignment} if self.alignment else {})

    @property
    def label(self) -> str:
        return f"{self.card_class.title()} {self.attribute.title()} +{self.attack_bonus}"

    @property
    def ability_text(self) -> str:
        return self.ability.text


class Character(Fighter):
    """A character fights when it matches, and can be a Director."""

    KIND = "character"
    ATTRIBUTES = CHARACTER_ATTRIBUTES

    director_bonus: Annotated[Abilities, PlainValidator(Home.DIRECTOR_BONUS.read), AS_CELL] = Abilities(
        Home.DIRECTOR_BONUS
    )

    @property
    def director_text(self) -> str:
        return self.director_bonus.text

    def face(self) -> dict[str, Any]:
        return super().face() | {"backs_cards": not self.director_bonus.as_director}


class TeamCard(Fighter):
    """A Team fights with no need to match, and cannot direct."""

    KIND = "team"
    ATTRIBUTES = (Attribute.TEAM,)

    ability: Annotated[Abilities, PlainValidator(Home.TEAM.read), AS_CELL] = Abilities(Home.TEAM)


class Wildcard(PowerVerseDesign):
    """A wildcard takes effect with no battle."""

    KIND = "wildcard"
    ATTRIBUTES = (Attribute.EVENT,)

    attribute: AttributeCell = Attribute.EVENT
    ability: Annotated[Abilities, PlainValidator(Home.WILDCARD.read), AS_CELL] = Abilities(Home.WILDCARD)

    @property
    def ability_text(self) -> str:
        if any(isinstance(each.effect, LeadNext | SkipTurn) for each in self.ability.each):
            return self.ability.text
        return f"{self.ability.text} Your opponent leads.".lstrip()


def _challenge_ability(cell: object) -> Abilities:
    """A list may have 0 in every cell that a Challenge does not use."""
    return Home.CHALLENGE.read("" if cell == "0" else cell)


class Challenge(PowerVerseDesign):
    """A Challenge makes the two Directors fight."""

    KIND = "challenge"
    ATTRIBUTES = (Attribute.EVENT,)

    attribute: AttributeCell = Attribute.EVENT
    ability: Annotated[Abilities, PlainValidator(_challenge_ability), AS_CELL, Field(exclude_if=_blank)] = Abilities(
        Home.CHALLENGE
    )

    @property
    def ability_text(self) -> str:
        return f"The Directors fight. The loser draws 4. {self.ability.text}".rstrip()


def _kind(card: Any) -> str:
    """Whatever is not plainly something else is judged as a character, whose errors name the column."""
    if not isinstance(card, dict):
        return str(getattr(card, "KIND", Character.KIND))
    written = spelling(str(card.get("class", card.get("card_class"))))
    if (card_class := CLASS_SPELLINGS.get(written, written)) in (Wildcard.KIND, Challenge.KIND):
        return str(card_class)
    return TeamCard.KIND if spelling(str(card.get("attribute"))) == Attribute.TEAM else Character.KIND


AnyDesign = Annotated[
    Annotated[Character, Tag("character")]
    | Annotated[TeamCard, Tag("team")]
    | Annotated[Wildcard, Tag("wildcard")]
    | Annotated[Challenge, Tag("challenge")],
    Discriminator(_kind),
]


def shortfalls(copies: Sequence[tuple[Design, int]]) -> list[str]:
    """Why these cards alone cannot make a game."""
    cards = sum(number for _, number in copies)
    characters = sum(number for design, number in copies if isinstance(design, Character))
    return [
        f"A PowerVerse deck needs at least {least} {what}, and these cards have {have}."
        for what, have, least in (("cards", cards, SMALLEST_DECK), ("characters", characters, FEWEST_CHARACTERS))
        if have < least
    ]


def review(copies: Sequence[tuple[Design, int]]) -> list[str]:
    return shortfalls(copies) + _missing_alignments([design for design, _ in copies])


def _missing_alignments(designs: Sequence[Design]) -> list[str]:
    cells = [cell for design in designs for _, cell in design if isinstance(cell, Abilities)]
    conditions = [each for cell in cells for ability in cell.each for each in ability.conditions]
    asked = {trait for each in conditions if isinstance(each, Against | With | DirectorIs) for trait in each.traits}
    given = {design.alignment for design in designs if isinstance(design, Fighter)}
    return [
        f"An ability asks for a {each}, but no card of this list is one. Say so in the column 'alignment'."
        for each in Alignment
        if each in asked - given
    ]


CARD_SET: CardSet[AnyDesign] = CardSet(
    game="powerverse",
    title="PowerVerse",
    package="engine.games.powerverse",
    designs=TypeAdapter(AnyDesign),
    required=("name", "class", "attribute", "attack_bonus", "ability"),
    optional=("director_bonus", "alignment", *LOOK_COLUMNS),
    review=review,
)
