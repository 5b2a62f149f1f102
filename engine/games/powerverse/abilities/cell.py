"""The abilities in one cell of a card: whether they make sense there, when each acts, and their printed words."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from engine.games.grammar.parser import write
from engine.games.powerverse.abilities import actions as a
from engine.games.powerverse.abilities.battle_effects import BarAnswers, BattleEffect, Bonus, MatchAny, NoUnlock, Timing
from engine.games.powerverse.abilities.conditions import IN_DIRECTOR_BATTLE, Condition, ForEach, Known
from engine.games.powerverse.abilities.corner import MOST_BONUS, Who
from engine.games.powerverse.abilities.vocabulary import GRAMMAR, CardAbility, Trigger

AFTER_BATTLE = (Trigger.WINS, Trigger.LOSES, Trigger.WINS_OR_LOSES)
# In "opponent draws 2 and skips a turn", the grammar would have the card's own player skip. Released lists mean just
# that by "and draws" and "and unlocks", so those two stay.
UNCLEAR_SUBJECT = re.compile(
    r"\b(?:opponent|each player)\b[^;.:]*(?:\band|\bthen|[,&]) *(skip|lock|discard|give|show|steal|gain|reroll|roll)s\b"
)
Held = tuple[tuple[BattleEffect, tuple[Condition, ...]], ...]


class Home(Enum):
    """Where a cell of abilities is printed."""

    CHARACTER = auto()
    TEAM = auto()
    DIRECTOR_BONUS = auto()
    WILDCARD = auto()
    CHALLENGE = auto()

    def read(self, cell: object) -> "Abilities":
        abilities = self._checked(GRAMMAR.parse(cell, self._checked))
        if unclear := UNCLEAR_SUBJECT.search(str(cell).casefold().partition("players:")[0]):
            raise ValueError(
                f"who {unclear[1]}s? Write 'opponent {unclear[1]}s', or '{unclear[1]}' for the card's player"
            )
        return abilities

    def _checked(self, each: tuple[CardAbility, ...]) -> "Abilities":
        abilities = Abilities(self, each)
        for ability in each:
            if mistake := _misfit(ability, abilities.trigger_of(ability), self):
                raise ValueError(mistake)
        return abilities


@dataclass(frozen=True)
class Abilities:
    """One cell's abilities. What the rules and the bots ask of it is worked out once."""

    home: Home
    each: tuple[CardAbility, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.each)

    def __str__(self) -> str:
        return write(self.each)

    def trigger_of(self, ability: CardAbility) -> Trigger | None:
        """Return when it acts, or None for a battle effect. A fighter's actions are a winner's prize unless it says."""
        if ability.trigger or isinstance(ability.effect, BattleEffect):
            return ability.trigger
        at_once = self.home in (Home.WILDCARD, Home.CHALLENGE) or isinstance(ability.effect, a.LeftToPlayers)
        return Trigger.PLAYED if at_once else Trigger.WINS

    # For the rules

    @cached_property
    def first(self) -> Held:
        return self._held(Timing.FIRST)

    @cached_property
    def in_battle(self) -> Held:
        return self._held(Timing.BEFORE_DICE) + self._held(Timing.AFTER_DICE)

    @cached_property
    def changes_dice(self) -> bool:
        return bool(self._held(Timing.BEFORE_DICE))

    @cached_property
    def may_match_any(self) -> bool:
        return any(isinstance(ability.effect, MatchAny) for ability in self.each)

    @cached_property
    def may_bar_answers(self) -> bool:
        return any(isinstance(ability.effect, BarAnswers) for ability in self.each)

    @cached_property
    def on(self) -> dict[Trigger, list[tuple[a.Action, tuple[Condition, ...]]]]:
        """The actions that each trigger sets off."""
        actions: dict[Trigger, list[tuple[a.Action, tuple[Condition, ...]]]] = {}
        for ability in self.each:
            if (trigger := self.trigger_of(ability)) and isinstance(ability.effect, a.Action):
                for each in (Trigger.WINS, Trigger.LOSES) if trigger is Trigger.WINS_OR_LOSES else (trigger,):
                    actions.setdefault(each, []).append((ability.effect, ability.conditions))
        return actions

    @cached_property
    def as_director(self) -> "Abilities":
        """The abilities that act for a Director itself. Of a character's own, every battle effect does."""
        kept = (
            ability
            for ability in self.each
            if IN_DIRECTOR_BATTLE in ability.conditions
            or ability.trigger is Trigger.SEATED
            or (self.home is Home.CHARACTER and isinstance(ability.effect, BattleEffect))
        )
        return Abilities(self.home, tuple(kept))

    def _held(self, timing: Timing) -> Held:
        return tuple(
            (ability.effect, ability.conditions)
            for ability in self.each
            if isinstance(ability.effect, BattleEffect) and ability.effect.TIMING is timing
        )

    # For the bots

    @cached_property
    def unlocks(self) -> int:
        return self._cards(a.Unlock, Who.YOU)

    @cached_property
    def draws(self) -> int:
        return self._cards(a.Draw, Who.YOU)

    @cached_property
    def opponent_draws(self) -> int:
        return self._cards(a.Draw, Who.OPPONENT)

    @cached_property
    def other_gain(self) -> float:
        """What its actions gain, less the three counts above. The bots weigh those by the state of the game."""
        gain = sum(ability.effect.gain for ability in self.each if isinstance(ability.effect, a.Action))
        return gain - self.unlocks + self.draws - self.opponent_draws

    def _cards(self, kind: type[a.CardAction], who: Who) -> int:
        effects = (ability.effect for ability in self.each)
        return sum(effect.cards for effect in effects if isinstance(effect, kind) and effect.who is who)

    # For the card's face

    @cached_property
    def text(self) -> str:
        return " ".join(map(self._sentence, self.each))

    def _sentence(self, ability: CardAbility) -> str:
        effect, heading = ability.effect, self._heading(ability)
        partner = "card" if self.home is Home.DIRECTOR_BONUS else "Director"
        conditions = [each.text(partner) for each in ability.conditions]
        if isinstance(effect, a.LeftToPlayers):
            heading = " ".join(filter(None, (heading, *conditions)))
            return f"{_capital(heading)}: {effect.words}" if heading else effect.words
        words = effect.text()
        if conditions and isinstance(effect, Bonus) and effect.who is Who.YOU:
            words = f"{effect.amount:+}"
        words = " ".join((words, *conditions))
        if any(isinstance(each, ForEach) for each in ability.conditions):
            words += f", up to {a.MOST_CARDS if isinstance(effect, a.CardAction) else MOST_BONUS}"
        return f"{heading}: {words}." if heading else f"{_capital(words)}."

    def _heading(self, ability: CardAbility) -> str:
        trigger = self.trigger_of(ability)
        if trigger is None or (trigger is Trigger.PLAYED and self.home in (Home.WILDCARD, Home.CHALLENGE)):
            return ""
        if self.home is Home.CHALLENGE or IN_DIRECTOR_BATTLE in ability.conditions:
            return trigger.value.replace("Arena", "On a")
        return trigger.value


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _misfit(ability: CardAbility, trigger: Trigger | None, home: Home) -> str | None:
    """Return why the ability could never act, or could not be refereed, on this kind of card."""
    effect, known = ability.effect, {condition.known for condition in ability.conditions}
    quoted = f"'{ability.clause}'"
    counted = isinstance(effect, Bonus | a.CardAction | a.NextBattle)
    if not counted and any(isinstance(condition, ForEach) for condition in ability.conditions):
        return f"in {quoted}, 'for each' has no number of cards or bonus to multiply"
    directs = trigger is Trigger.SEATED or (IN_DIRECTOR_BATTLE in ability.conditions and home is not Home.CHALLENGE)
    if directs and home not in (Home.CHARACTER, Home.DIRECTOR_BONUS):
        return f"only a character can direct, so '{ability}' would never act"
    if isinstance(effect, BattleEffect):
        if home is Home.WILDCARD:
            return f"a wildcard does not fight, so it cannot {quoted}. Try 'next battle bonus 2'"
        if home is Home.CHALLENGE and isinstance(effect, BarAnswers | MatchAny | NoUnlock):
            return f"{quoted} is for cards that fight in the arena"
        if trigger:
            instead = ", or try 'next battle bonus 2'" if isinstance(effect, Bonus) else ""
            return f"{quoted} holds for the whole battle. Write it before '{ability.head}:', or after ';'{instead}"
        if Known.AFTER_RESULT in known or (Known.AFTER_DICE in known and effect.TIMING is not Timing.AFTER_DICE):
            return f"{quoted} acts before its condition can be known"
        return None
    if home is Home.WILDCARD and trigger is not Trigger.PLAYED:
        return f"a wildcard does not fight, and acts when played. Leave out '{ability.head}:'"
    if trigger is Trigger.TIES and (home is Home.CHALLENGE or directs):
        return "'when it ties' is for battles in the arena"
    fought = trigger in AFTER_BATTLE or trigger is Trigger.TIES
    needs_result = Known.AFTER_RESULT in known or isinstance(effect, a.ReturnToHand)
    needs_battle = Known.AFTER_DICE in known or IN_DIRECTOR_BATTLE in ability.conditions
    if (needs_result and trigger not in AFTER_BATTLE) or (needs_battle and not fought):
        return (
            f"{quoted} can act only after a battle, as with 'when it wins:' or 'when it loses:' on a card that fights"
        )
    if home is Home.CHALLENGE and isinstance(effect, a.LoseDirector):
        return "a Challenge needs both Directors for its battle, and spends them after it"
    return None
