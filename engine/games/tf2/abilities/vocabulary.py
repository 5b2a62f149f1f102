"""Every phrase that a TF2 card's `ability` cell can hold. The first wording of each is stored, so it must stay."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from engine.games.grammar.parser import Grammar
from engine.games.grammar.phrases import Number, OneOf, Phrase
from engine.games.tf2.abilities import actions, conditions, instant, lasting
from engine.games.tf2.abilities.actions import Build, ManeuverAction
from engine.games.tf2.abilities.conditions import Sort
from engine.games.tf2.abilities.lasting import Stat, StatChange
from engine.games.tf2.abilities.rule import FOR_GOOD, THIS_TURN, CardRule, PieceEffect, Requirement, Tf2Trigger
from engine.games.tf2.abilities.whom import SELF, TARGET, Party, Whom, WhomSlot
from engine.games.tf2.position import CRITICAL, HIGHEST_CAP, LONGEST_RANGE
from engine.games.tf2.roles import Building, Role

MOST_EFFECTS = 4
DISPENSER_HEALTH, TRAP_HEALTH = 4, 2  # where a cell gives none


class Aimed(NamedTuple):
    effect: PieceEffect
    whom: Whom


class Rounds(NamedTuple):
    """How long an effect lasts. It is typed where a condition is."""

    rounds: int


Clause = Aimed | ManeuverAction


def _for(whom: Whom, make: Callable[..., PieceEffect]) -> Callable[..., Clause]:
    return lambda *numbers: Aimed(make(*numbers), whom)


def _named(make: Callable[..., PieceEffect]) -> Callable[..., Clause]:
    def aimed(*slots: Any) -> Clause:
        [whom] = (slot for slot in slots if isinstance(slot, Whom))
        return Aimed(make(*(slot for slot in slots if slot is not whom)), whom)

    return aimed


def _verb(usual: Whom, make: Callable[..., PieceEffect], *forms: str) -> list[Phrase[Clause]]:
    """Return a phrase for the forms that name somebody, and one for those that leave it to be the `usual`."""
    bare, named = ([form for form in forms if ("{who}" in form) == names] for names in (False, True))
    if named:
        named += [form for form in ("give {who} " + bare[0], bare[0] + " to {who}") if form not in named]
    return [
        Phrase(each[0], maker, *each[1:]) for each, maker in ((bare, _for(usual, make)), (named, _named(make))) if each
    ]


def _plain(*verbs: str) -> list[str]:
    return [form for verb in verbs for form in (verb, verb + " {who}")]


def _sized(*verbs: str) -> list[str]:
    return [verb + rest for verb in verbs for rest in (" {n}", " {who} by {n}", " {n} to {who}")]


def _stats(sign: str) -> list[str]:
    changes = ("{stat} " + sign + "{n}", sign + "{n} {stat}")
    frames = ("%s", "gain %s", "give {who} %s", "give %s to {who}", "{who} gain %s", "%s to {who}")
    return [frame % change for frame in frames for change in changes]


def _dispenser(health: int, heals: int) -> Build:
    rule = CardRule(instant.Heal(heals), Whom(Party.FRIEND, every=True), Tf2Trigger.TURN_END)
    return Build(Building.DISPENSER, health, rules=(rule,))


def _trap(health: int, damage: int) -> Build:
    return Build(Building.TRAP, health, rules=(CardRule(instant.DealDamage(damage), TARGET, Tf2Trigger.APPROACHED),))


EFFECTS: list[Phrase[Clause]] = [
    *_verb(SELF, instant.Heal, *_sized("heal"), "heal for {n}", "heal {who} for {n}", "heal {n} health"),
    *_verb(TARGET, instant.DealDamage, "deal {n}", "deal {n} to {who}", "deal {n} damage", "deal {n} damage to {who}",
           "damage {who} by {n}", "{who} take {n}", "{who} take {n} damage"),
    *_verb(SELF, instant.DealDamage, "take {n}", "take {n} damage", "lose {n} health", "recoil {n}"),
    *_verb(TARGET, instant.Burn, "burn {n} for {turns} turns", "burn {who} by {n} for {turns} turns",
           "burn {n} damage for {turns} turns", "burn {n} to {who} for {turns} turns"),
    *_verb(TARGET, partial(instant.Burn, 1), "burn for {turns} turns", "burn {who} for {turns} turns"),
    *_verb(TARGET, partial(instant.Burn, turns=2), *_sized("burn")),
    *_verb(TARGET, partial(instant.Burn, 1, 2), *_plain("burn")),
    *_verb(TARGET, instant.Shove, *_sized("push")),
    *_verb(TARGET, lambda squares: instant.Shove(-squares), *_sized("pull")),
    *_verb(TARGET, instant.SwapPlaces, "swap", "swap with {who}"),
    *_verb(SELF, instant.SendToBase, "return to base", "send {who} to base", "return {who} to base"),
    *_verb(SELF, partial(instant.ActAgain, False), "move again", "let {who} move again", "{who} move again",
           "second move", "extra move", "move twice"),
    *_verb(SELF, partial(instant.ActAgain, True), "attack again", "let {who} attack again", "{who} attack again",
           "second attack", "extra attack", "attack twice"),
    *_verb(SELF, partial(instant.EndEffects, False), *_plain("cure", "extinguish")),
    *_verb(TARGET, partial(instant.EndEffects, True), *_plain("expose", "reveal")),
    *_verb(TARGET, instant.Disarm, *_plain("disarm")),
    *_verb(SELF, instant.DrawLoadout, "draw {n}", "draw {n} cards"),
    *_verb(SELF, partial(instant.DrawLoadout, 1), "draw a card"),
    *_verb(SELF, instant.ShoveCart, "push cart {n}", "move cart {n}"),
    *_verb(SELF, StatChange, *_stats("+"), "gain {n} {stat}"),
    *_verb(SELF, lambda stat, amount: StatChange(stat, -amount), *_stats("-")),
    *_verb(SELF, partial(StatChange, Stat.DAMAGE), *_sized("boost"), "bonus {n}"),
    *_verb(SELF, partial(StatChange, Stat.ARMOR), "armor {n}", "armor {who} by {n}"),
    *_verb(TARGET, lambda amount: StatChange(Stat.SPEED, -amount), *_sized("slow")),
    *_verb(TARGET, lambda amount: StatChange(Stat.DAMAGE, -amount), *_sized("weaken")),
    *_verb(TARGET, lambda amount: StatChange(Stat.ARMOR, -amount), *_sized("mark")),
    *_verb(SELF, lasting.Shield, *_plain("shield", "ubercharge")),
    *_verb(SELF, partial(lasting.Hide, 1), *_plain("cloak")),
    *_verb(SELF, partial(lasting.Hide, 0), *_plain("disguise")),
    *_verb(TARGET, partial(lasting.Hinder, True, True), *_plain("stun")),
    *_verb(TARGET, partial(lasting.Hinder, True, False), *_plain("root")),
    *_verb(TARGET, partial(lasting.Hinder, False, True), *_plain("jam")),
    *_verb(SELF, lasting.Fireproof, *_plain("fireproof")),
    *_verb(SELF, lasting.SureCritical, "critical", "give {who} critical"),
    *_verb(SELF, lasting.Endure, *_plain("endure")),
    *_verb(SELF, lasting.Backstab, "backstab", "give {who} backstab"),
    *_verb(SELF, lasting.Splash, "splash {n}", "splash {n} damage", "give {who} splash {n}"),
    *_verb(SELF, partial(lasting.Splash, 1), "splash"),
    *_verb(SELF, lasting.HealingWeapon, "healing"),
    Phrase("jump {n}", actions.Fly, "fly {n}", "teleport {n}"),
    Phrase("jump a [{n}] die", actions.FlyByDie, "jump die {n}", "jump {n} die"),
    Phrase("vault {n}", actions.Vault),
    Phrase("move {n}", actions.Dash, "dash {n}", "run {n}"),
    Phrase("attack", actions.CardAttack),
    Phrase("attack {caps}", actions.CardAttack, "attack with damage {caps}"),
    Phrase("melee attack", partial(actions.CardAttack, melee=True), "attack in melee"),
    Phrase("build sentry with {n} health firing {caps}", partial(Build, Building.SENTRY_GUN)),
    Phrase("build dispenser with {n} health healing {m}", _dispenser),
    Phrase("build dispenser healing {n}", partial(_dispenser, DISPENSER_HEALTH), "dispenser {n}"),
    Phrase("build trap with {n} health dealing {m}", _trap),
    Phrase("build trap dealing {n}", partial(_trap, TRAP_HEALTH), "trap {n}", "build trap dealing {n} damage"),
    Phrase("build trap", partial(Build, Building.TRAP, TRAP_HEALTH)),
    Phrase("build {building} with {n} health", Build),
]  # fmt: skip

TRIGGERS = [
    Phrase(moment.value, partial(Tf2Trigger, moment.value), *also)
    for moment, also in {
        Tf2Trigger.PLAYED: ("when attached", "when spawned", "when it spawns"),
        Tf2Trigger.HITS: ("on hit", "when it attacks", "when it heals"),
        Tf2Trigger.KILLS: ("on kill",),
        Tf2Trigger.IS_HIT: ("when attacked",),
        Tf2Trigger.FALLS: ("when it dies", "when killed", "when destroyed", "on death"),
        Tf2Trigger.MOVES: ("after moving",),
        Tf2Trigger.APPROACHED: ("when approached", "when triggered"),
        Tf2Trigger.TURN_START: ("at the start of each turn", "each turn"),
        Tf2Trigger.TURN_END: ("at the end of each turn",),
    }.items()
]

CONDITIONS: list[Phrase[Requirement | Rounds]] = [
    Phrase("for {turns} rounds", Rounds, "for {turns} turns"),
    Phrase("for a round", partial(Rounds, 1), "for a turn", "this round"),
    Phrase("this turn", partial(Rounds, THIS_TURN), "for this turn", "until the end of the turn"),
    Phrase("permanently", partial(Rounds, FOR_GOOD)),
    Phrase(
        "against {sort}",
        conditions.TargetIs,
        "if target is {sort}",
        *(f"against {{sort}} {noun}" for noun in ("enemy", "enemies", "target")),
    ),
    Phrase("if {sort}", conditions.OwnPieceIs),
    Phrase("if health is {n} or less", conditions.OwnHealthAtMost),
    Phrase("if target health is {n} or less", conditions.TargetHealthAtMost),
    Phrase("if it has moved", partial(conditions.HasMoved, True)),
    Phrase("if it has not moved", partial(conditions.HasMoved, False), "if it did not move"),
    Phrase("if beside a friend", partial(conditions.Accompanied, True)),
    Phrase("if alone", partial(conditions.Accompanied, False)),
    Phrase("if outnumbered", conditions.Outnumbered),
    Phrase("if at the objective", conditions.AtObjective),
    Phrase("at range {n} or more", partial(conditions.AtRange, True)),
    Phrase("at range {n} or less", partial(conditions.AtRange, False)),
    Phrase("at range 1", partial(conditions.AtRange, False, 1)),
    Phrase("on a roll of {face} or more", partial(conditions.DieShows, True)),
    Phrase("on a roll of {face} or less", partial(conditions.DieShows, False)),
    Phrase("on a roll of 6", partial(conditions.DieShows, True, CRITICAL)),
    Phrase("on a roll of 1", partial(conditions.DieShows, False, 1)),
]

SORTS: dict[str, Sort | Role] = {
    **{role.value: role for role in Role},
    "spies": Role.SPY,
    "heavies": Role.HEAVY,
    "demomen": Role.DEMOMAN,
    **{sort.name.lower(): sort for sort in Sort},
    "carrying": Sort.CARRIER,
    "carrying the intel": Sort.CARRIER,
    "full health": Sort.UNHURT,
    "cloaked": Sort.HIDDEN,
    "disguised": Sort.HIDDEN,
    "wounded": Sort.HURT,
    "on fire": Sort.BURNING,
}
BUILDINGS = {"entry": Building.TELEPORT_ENTRY, "exit": Building.TELEPORT_EXIT} | {
    building.label.lower(): building for building in Building if building is not Building.SENTRY_GUN
}
SAME_WORDS = {
    "": "the, a, an, to, by, on, of, at, is, it, its, has, your, up, square, squares, may, can, back, places, nearest",
    "plus": "+",
    "-": "minus",
    "self": "itself, yourself, oneself, this teammate, bearer",
    "target": "attacker, them",
    "enemy": "opponent, foe",
    "all enemy": "enemies, opponents, foes",
    "friend": "ally, teammate",
    "all friend": "friends, allies, teammates",
    "all enemy building": "enemy buildings",
    "all own building": "own buildings",
    "all": "each, every",
    "everyone": "everybody",
    "adjacent": "beside, next to",
    "within": "within range, in range",
    "when struck": "when it is hit, when hit",
    "if": "while",
    "against": "vs, vs., versus",
    "gain": "get, gets",
    "armor": "armour",
    "critical": "crit, crits",
    "burn": "burning, ignite, bleed",
    "push": "knock, knockback",
    "build": "place, lay",
    "sentry": "sentry gun",
    **{f"{stat.name.lower()} plus": f"{stat.name.lower()}+" for stat in Stat},
}

GRAMMAR: Grammar[Tf2Trigger, Requirement | Rounds, Clause] = Grammar(
    TRIGGERS,
    CONDITIONS,
    EFFECTS,
    players=lambda text: Aimed(instant.AskPlayers(text), SELF),
    slots={
        "n": Number(1, 9),
        "m": Number(1, 9),
        "turns": Number(1, 5),
        "face": Number(1, CRITICAL),
        "caps": Number(1, HIGHEST_CAP, most=LONGEST_RANGE),
        "who": WhomSlot(),
        "stat": OneOf({stat.name.lower(): stat for stat in Stat}),
        "sort": OneOf(SORTS, most=3),
        "building": OneOf(BUILDINGS),
    },
    synonyms={word: meaning for meaning, words in SAME_WORDS.items() for word in words.split(", ")},
    most=MOST_EFFECTS,
)
