"""What is printed (a design), one physical copy of it (a card), and a game's kind of designs (a card set)."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from importlib import resources
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from engine.cells import line, lines, one_of, whole

CARDS_A_SHEET = 9
LONGEST_NAME = 120
MAX_POINTS = 1_000_000


class Team(StrEnum):
    """One of the two sides that points go to."""

    HEROES = "heroes"
    VILLAINS = "villains"

    @property
    def other(self) -> "Team":
        return Team.VILLAINS if self is Team.HEROES else Team.HEROES


TEAM_SPELLINGS = dict.fromkeys(("hero", "heros", "heroe", "blue"), Team.HEROES) | dict.fromkeys(
    ("villain", "villian", "villians", "red"), Team.VILLAINS
)
TeamCell = Annotated[Team, one_of(Team, TEAM_SPELLINGS)]
Name = Annotated[str, line(LONGEST_NAME)]
Points = Annotated[int, whole(0, MAX_POINTS)]


class Crop(StrEnum):
    """The part of a picture that is kept when it is cut to fill its window."""

    WHOLE = "whole"
    CENTRE = "centre"
    TOP = "top"
    BOTTOM = "bottom"
    LEFT = "left"
    RIGHT = "right"


CROP_SPELLINGS = dict.fromkeys(("no", "none", "false", "fit"), Crop.WHOLE) | dict.fromkeys(
    ("center", "middle", "yes", "true", "fill"), Crop.CENTRE
)
LOOK_COLUMNS = ("rarity", "artist", "crop")  # of every game: they change how a card looks, and not what it is


class Design(BaseModel):
    """What is printed on a card, and is shared by its copies.

    It is validated alike from a spreadsheet's row and from its own JSON in the log.
    """

    model_config = ConfigDict(frozen=True, defer_build=True)

    name: Name
    text: Annotated[str, lines(300)] = ""
    art: str = ""  # the digest of an artwork in the log
    # Each is stored only where it is given, so a design without them is stored as it always was.
    rarity: Annotated[Name, Field(exclude_if=lambda rarity: not rarity)] = ""
    artist: Annotated[Name, Field(exclude_if=lambda artist: not artist)] = ""
    crop: Annotated[Crop, one_of(Crop, CROP_SPELLINGS), Field(exclude_if=lambda crop: crop is Crop.WHOLE)] = Crop.WHOLE

    @property
    def worth(self) -> int | None:
        """Points at the counting desk, or None for a card that is only played with."""
        return None

    @property
    def allegiance(self) -> Team | None:
        """The team that is printed on it. Its points go to the player's team, whichever that is."""
        return None

    @property
    def back(self) -> str:
        """The deck whose back it has, in a game whose decks must not be mixed. Blank for the game's usual back."""
        return ""

    def summary(self) -> str:
        """What the card is, in a few words. `Teams.summary` adds its team."""
        raise NotImplementedError

    def traits(self) -> dict[str, str]:
        """What an organiser balances a deck by, apart from its team."""
        raise NotImplementedError

    def face(self) -> dict[str, Any]:
        """The data that the game's print template draws."""
        return self.model_dump(mode="json") | {column: getattr(self, column) for column in LOOK_COLUMNS}


D = TypeVar("D", bound=Design)


@dataclass(frozen=True)
class Card:
    """One printed copy of a design, with a code of its own."""

    code: str
    game: str
    design: Design
    design_id: str
    batch: str
    position: int  # on its batch's sheets, from 0. It shifts if an earlier revision arrives late, and `sheet` does not
    own_code: bool  # it came with a QR code, so its layout is not ours
    serial: int = 0  # orders a batch's cards as its list does
    sheet: int = 1  # the number in its sheet's footer
    sheet_mark: str = ""  # the letters after that number, if a revision added the sheet

    @property
    def sheet_name(self) -> str:
        return sheet_name(self.sheet, self.sheet_mark)

    @property
    def sheet_index(self) -> int:
        """Which of its batch's sheets it is on, from 0. Unlike a sheet's number, no two share one."""
        return self.position // CARDS_A_SHEET


def sheet_name(number: int, mark: str) -> str:
    """The sheet's name as its footer has it, such as 2 or 11-KPT."""
    return f"{number}-{mark}" if mark else str(number)


@dataclass(frozen=True)
class CardSet(Generic[D]):
    """A card set says what one game's cards are, and which columns its list has."""

    game: str
    title: str
    package: str  # holds starter.csv
    designs: TypeAdapter[D]
    required: tuple[str, ...]  # columns
    optional: tuple[str, ...] = LOOK_COLUMNS
    # Advice on a whole list of (design, copies), shown at import. It never stops one.
    review: Callable[[Sequence[tuple[D, int]]], list[str]] = lambda _: []
    own_starter: str = ""  # in place of the package's

    def starter(self) -> str:
        return self.own_starter or resources.files(self.package).joinpath("starter.csv").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Share:
    """The cards and points of a list that have one value of a trait."""

    trait: str
    value: str
    cards: int
    points: int


def balance(rows: Sequence[tuple[Design, int]], team_name: Callable[[Team], str]) -> list[Share]:
    """How a list of (design, copies) divides by each trait."""
    cards: Counter[tuple[str, str]] = Counter()
    points: Counter[tuple[str, str]] = Counter()
    for design, copies in rows:
        team = {"team": team_name(design.allegiance)} if design.allegiance else {}
        for trait in (team | design.traits()).items():
            cards[trait] += copies
            points[trait] += copies * (design.worth or 0)
    order = list(dict.fromkeys(trait for trait, _ in cards))
    return [Share(*trait, cards[trait], points[trait]) for trait in sorted(cards, key=lambda t: (order.index(t[0]), t))]
