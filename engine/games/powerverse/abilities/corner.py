"""One player's side of a battle, which conditions read and battle effects change."""

from enum import Enum, StrEnum
from typing import NamedTuple, Protocol

from engine.games.powerverse.traits import Trait

DICE = 2
MOST_DICE = 3
MOST_BONUS = 9


class Who(Enum):
    """Whom an effect is for, as the card's player would say it."""

    YOU = ""
    OPPONENT = "opponent"
    BOTH = "each player"

    def does(self, verb: str, third_person: str = "") -> str:
        return verb if self is Who.YOU else f"{self.value} {third_person or verb + 's'}"

    @property
    def whose(self) -> str:
        return "your" if self is Who.YOU else "their"

    @property
    def sign(self) -> int:
        """Whether a gain for them is a gain for the card's player."""
        return 1 if self is Who.YOU else -1 if self is Who.OPPONENT else 0


class Part(StrEnum):
    """A part of a player's attack that an opponent can cancel."""

    ABILITY = "ability"
    DIRECTOR_BONUS = "Director Bonus"
    ATTACK_BONUS = "attack bonus"
    KNOCKOUTS = "Knockout bonus"


class FightingCard(Protocol):
    @property
    def attack_bonus(self) -> int: ...
    @property
    def card_class(self) -> Trait: ...
    def has_any(self, traits: tuple[Trait, ...]) -> bool: ...


class SideCounts(Protocol):
    @property
    def hand(self) -> int: ...
    @property
    def lockdown(self) -> int: ...
    @property
    def knockouts(self) -> int: ...
    @property
    def won_last(self) -> bool | None: ...


class Throw(NamedTuple):
    """How one player rolls in a battle."""

    rolled: int = DICE
    counted: int = DICE
    keeps_best: bool = True
    rerolls_up_to: int = 0
    rerolls_from: int = 7
    rerolls_lowest: bool = False
    rerolls_highest: bool = False

    def split(self, faces: tuple[int, ...]) -> tuple[tuple[int, ...], list[int]]:
        """Return the dice of a first roll that stand, and those that are rolled again."""
        standing = [face for face in faces if self.rerolls_up_to < face < self.rerolls_from]
        again = [face for face in faces if face not in standing]
        for wanted, face in ((self.rerolls_lowest, min(faces)), (self.rerolls_highest, max(faces))):
            if wanted and face in standing:
                standing.remove(face)
                again.append(face)
        return tuple(standing), again

    def without_spare(self, dice: tuple[int, ...]) -> tuple[int, ...]:
        if len(dice) <= self.counted:
            return dice
        spare = dice.index(min(dice) if self.keeps_best else max(dice))
        return dice[:spare] + dice[spare + 1 :]


PLAIN = Throw()


class Corner:
    """Made afresh for each question. The class holds the defaults, because bots make millions."""

    rival: "Corner"
    partner: FightingCard | None = None  # of the card whose abilities are being read: what `with` looks at
    directing = False  # it is a Director battle
    unopposed = False
    margin = 0  # between the totals, once the battle is decided

    # What battle effects change
    added = 0  # by the abilities that are being read
    imposed = 0  # by the opponent's
    extra_dice = 0
    spare_die = 0  # above 0, one more is rolled and the lowest dropped. Below 0, the highest
    rerolls_up_to = 0
    rerolls_from = 7
    rerolls_lowest = False
    rerolls_highest = False
    tie_break = 0
    unlocks = True  # if it wins
    barred: tuple[Trait, ...] = ()  # from answering it
    verdict = 0  # it wins, or below 0 loses, whatever the totals
    lowest_wins = False
    swaps_attack = False
    copies = False
    matches_any = False
    protected = False
    targeted: frozenset[Part] = frozenset()

    def __init__(
        self,
        side: SideCounts,
        card: FightingCard | None,
        director: FightingCard | None,
        dice: tuple[int, ...],
        leads: bool,
    ) -> None:
        self.side, self.card, self.director, self.leads = side, card, director, leads
        self.dice = dice  # empty until they all stand

    def of(self, who: Who) -> "Corner":
        return self if who is Who.YOU else self.rival

    def keeps(self, part: Part) -> bool:
        return not self.targeted or self.protected or part not in self.targeted

    def throw(self) -> Throw:
        counted = min(max(1, DICE + self.extra_dice), MOST_DICE)
        rolled = min(counted + bool(self.spare_die), MOST_DICE)
        return Throw(
            rolled,
            counted,
            self.spare_die > 0,
            self.rerolls_up_to,
            self.rerolls_from,
            self.rerolls_lowest,
            self.rerolls_highest,
        )
