"""What must be true for an effect to act. Each condition can test itself and word itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from engine.games.powerverse.abilities.corner import Corner, Who
from engine.games.powerverse.traits import Attribute, Trait, either


class Known(Enum):
    """The earliest that a condition can be tested."""

    ALWAYS = auto()
    AFTER_DICE = auto()
    AFTER_RESULT = auto()


class Condition(ABC):
    @abstractmethod
    def times(self, corner: Corner) -> int:
        """Return how many times over the effect acts: 0 or 1, but for `ForEach`."""

    @abstractmethod
    def text(self, partner: str) -> str:
        """`partner` is what `with` looks at on this kind of card."""

    @property
    def known(self) -> Known:
        return Known.ALWAYS


class Measure(StrEnum):
    HAND = "hand"
    LOCKDOWN = "Lockdown"
    KNOCKOUTS = "Knockouts"
    ROLL = "roll"
    ATTACK_BONUS = "attack bonus"

    @property
    def known(self) -> Known:
        return Known.AFTER_DICE if self is Measure.ROLL else Known.ALWAYS

    def of(self, corner: Corner) -> int | None:
        match self:
            case Measure.HAND:
                return corner.side.hand
            case Measure.LOCKDOWN:
                return corner.side.lockdown
            case Measure.KNOCKOUTS:
                return corner.side.knockouts
            case Measure.ROLL:
                return sum(corner.dice) or None
            case Measure.ATTACK_BONUS:
                return corner.card.attack_bonus if corner.card else None


def _one(traits: tuple[Trait, ...]) -> str:
    return f"{'an' if traits[0] is Attribute.ARMOR else 'a'} {either(traits)}"


@dataclass(frozen=True)
class Against(Condition):
    traits: tuple[Trait, ...]
    wanted: bool = True

    def times(self, corner: Corner) -> int:
        foe = corner.rival.card
        return (foe is not None and foe.has_any(self.traits)) == self.wanted

    def text(self, partner: str) -> str:
        return f"{'against' if self.wanted else 'unless against'} {either(self.traits)}"


@dataclass(frozen=True)
class With(Condition):
    """A fighter and its Director are each other's partners."""

    traits: tuple[Trait, ...]
    wanted: bool = True

    def times(self, corner: Corner) -> int:
        return (corner.partner is not None and corner.partner.has_any(self.traits)) == self.wanted

    def text(self, partner: str) -> str:
        return f"{'with' if self.wanted else 'without'} {_one(self.traits)} {partner}"


@dataclass(frozen=True)
class DirectorIs(Condition):
    who: Who
    traits: tuple[Trait, ...]

    def times(self, corner: Corner) -> int:
        director = corner.of(self.who).director
        return director is not None and director.has_any(self.traits)

    def text(self, partner: str) -> str:
        return f"if {self.who.whose} Director is {either(self.traits)}"


@dataclass(frozen=True)
class Compare(Condition):
    who: Who
    direction: int  # 1: or more. -1: or less. 0: exactly
    measure: Measure
    number: int

    def times(self, corner: Corner) -> int:
        value = self.measure.of(corner.of(self.who))
        return value is not None and (value == self.number or (value - self.number) * self.direction > 0)

    def text(self, partner: str) -> str:
        verb = {Measure.HAND: "holds", Measure.LOCKDOWN: "holds", Measure.KNOCKOUTS: "are"}.get(self.measure, "is")
        bound = {1: " or more", 0: "", -1: " or less"}[self.direction]
        return f"if {self.who.whose} {self.measure} {verb} {self.number}{bound}"

    @property
    def known(self) -> Known:
        return self.measure.known


@dataclass(frozen=True)
class Exceeds(Condition):
    """One player's count is higher than the other's."""

    who: Who
    measure: Measure

    def times(self, corner: Corner) -> int:
        higher = corner.of(self.who)
        one, other = self.measure.of(higher), self.measure.of(higher.rival)
        return one is not None and other is not None and one > other

    def text(self, partner: str) -> str:
        if self.measure in (Measure.ROLL, Measure.ATTACK_BONUS):
            return f"if {self.who.whose} {self.measure} is the higher"
        counted = self.measure if self.measure is Measure.KNOCKOUTS else f"cards in {self.measure}"
        return f"if {'you' if self.who is Who.YOU else 'they'} have more {counted}"

    @property
    def known(self) -> Known:
        return self.measure.known


@dataclass(frozen=True)
class ForEach(Condition):
    who: Who
    measure: Measure

    def times(self, corner: Corner) -> int:
        return self.measure.of(corner.of(self.who)) or 0

    def text(self, partner: str) -> str:
        return f"for each {'of' if self.measure is Measure.KNOCKOUTS else 'card in'} {self.who.whose} {self.measure}"


@dataclass(frozen=True)
class DieShows(Condition):
    who: Who
    face: int

    def times(self, corner: Corner) -> int:
        return self.face in corner.of(self.who).dice

    def text(self, partner: str) -> str:
        return f"if one of {self.who.whose} dice shows {self.face}"

    @property
    def known(self) -> Known:
        return Known.AFTER_DICE


@dataclass(frozen=True)
class ByMargin(Condition):
    direction: int  # 1: or more. -1: or less
    points: int

    def times(self, corner: Corner) -> int:
        return not corner.unopposed and (corner.margin - self.points) * self.direction >= 0

    def text(self, partner: str) -> str:
        return f"if it was by {self.points} or {'more' if self.direction > 0 else 'less'}"

    @property
    def known(self) -> Known:
        return Known.AFTER_RESULT


@dataclass(frozen=True)
class Fact(Condition):
    """A condition with no number or trait in it."""

    words: str
    test: Callable[[Corner], bool]
    earliest: Known = Known.ALWAYS

    def times(self, corner: Corner) -> int:
        return self.test(corner)

    def text(self, partner: str) -> str:
        return self.words

    @property
    def known(self) -> Known:
        return self.earliest


def _cards(corner: Corner) -> int:
    return corner.side.hand + corner.side.lockdown


def _doubles(corner: Corner) -> bool:
    return len(set(corner.dice)) < len(corner.dice)


def _attack_lead(corner: Corner) -> int:
    return corner.card.attack_bonus - corner.rival.card.attack_bonus if corner.card and corner.rival.card else 0


def _same_class(corner: Corner) -> bool:
    return bool(corner.card and corner.rival.card and corner.card.card_class is corner.rival.card.card_class)


BEHIND = Fact("while you have more cards left", lambda corner: _cards(corner) > _cards(corner.rival))
AHEAD = Fact("while you have fewer cards left", lambda corner: _cards(corner) < _cards(corner.rival))
LAST_CARD = Fact("as your last card", lambda corner: not _cards(corner))
LEADING = Fact("as a lead", lambda corner: corner.leads)
ANSWERING = Fact("as an answer", lambda corner: not corner.leads)
AFTER_WIN = Fact("if you won your last battle", lambda corner: corner.side.won_last is True)
AFTER_LOSS = Fact("if you lost your last battle", lambda corner: corner.side.won_last is False)
NO_DIRECTOR = Fact("while you have no Director", lambda corner: corner.director is None)
NO_RIVAL_DIRECTOR = Fact("while they have no Director", lambda corner: corner.rival.director is None)
IN_DIRECTOR_BATTLE = Fact("in a Director battle", lambda corner: corner.directing)
IN_ARENA = Fact("in the arena", lambda corner: not corner.directing)
STRONGER_FOE = Fact("against a higher attack bonus", lambda corner: _attack_lead(corner) < 0)
WEAKER_FOE = Fact("against a lower attack bonus", lambda corner: _attack_lead(corner) > 0)
SAME_CLASS = Fact("against its own class", _same_class)
DOUBLES = Fact("if you roll doubles", _doubles, Known.AFTER_DICE)
RIVAL_DOUBLES = Fact("if they roll doubles", lambda corner: _doubles(corner.rival), Known.AFTER_DICE)
ODD = Fact("if your roll is odd", lambda corner: sum(corner.dice) % 2 == 1, Known.AFTER_DICE)
EVEN = Fact("if your roll is even", lambda corner: bool(corner.dice) and sum(corner.dice) % 2 == 0, Known.AFTER_DICE)
UNOPPOSED = Fact("if it had no answer", lambda corner: corner.unopposed, Known.AFTER_RESULT)
