"""Effects that hold while a card fights. They take no trigger, and move no card."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar

from engine.games.powerverse.abilities.corner import DICE, MOST_BONUS, Corner, Part, Who
from engine.games.powerverse.traits import Trait, either
from engine.words import plural


class Timing(Enum):
    FIRST = auto()  # it decides which other abilities count. Both players' act together, so none undoes another
    BEFORE_DICE = auto()
    AFTER_DICE = auto()


class BattleEffect(ABC):
    TIMING: ClassVar[Timing] = Timing.AFTER_DICE

    @abstractmethod
    def apply(self, corner: Corner, times: int) -> None: ...

    @abstractmethod
    def text(self) -> str: ...


@dataclass(frozen=True)
class Bonus(BattleEffect):
    who: Who
    amount: int

    def apply(self, corner: Corner, times: int) -> None:
        amount = self.amount if times == 1 else max(-MOST_BONUS, min(self.amount * times, MOST_BONUS))
        if self.who is Who.YOU:
            corner.added += amount
        else:
            corner.rival.imposed += amount

    def text(self) -> str:
        return f"{self.amount:+} to {'the' if self.who is Who.YOU else 'their'} roll"


@dataclass(frozen=True)
class DoubleAttack(BattleEffect):
    def apply(self, corner: Corner, times: int) -> None:
        if corner.card and corner.keeps(Part.ATTACK_BONUS):
            corner.added += corner.card.attack_bonus

    def text(self) -> str:
        return "the attack bonus counts twice"


@dataclass(frozen=True)
class SwapAttack(BattleEffect):
    def apply(self, corner: Corner, times: int) -> None:
        corner.swaps_attack = corner.rival.swaps_attack = True

    def text(self) -> str:
        return "the cards swap attack bonuses"


@dataclass(frozen=True)
class RollDice(BattleEffect):
    TIMING = Timing.BEFORE_DICE
    who: Who
    dice: int

    def apply(self, corner: Corner, times: int) -> None:
        corner.of(self.who).extra_dice += self.dice - DICE

    def text(self) -> str:
        return f"{self.who.does('roll')} {plural(self.dice, 'die', 'dice')}"


@dataclass(frozen=True)
class SpareDie(BattleEffect):
    TIMING = Timing.BEFORE_DICE
    who: Who
    best: bool

    def apply(self, corner: Corner, times: int) -> None:
        corner.of(self.who).spare_die += 1 if self.best else -1

    def text(self) -> str:
        return f"{self.who.does('roll')} {DICE + 1} dice, and the {'best' if self.best else 'worst'} {DICE} count"


@dataclass(frozen=True)
class Reroll(BattleEffect):
    TIMING = Timing.BEFORE_DICE
    up_to: int

    def apply(self, corner: Corner, times: int) -> None:
        corner.rerolls_up_to = max(corner.rerolls_up_to, self.up_to)

    def text(self) -> str:
        return f"reroll {('1s', '1s and 2s', '1s to 3s')[self.up_to - 1]} once"


@dataclass(frozen=True)
class OpponentRerolls(BattleEffect):
    TIMING = Timing.BEFORE_DICE
    lowest: int

    def apply(self, corner: Corner, times: int) -> None:
        corner.rival.rerolls_from = min(corner.rival.rerolls_from, self.lowest)

    def text(self) -> str:
        return f"opponent rerolls {('6s', '5s and 6s', '4s to 6s')[6 - self.lowest]} once"


@dataclass(frozen=True)
class RerollOne(BattleEffect):
    TIMING = Timing.BEFORE_DICE
    who: Who

    def apply(self, corner: Corner, times: int) -> None:
        if self.who is Who.YOU:
            corner.rerolls_lowest = True
        else:
            corner.rival.rerolls_highest = True

    def text(self) -> str:
        return "reroll your lowest die once" if self.who is Who.YOU else "opponent rerolls their highest die once"


@dataclass(frozen=True)
class NoUnlock(BattleEffect):
    def apply(self, corner: Corner, times: int) -> None:
        corner.rival.unlocks = False

    def text(self) -> str:
        return "beating it unlocks no card"


@dataclass(frozen=True)
class Ties(BattleEffect):
    wins: bool

    def apply(self, corner: Corner, times: int) -> None:
        corner.tie_break = 1 if self.wins else -1

    def text(self) -> str:
        return "wins ties" if self.wins else "loses ties"


@dataclass(frozen=True)
class Outright(BattleEffect):
    wins: bool

    def apply(self, corner: Corner, times: int) -> None:
        corner.verdict = 1 if self.wins else -1

    def text(self) -> str:
        return f"{'wins' if self.wins else 'loses'} the battle outright"


@dataclass(frozen=True)
class LowestWins(BattleEffect):
    def apply(self, corner: Corner, times: int) -> None:
        corner.lowest_wins = corner.rival.lowest_wins = True

    def text(self) -> str:
        return "the lower total wins"


@dataclass(frozen=True)
class Cancel(BattleEffect):
    TIMING = Timing.FIRST
    part: Part

    def apply(self, corner: Corner, times: int) -> None:
        corner.rival.targeted |= {self.part}

    def text(self) -> str:
        return f"cancels their {self.part}"


@dataclass(frozen=True)
class Protect(BattleEffect):
    TIMING = Timing.FIRST

    def apply(self, corner: Corner, times: int) -> None:
        corner.protected = True

    def text(self) -> str:
        return "nothing of yours can be cancelled"


@dataclass(frozen=True)
class CopyAbility(BattleEffect):
    TIMING = Timing.FIRST

    def apply(self, corner: Corner, times: int) -> None:
        corner.copies = True

    def text(self) -> str:
        return "copies their card's ability"


@dataclass(frozen=True)
class MatchAny(BattleEffect):
    TIMING = Timing.FIRST

    def apply(self, corner: Corner, times: int) -> None:
        corner.matches_any = True

    def text(self) -> str:
        return "can answer any card"


@dataclass(frozen=True)
class BarAnswers(BattleEffect):
    TIMING = Timing.FIRST
    traits: tuple[Trait, ...]

    def apply(self, corner: Corner, times: int) -> None:
        corner.barred += self.traits

    def text(self) -> str:
        return f"no {either(self.traits)} card can answer it"
