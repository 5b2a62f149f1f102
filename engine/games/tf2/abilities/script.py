"""What a cell means on each kind of card: when each effect acts and on whom, and the card's text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, lru_cache, partial
from itertools import groupby

from engine.games.grammar.parser import Ability, write
from engine.games.tf2.abilities.actions import Build, CardAttack, FlyByDie, ManeuverAction, Travel
from engine.games.tf2.abilities.conditions import HasMoved
from engine.games.tf2.abilities.instant import ActAgain, AskPlayers, DealDamage, SendToBase, SideEffect, SwapPlaces
from engine.games.tf2.abilities.lasting import (
    AttackEffect,
    Endure,
    HealingWeapon,
    LastingEffect,
    LendRule,
    Splash,
    Stat,
    StatChange,
)
from engine.games.tf2.abilities.rule import (
    AFTER_A_DIE,
    FOR_GOOD,
    THIS_TURN,
    WITH_A_TARGET,
    CardRule,
    Icon,
    Requirement,
    Tf2Trigger,
)
from engine.games.tf2.abilities.vocabulary import GRAMMAR, Aimed, Clause, Rounds
from engine.games.tf2.abilities.whom import SELF, TARGET, Party, Whom
from engine.games.tf2.roles import Building, Labelled

Typed = Ability[Tf2Trigger, Requirement | Rounds, Clause]
NEED_AN_ABILITY = (Building.DISPENSER, Building.TRAP, Building.MACHINE)


class CardKind(StrEnum):
    TEAMMATE = "teammate"
    WEAPON = "weapon"
    MANEUVER = "maneuver"


class Duration(Labelled):
    INSTANT = "instant"
    ROUND = "round"
    PERMANENT = "permanent"


@dataclass(frozen=True)
class Script:
    """A card's abilities, ready to act."""

    kind: CardKind
    cell: str  # as it is stored
    action: ManeuverAction | None
    played: tuple[CardRule, ...]  # when the card is played, after its action
    attack: tuple[CardRule, ...]  # in attacks with this weapon, or in this maneuver's own
    held: tuple[CardRule, ...]  # by the teammate, the weapon's bearer or the building

    @cached_property
    def choice(self) -> CardRule | None:
        """The rule whose piece the player picks."""
        return next((rule for rule in self.played if rule.whom.chosen), None)

    @cached_property
    def recoil(self) -> int:
        own = (rule.effect for rule in self.played if rule.whom == SELF)
        return sum(effect.amount for effect in own if isinstance(effect, DealDamage))

    @cached_property
    def needs_players(self) -> bool:
        effects = (rule.effect for rule in (*self.played, *self.attack, *self.held))
        return any(isinstance(e.lent.effect if isinstance(e, LendRule) else e, AskPlayers) for e in effects)

    @cached_property
    def heals(self) -> bool:
        return any(isinstance(rule.effect, HealingWeapon) for rule in self.attack)

    @cached_property
    def splashes(self) -> bool:
        return any(isinstance(rule.effect, Splash) for rule in self.attack)

    @cached_property
    def stays_put(self) -> bool:
        """Whether its teammate is sure to end where it began."""
        leaves = any(isinstance(rule.effect, SwapPlaces | SendToBase) for rule in self.played)
        return not leaves and not isinstance(self.action, Travel | FlyByDie)

    @cached_property
    def helps_its_turn(self) -> bool:
        """Whether it could be worth more before its teammate acts than after."""
        return any(isinstance(rule.effect, StatChange | AttackEffect | LendRule | ActAgain) for rule in self.played)

    @property
    def duration(self) -> Duration:
        rounds = [rule.rounds for rule in self.played if rule.effect.lasts]
        if isinstance(self.action, Build) or FOR_GOOD in rounds:
            return Duration.PERMANENT
        return Duration.ROUND if rounds else Duration.INSTANT

    @property
    def duration_words(self) -> str:
        """As a card shows it. `duration` is stored, and calls every span of time a round."""
        if self.duration is not Duration.ROUND:
            return self.duration.label
        rounds = max(rule.rounds for rule in self.played if rule.effect.lasts)
        return {THIS_TURN: "This turn", 1: "Round"}.get(rounds, f"{rounds} rounds")

    @property
    def icons(self) -> list[Icon]:
        rules = (*self.attack, *self.played, *self.held)
        return [*([self.action.icon] if self.action else []), *(rule.effect.icon for rule in rules)]

    @cached_property
    def text(self) -> str:
        me = "the bearer" if self.kind is CardKind.WEAPON else "this teammate"
        played = [*_sentences(self.played, me, headed=self.kind is not CardKind.MANEUVER)]
        held = [*_sentences(self.held, "it" if isinstance(self.action, Build) else me)]
        attack = [rule.words("it") for rule in self.attack if not rule.moment]
        attack += _sentences([rule for rule in self.attack if rule.moment], me)
        action = [self.action.words()] if self.action else []
        sentences = [*action, *attack, *held, *played]
        return " ".join(f"{each[0].upper()}{each[1:]}{'' if each[-1] in '!?' else '.'}" for each in sentences if each)


def _sentences(rules: Sequence[CardRule], me: str, *, headed: bool = True) -> Iterator[str]:
    for moment, alike in groupby(rules, lambda rule: rule.moment):
        if moment and headed:
            yield f"{moment.value}, {', and '.join(rule.words(me) for rule in alike)}"
            continue
        for rule in alike:
            yield f"{rule.how_long}, {rule.effect.words(me)}" if isinstance(rule.effect, LendRule) else rule.words(me)


@lru_cache(maxsize=4096)
def script_of(kind: CardKind, cell: str) -> Script:
    """Raises ValueError for words that are not understood, or that make no sense on this kind of card."""
    return _SCRIPT_FOR[kind](GRAMMAR.parse(cell, _SCRIPT_FOR[kind]))


def _script(kind: CardKind, typed: Sequence[Typed]) -> Script:
    action = _action(kind, typed)
    played: list[CardRule] = []
    attack: list[CardRule] = []
    held = list(action.rules) if isinstance(action, Build) else []
    named: dict[Tf2Trigger | None, Whom] = {}  # whom 'target' means at each moment, once an effect has named somebody
    for each in typed:
        if not isinstance(each.effect, Aimed):
            continue
        rule = _rule(kind, action, each, each.effect)
        has_target = rule.moment in WITH_A_TARGET or (
            rule.moment is Tf2Trigger.PLAYED and isinstance(action, CardAttack)
        )
        may_choose = kind is CardKind.MANEUVER and not action and rule.moment is Tf2Trigger.PLAYED
        rule = replace(rule, whom=_settle(rule, named, has_target=has_target, may_choose=may_choose))
        _check(kind, action, each, rule, has_target=has_target or named.get(rule.moment) == TARGET)
        if rule.moment is Tf2Trigger.PLAYED:
            played.append(rule)
        elif rule.is_part_of_attack and (kind is CardKind.WEAPON or isinstance(action, CardAttack)):
            attack.append(rule)
        elif kind is CardKind.MANEUVER and not isinstance(action, Build):
            played.append(CardRule(LendRule(replace(rule, rounds=1)), SELF, Tf2Trigger.PLAYED, rounds=rule.rounds))
        else:
            held.append(rule)
    if isinstance(action, Build) and action.building in NEED_AN_ABILITY and not held:
        raise ValueError(f"say what the {action.building} does, such as '; when approached: deal 2'")
    return Script(kind, write(typed), action, tuple(played), tuple(attack), tuple(held))


_SCRIPT_FOR = {kind: partial(_script, kind) for kind in CardKind}  # made once: the grammar remembers a mistake by these


def _action(kind: CardKind, typed: Sequence[Typed]) -> ManeuverAction | None:
    found = [(each, each.effect) for each in typed if isinstance(each.effect, ManeuverAction)]
    if not found:
        return None
    each, action = found[0]
    if kind is not CardKind.MANEUVER:
        raise ValueError(f"only a maneuver can '{each.clause}'. A {kind} can have 'move again' or 'attack again'")
    if len(found) > 1:
        raise ValueError(
            f"a card cannot both '{each.clause}' and '{found[1][0].clause}'. Use 'move again' or 'attack again' for one"
        )
    if each.trigger not in (None, Tf2Trigger.PLAYED) or each.conditions:
        raise ValueError(f"'{each}' happens when the card is played, so it takes no trigger, condition or duration")
    return action


def _rule(kind: CardKind, action: ManeuverAction | None, typed: Typed, aimed: Aimed) -> CardRule:
    conditions = tuple(each for each in typed.conditions if isinstance(each, Requirement))
    rounds = [each.rounds for each in typed.conditions if isinstance(each, Rounds)]
    if len(rounds) > 1:
        raise ValueError(f"'{typed.clause}' has two durations")
    rule = CardRule(aimed.effect, aimed.whom, typed.trigger, conditions, rounds[0] if rounds else 1)
    if not rule.moment:
        rule = replace(rule, moment=_usual_moment(kind, action, rule, timed=bool(rounds)))
        if kind is not CardKind.MANEUVER and rule.moment is Tf2Trigger.PLAYED and not rounds:
            rule = replace(rule, rounds=FOR_GOOD)
    is_lent = kind is CardKind.MANEUVER and rule.moment is not Tf2Trigger.PLAYED and not isinstance(action, Build)
    if is_lent and isinstance(action, CardAttack) and rule.is_part_of_attack:
        is_lent = False
    if rounds and not rule.effect.lasts and not is_lent:
        raise ValueError(f"'{typed.clause}' acts at once, so it takes no duration")
    return rule


def _usual_moment(kind: CardKind, action: ManeuverAction | None, rule: CardRule, *, timed: bool) -> Tf2Trigger | None:
    effect, building = rule.effect, action.building if isinstance(action, Build) else None
    if building and rule.whom == TARGET:
        return Tf2Trigger.HITS if building is Building.SENTRY_GUN else Tf2Trigger.APPROACHED
    is_aura = rule.whom.every and rule.whom.party in (Party.FRIEND, Party.TEAM) and effect.lasts
    if (building and rule.whom.every) or (kind is not CardKind.MANEUVER and is_aura):
        return Tf2Trigger.APPROACHED if building is Building.TRAP else Tf2Trigger.TURN_START
    if kind is not CardKind.MANEUVER and isinstance(effect, Endure):
        return Tf2Trigger.PLAYED
    if not isinstance(effect, LastingEffect) or not effect.comes_with_the_card or timed or rule.whom != SELF:
        return Tf2Trigger.PLAYED if kind is CardKind.MANEUVER else Tf2Trigger.HITS
    if kind is CardKind.MANEUVER:
        for_attack = isinstance(action, CardAttack) and effect.shapes_own_attacks
        return None if for_attack or (isinstance(action, Build) and effect.checked_in_attacks) else Tf2Trigger.PLAYED
    return Tf2Trigger.TURN_START if rule.conditions and not effect.checked_in_attacks else None


def _settle(rule: CardRule, named: dict[Tf2Trigger | None, Whom], *, has_target: bool, may_choose: bool) -> Whom:
    """Decide whom 'target' means where nobody was attacked, and which piece the player picks."""
    whom = rule.whom
    if whom == SELF or has_target:
        return whom
    if whom == TARGET:
        if rule.moment in named:
            return named[rule.moment]
        whom = Whom(Party.ENEMY)
    if named.get(rule.moment) == TARGET:
        return whom
    chosen = may_choose and whom.is_one_of_several
    named[rule.moment] = TARGET if chosen else whom
    return whom._replace(chosen=chosen)


def _check(kind: CardKind, action: ManeuverAction | None, typed: Typed, rule: CardRule, *, has_target: bool) -> None:
    effect = rule.effect
    if isinstance(effect, HealingWeapon) and (kind is not CardKind.WEAPON or rule.moment or rule.conditions):
        raise ValueError("'healing' makes a weapon heal, with no trigger or condition. Elsewhere, write 'heal 2'")
    if isinstance(effect, AttackEffect) and rule.whom.party in (Party.ENEMY, Party.EVERYONE):
        raise ValueError(f"'{typed.clause}' would help the enemy's attacks. For this card's own, name nobody")
    if isinstance(effect, StatChange) and effect.stat is Stat.HEALTH and rule.moment is Tf2Trigger.TURN_START:
        raise ValueError("Health cannot change with each turn. Write 'heal 1', or 'health +1' with no condition")
    if rule.moment is Tf2Trigger.FALLS and rule.whom == SELF and not isinstance(effect, SideEffect):
        raise ValueError(f"'{typed.clause}' is too late once it has fallen. Name somebody else, or use 'endure'")
    if rule.moment is Tf2Trigger.TURN_START and any(isinstance(each, HasMoved) for each in rule.conditions):
        raise ValueError(f"'{typed.clause}' is settled before anybody moves. Put 'at the end of your turn:' before it")
    in_attacks = not rule.moment or (isinstance(effect, LastingEffect) and effect.keeps_conditions(rule))
    has_die = rule.moment in AFTER_A_DIE or (rule.moment is Tf2Trigger.PLAYED and isinstance(action, CardAttack))
    for condition in () if in_attacks else rule.conditions:
        if condition.about_die and not has_die:
            raise ValueError(f"'{typed.clause}' has no die to go by. Use it in an attack, or after 'when it hits:'")
        if condition.about_target and not has_target and rule.whom == SELF:
            raise ValueError(f"'{typed.clause}' has no target to go by. Name one, or put 'when it hits:' before it")
