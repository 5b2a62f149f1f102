"""TF2 cards as a spreadsheet lists them: the `kind` column says which other columns a row uses."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, TypeAdapter, ValidationError
from pydantic_core import InitErrorDetails, PydanticCustomError

from engine.cards import LOOK_COLUMNS, CardSet
from engine.cells import one_of
from engine.games.tf2.abilities.script import CardKind
from engine.games.tf2.decks import review
from engine.games.tf2.designs import Maneuver, Teammate, Weapon

COLUMNS = {
    CardKind.TEAMMATE: ("speed", "health", "melee"),
    CardKind.WEAPON: ("damage", "features"),
    CardKind.MANEUVER: ("effect", "duration", "replaces", "needs", "power", "recoil", "damage"),
}
KINDS_COLUMNS = tuple(dict.fromkeys(column for columns in COLUMNS.values() for column in columns))


class _Row(BaseModel):
    kind: Annotated[CardKind, one_of(CardKind, {"manoeuvre": CardKind.MANEUVER})]


def _sorted_by_kind(row: Any) -> Any:
    if not isinstance(row, dict):
        return row
    kind = _Row.model_validate(row).kind
    # A number in the wrong column would otherwise be dropped, and the card printed without it.
    if strays := [column for column in KINDS_COLUMNS if column in row and column not in COLUMNS[kind]]:
        unused = PydanticCustomError(
            "unused", "a {kind} does not use this column. Leave it blank", {"kind": kind.value}
        )
        raise ValidationError.from_exception_data(
            kind, [InitErrorDetails(type=unused, loc=(column,), input=row[column]) for column in strays]
        )
    return row | {"kind": kind.value}


AnyDesign = Annotated[Teammate | Weapon | Maneuver, Field(discriminator="kind"), BeforeValidator(_sorted_by_kind)]

CARD_SET: CardSet[Any] = CardSet(
    game="tf2",
    title="TF2",
    package="engine.games.tf2",
    designs=TypeAdapter(AnyDesign),
    required=("name", "kind", "class"),
    optional=("deck", "ability", *KINDS_COLUMNS, *LOOK_COLUMNS),
    review=review,
)
