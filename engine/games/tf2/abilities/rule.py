"""What abilities are made of: a trigger, conditions, an effect, whom it is for and how long it lasts."""

from dataclasses import dataclass
from enum import Enum, StrEnum
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from engine.games.tf2.board import Square

if TYPE_CHECKING:
    from engine.games.tf2.abilities.whom import Whom
    from engine.games.tf2.draft import Draft
    from engine.games.tf2.position import Piece, Position

THIS_TURN, FOR_GOOD = 0, 1000  # in rounds


class Tf2Trigger(Enum):
    """A trigger. The value is its wording, in a cell and on a card."""

    PLAYED = "when played"
    HITS = "when it hits"
    KILLS = "when it kills"
    IS_HIT = "when it is hit"
    FALLS = "when it falls"
    MOVES = "when it moves"
    APPROACHED = "when an enemy stops beside it"
    TURN_START = "at the start of your turn"
    TURN_END = "at the end of your turn"


AFTER_A_DIE = (Tf2Trigger.HITS, Tf2Trigger.KILLS, Tf2Trigger.IS_HIT)
WITH_A_TARGET = (*AFTER_A_DIE, Tf2Trigger.APPROACHED)


class Icon(StrEnum):
    """The picture of a card that has no art. Organisers' templates look drawings up by these values."""

    BLAST_JUMP = "stick_grenade_jump"
    ROCKET = "rocket_jump"
    ARROWS = "double_jump"
    SHIELD = "ubercharge"
    EYE = "cloak"
    ENTRY = "teleport_entry"
    EXIT = "teleport_exit"
    SENTRY = "sentry_gun"
    GUST = "compression_blast"
    BURST = "rocket_on_the_feet"
    HEART = "healing"
    SPLASH = "splash"
    FLAME = "burning"
    BLADE = "backstab"


class Occasion(NamedTuple):
    """Whose ability is acting, and at whom. The pieces are as they were when it began, and may since have fallen."""

    piece: "Piece"
    at: Square
    target: "Piece | None" = None
    to: Square = -1
    die: int = 0


class Requirement:
    """A condition of an effect."""

    about_target: ClassVar[bool] = False
    about_die: ClassVar[bool] = False

    def holds(self, position: "Position", occasion: Occasion) -> bool:
        raise NotImplementedError

    def words(self) -> str:
        raise NotImplementedError


class PieceEffect:
    """Something that a card does to one piece at a time."""

    lasts: ClassVar[bool] = False
    is_quoted: ClassVar[bool] = False  # its words are the designer's own

    @property
    def icon(self) -> Icon:
        return Icon.SPLASH

    @property
    def shapes_own_attacks(self) -> bool:
        return False

    def words(self, who: str) -> str:
        raise NotImplementedError

    def suits(self, position: "Position", occasion: Occasion, square: Square) -> bool:
        """Return whether it can do anything to the piece on that square."""
        return position.pieces[square].is_teammate

    def act(self, draft: "Draft", occasion: Occasion, square: Square, rule: "CardRule") -> None:
        raise NotImplementedError

    def fit(self, piece: "Piece") -> "Piece":
        """Return the piece as it is while this effect is on it."""
        return piece


@dataclass(frozen=True)
class CardRule:
    """One effect of a card, with every default settled. With no `moment`, it holds for as long as a piece has it."""

    effect: PieceEffect
    whom: "Whom"
    moment: Tf2Trigger | None = None
    conditions: tuple[Requirement, ...] = ()
    rounds: int = 1

    def holds(self, position: "Position", occasion: Occasion) -> bool:
        return all(condition.holds(position, occasion) for condition in self.conditions)

    @property
    def is_part_of_attack(self) -> bool:
        return self.moment in (Tf2Trigger.HITS, Tf2Trigger.KILLS) if self.moment else self.effect.shapes_own_attacks

    @property
    def covers_next_turn(self) -> bool:
        """A round that began after the piece had acted would end before it was of any use."""
        return self.moment not in (Tf2Trigger.PLAYED, Tf2Trigger.TURN_START)

    @property
    def how_long(self) -> str:
        if self.rounds in (THIS_TURN, FOR_GOOD):
            return "permanently" if self.rounds else "this turn"
        if self.covers_next_turn:
            return "until its next turn ends" if self.rounds == 1 else f"for its next {self.rounds} turns"
        return "for a round" if self.rounds == 1 else f"for {self.rounds} rounds"

    def words(self, me: str) -> str:
        """Word it without its trigger. `me` is what the card calls its own piece."""
        words = self.effect.words(self.whom.words(me))
        if self.effect.lasts and self.moment:
            words += f" {self.how_long}"
        if self.conditions:
            words += f", {' and '.join(each.words() for each in self.conditions)}"
        is_attacked = self.moment is Tf2Trigger.IS_HIT or (not self.moment and not self.effect.shapes_own_attacks)
        return words.replace("the target", "the attacker") if is_attacked and not self.effect.is_quoted else words
