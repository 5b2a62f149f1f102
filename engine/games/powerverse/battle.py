"""A battle as both players' abilities shape it: its dice, its sums and its winner."""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from engine.games.powerverse.abilities.actions import Action
from engine.games.powerverse.abilities.cell import Abilities, Held
from engine.games.powerverse.abilities.corner import Corner, Part
from engine.games.powerverse.abilities.vocabulary import Trigger
from engine.games.powerverse.cards import AnyDesign, Character, Fighter


class Attack(NamedTuple):
    """One player's sum in a battle, part by part."""

    dice: tuple[int, ...]
    attack_bonus: int
    ability: int
    director_bonus: int
    knockouts: int
    effects: int = 0  # of the opponent's abilities, and of cards played earlier

    @property
    def bonuses(self) -> int:
        return self.attack_bonus + self.ability + self.director_bonus + self.knockouts + self.effects

    @property
    def total(self) -> int:
        return sum(self.dice) + self.bonuses


class AbilitySource(NamedTuple):
    """A cell of abilities that counts for one player."""

    card: AnyDesign | Fighter
    abilities: Abilities
    partner: Fighter | None
    part: Part = Part.ABILITY


class Contender(Corner):
    """A corner, with the cards whose abilities act for it. `face_off` must come before any question."""

    rival: "Contender"
    card: Fighter | None
    director: Character | None
    sources: list[AbilitySource]
    boost = 0
    _own_bonus = 0  # the share of `added` that is not the Director Bonus

    def attack(self, dice: tuple[int, ...]) -> Attack:
        card = self.rival.card if self.swaps_attack else self.card
        return Attack(
            dice,
            card.attack_bonus if card and self.keeps(Part.ATTACK_BONUS) else 0,
            self._own_bonus,
            self.added - self._own_bonus,
            self.side.knockouts if not self.directing and self.keeps(Part.KNOCKOUTS) else 0,
            self.imposed + self.boost,
        )

    def actions(self, trigger: Trigger) -> Iterator[tuple[str, Action, int]]:
        """Yield each action that the trigger sets off, with its card's name and how many times over it acts."""
        for card, abilities, partner, _ in self.sources:
            self.partner = partner
            for action, conditions in abilities.on.get(trigger, ()):
                if times := prod([condition.times(self) for condition in conditions]):
                    yield card.name, action, times

    def apply_first(self) -> None:
        for _, abilities, partner, _ in self.sources:
            if abilities.first:
                self._apply(abilities.first, partner)

    def apply_rest(self) -> None:
        if self.copies and self.card and (foe := self.rival.card):
            copied = foe.ability.as_director if self.directing else foe.ability
            self.sources.append(AbilitySource(self.card, copied, None if self.directing else self.director))
        if self.targeted:
            self.sources = [source for source in self.sources if self.keeps(source.part)]
        for _, abilities, partner, part in self.sources:
            if abilities.in_battle:
                before = self.added
                self._apply(abilities.in_battle, partner)
                if part is Part.ABILITY:
                    self._own_bonus += self.added - before

    def _apply(self, effects: Held, partner: Fighter | None) -> None:
        self.partner = partner
        for effect, conditions in effects:
            times = 1
            for condition in conditions:
                times *= condition.times(self)
            if times:
                effect.apply(self, times)


def face_off(one: Contender, other: Contender) -> None:
    one.rival, other.rival = other, one
    one.apply_first()
    other.apply_first()
    one.apply_rest()
    other.apply_rest()


def decide(first: Contender, second: Contender, lead: int) -> int:
    """Return above 0 if `first` wins, below 0 if `second` does, and 0 for a tie. `lead` is `first`'s, in the totals."""
    return (
        first.verdict - second.verdict or (-lead if first.lowest_wins else lead) or first.tie_break - second.tie_break
    )
