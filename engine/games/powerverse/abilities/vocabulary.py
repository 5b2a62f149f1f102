"""Every phrase that a PowerVerse cell may hold. The manual's page for designers lists them."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import partial
from typing import TypeVar

from engine.games.grammar.parser import Ability, Grammar
from engine.games.grammar.phrases import Number, OneOf, Phrase
from engine.games.powerverse.abilities import actions as a
from engine.games.powerverse.abilities import battle_effects as b
from engine.games.powerverse.abilities import conditions as c
from engine.games.powerverse.abilities.conditions import Condition, Measure
from engine.games.powerverse.abilities.corner import MOST_BONUS, MOST_DICE, Part, Who
from engine.games.powerverse.traits import (
    ALIGNMENT_SPELLINGS,
    ATTRIBUTE_SPELLINGS,
    CHARACTER_ATTRIBUTES,
    FIGHTING_CLASSES,
    Alignment,
    Attribute,
    CardClass,
    Trait,
)

MOST_EFFECTS = 3  # more do not fit on a card
YOU, OPPONENT, BOTH = Who
T = TypeVar("T")


class Trigger(StrEnum):
    """Each value is the trigger's heading on a card."""

    PLAYED = "When played"
    WINS = "Arena win"
    LOSES = "Arena loss"
    TIES = "Arena tie"
    WINS_OR_LOSES = "Win or lose"
    SEATED = "When seated"


Effect = a.Action | b.BattleEffect
CardAbility = Ability[Trigger, Condition, Effect]


def _fixed(form: str, value: T, *also: str) -> Phrase[T]:
    return Phrase(form, lambda: value, *also)


TRIGGERS = [
    _fixed("when played", Trigger.PLAYED, "on play", "when you play it", "when revealed"),
    _fixed("when it wins", Trigger.WINS, "on a win", "on winning", "arena win", "when it wins a battle"),
    _fixed("when it loses", Trigger.LOSES, "on a loss", "on losing", "arena loss", "when it loses a battle"),
    _fixed("when it ties", Trigger.TIES, "on a tie", "arena tie"),
    _fixed("when it wins or loses", Trigger.WINS_OR_LOSES, "win or lose", "after a battle"),
    _fixed("when seated", Trigger.SEATED, "when seated as director", "when it becomes director"),
]


def _counting(who: Who) -> Iterator[Phrase[Condition]]:
    """The conditions that look at one player's counts, dice or Director."""
    whose, they = ("your", "you") if who is YOU else ("opponent's", "opponent")
    for direction, bound, limit in ((1, " or more", "at least "), (-1, " or less", "at most "), (0, "", "exactly ")):
        yield Phrase(
            f"if {whose} {{measure}} is {{number}}{bound}",
            partial(c.Compare, who, direction),
            f"if {whose} {{measure}} is {limit}{{number}}",
            f"if {they} {{number}}{bound} {{measure}}",
            f"if {they} {limit}{{number}} {{measure}}",
        )
    yield Phrase(f"if {whose} {{pile}} is empty", lambda pile: c.Compare(who, 0, pile, 0), f"if {they} has no {{pile}}")
    other = "opponent" if who is YOU else "you"
    yield Phrase(
        f"if {whose} {{measure}} is higher",
        partial(c.Exceeds, who),
        *(f"if {they} has more {{measure}}{than}" for than in ("", f" than {other}")),
        f"if {other} has fewer {{measure}}",
        f"if {other} {{measure}} is lower",
    )
    yield Phrase(f"for each card in {whose} {{pile}}", partial(c.ForEach, who))
    yield _fixed(f"for each of {whose} knockouts", c.ForEach(who, Measure.KNOCKOUTS), f"for each knockout {they} has")
    yield Phrase(f"if {whose} die shows {{face}}", partial(c.DieShows, who), f"if any of {whose} dice shows {{face}}")
    yield Phrase(f"if {whose} director is {{traits}}", partial(c.DirectorIs, who))


CONDITIONS: list[Phrase[Condition]] = [
    Phrase("against {traits}", c.Against, "if the opponent is {traits}"),
    Phrase("unless against {traits}", partial(c.Against, wanted=False), "except against {traits}"),
    Phrase("with {traits}", c.With, "with a {traits} director"),
    Phrase("without {traits}", partial(c.With, wanted=False), "unless with {traits}"),
    _fixed("while behind", c.BEHIND, "if you have more cards"),
    _fixed("while ahead", c.AHEAD, "if opponent has more cards"),
    _fixed("as your last card", c.LAST_CARD, "if it is your last card"),
    _fixed("when leading", c.LEADING, "as a lead", "if you lead"),
    _fixed("when answering", c.ANSWERING, "as an answer", "if you answer"),
    _fixed("after a win", c.AFTER_WIN, "if you won your last battle"),
    _fixed("after a loss", c.AFTER_LOSS, "if you lost your last battle"),
    _fixed("with no director", c.NO_DIRECTOR, "if you have no director", "without a director"),
    _fixed("if opponent has no director", c.NO_RIVAL_DIRECTOR),
    _fixed("in a director battle", c.IN_DIRECTOR_BATTLE),
    _fixed("in the arena", c.IN_ARENA),
    _fixed("against a stronger card", c.STRONGER_FOE, "against a higher attack bonus"),
    _fixed("against a weaker card", c.WEAKER_FOE, "against a lower attack bonus"),
    _fixed("against the same class", c.SAME_CLASS, "against its own class"),
    _fixed("on doubles", c.DOUBLES, "if you roll doubles"),
    _fixed("if opponent rolls doubles", c.RIVAL_DOUBLES),
    _fixed("on an odd roll", c.ODD, "if your roll is odd"),
    _fixed("on an even roll", c.EVEN, "if your roll is even"),
    _fixed("if unopposed", c.UNOPPOSED, "unopposed", "if unanswered"),
    Phrase("by {amount} or more", partial(c.ByMargin, 1), "by at least {amount}"),
    Phrase("by {amount} or less", partial(c.ByMargin, -1), "by at most {amount}"),
    *_counting(YOU),
    *_counting(OPPONENT),
]


def _minus(make: Callable[[Who, int], Effect], who: Who) -> Callable[[int], Effect]:
    return lambda amount: make(who, -amount)


BATTLE_EFFECTS: list[Phrase[Effect]] = [
    Phrase("bonus {amount}", partial(b.Bonus, YOU), "{amount}", "{amount} to the roll", "bonus {amount} to the roll"),
    Phrase("minus {amount}", _minus(b.Bonus, YOU), "bonus minus {amount}", "minus {amount} to the roll"),
    Phrase("opponent bonus {amount}", partial(b.Bonus, OPPONENT), "opponent {amount}", "{amount} to their roll"),
    Phrase(
        "opponent minus {amount}",
        _minus(b.Bonus, OPPONENT),
        "opponent bonus minus {amount}",
        "opponent rolls minus {amount}",
        "opponent minus {amount} to their roll",
        "minus {amount} to opponent",
        "minus {amount} to their roll",
        "minus {amount} to their dice",
    ),
    _fixed("double attack bonus", b.DoubleAttack(), "double attack"),
    _fixed("swap attack bonuses", b.SwapAttack()),
    Phrase("roll {dice} dice", partial(b.RollDice, YOU)),
    _fixed("roll a third die", b.RollDice(YOU, MOST_DICE), "a third die", "an extra die", "roll an extra die"),
    Phrase("opponent rolls {dice} dice", partial(b.RollDice, OPPONENT)),
    _fixed("roll best 2 of 3", b.SpareDie(YOU, best=True), "best 2 of 3", "roll 3 dice keep best 2", "roll 3 keep 2"),
    _fixed("roll worst 2 of 3", b.SpareDie(YOU, best=False), "worst 2 of 3"),
    _fixed("opponent rolls worst 2 of 3", b.SpareDie(OPPONENT, best=False)),
    Phrase("reroll {low}", b.Reroll, "reroll {low} once"),
    Phrase("opponent rerolls {high}", b.OpponentRerolls, "opponent rerolls {high} once"),
    _fixed("reroll lowest die", b.RerollOne(YOU), "reroll lower die", "reroll 1 die"),
    _fixed("opponent rerolls highest die", b.RerollOne(OPPONENT), "opponent rerolls their highest die"),
    _fixed("opponent does not unlock", b.NoUnlock(), "opponent cannot unlock"),
    Phrase("cannot be answered by {answers}", b.BarAnswers, "opponent cannot answer with {answers}"),
    _fixed("wins ties", b.Ties(wins=True), "wins all ties"),
    _fixed("loses ties", b.Ties(wins=False), "opponent wins ties"),
    _fixed("wins outright", b.Outright(wins=True), "wins the battle", "wins automatically"),
    _fixed("loses outright", b.Outright(wins=False), "loses the battle", "loses automatically"),
    _fixed("lowest total wins", b.LowestWins(), "lower total wins", "lowest roll wins"),
    Phrase("cancel {part}", b.Cancel, "cancel opponent's {part}"),
    _fixed("cannot be cancelled", b.Protect(), "cannot be canceled"),
    _fixed("copy ability", b.CopyAbility(), "copy opponent's ability"),
    _fixed("matches any card", b.MatchAny(), "matches anything", "answers any card", "needs no match"),
]


def _for(who: Who) -> Iterator[Phrase[Effect]]:
    """The actions that either player, or each, can be made to do."""
    does = who.does
    yield Phrase(f"{does('draw')} {{cards}}", partial(a.Draw, who))
    yield Phrase(f"{does('unlock')} {{cards}}", partial(a.Unlock, who))
    yield Phrase(f"{does('lock')} {{cards}}", partial(a.Lock, who), f"{does('lock')} {{cards}} at random")
    yield Phrase(f"{does('discard')} {{cards}}", partial(a.Discard, who), f"{does('discard')} {{cards}} from hand")
    yield Phrase(
        f"{does('discard')} {{cards}} at random", partial(a.DiscardAtRandom, who), f"{does('discard')} {{cards}} random"
    )
    yield _fixed(f"{does('discard')} hand", a.DiscardHand(who), f"{does('discard')} {who.whose} hand")
    yield Phrase(
        f"{does('give')} {{cards}}",
        partial(a.Give, who),
        *["give opponent {cards}", "give {cards} to opponent"] if who is YOU else [],
    )
    yield _fixed(
        f"{does('show')} hand",
        a.ShowHand(who),
        f"{does('show')} {who.whose} hand",
        *(["look at their hand"] if who is OPPONENT else []),
    )
    yield _fixed(f"{does('discard')} director", a.LoseDirector(who), f"{does('discard')} {who.whose} director")
    yield _fixed(f"{does('gain')} a knockout", a.GainKnockout(who), f"{does('gain')} 1 knockout")
    yield _fixed(f"{does('lose')} a knockout", a.LoseKnockout(who), f"{does('lose')} 1 knockout")


ACTIONS: list[Phrase[Effect]] = [
    *(phrase for who in Who for phrase in _for(who)),
    Phrase(
        "steal {cards}",
        partial(a.Steal, YOU),
        "steal {cards} at random",
        "steal {cards} from opponent",
        "steal {cards} from their hand",
    ),
    Phrase("opponent steals {cards}", partial(a.Steal, OPPONENT)),
    _fixed("swap hands", a.SwapHands(YOU), "swap hands with opponent"),
    _fixed("return to hand", a.ReturnToHand(YOU)),
    _fixed("opponent returns to hand", a.ReturnToHand(OPPONENT), "return their card to their hand"),
    _fixed("skip a turn", a.SkipTurn(YOU), "skip 1 turn", "skip your next turn"),
    _fixed(
        "opponent skips a turn",
        a.SkipTurn(OPPONENT),
        "opponent skips 1 turn",
        "opponent skips their next turn",
        "skip their turn",
    ),
    _fixed(
        "lead next",
        a.LeadNext(YOU),
        "lead again",
        "play again",
        "keep the lead",
        "take an extra turn",
        "take another turn",
    ),
    _fixed("opponent leads next", a.LeadNext(OPPONENT)),
    Phrase(
        "next battle bonus {amount}", partial(a.NextBattle, YOU), "bonus {amount} next battle", "{amount} next battle"
    ),
    Phrase("next battle minus {amount}", _minus(a.NextBattle, YOU), "minus {amount} next battle"),
    Phrase("opponent next battle bonus {amount}", partial(a.NextBattle, OPPONENT)),
    Phrase(
        "opponent next battle minus {amount}", _minus(a.NextBattle, OPPONENT), "opponent minus {amount} next battle"
    ),
]

_TRAITS: dict[str, Trait] = {
    **{trait.value: trait for trait in (*FIGHTING_CLASSES, *CHARACTER_ATTRIBUTES, Attribute.TEAM, *Alignment)},
    **ATTRIBUTE_SPELLINGS,
    **ALIGNMENT_SPELLINGS,
}
_IGNORED = "a an the you your my it its this card cards is are has have holds gets get in of from to up again must"
_SAME = {
    "if": ("when", "whenever", "while"),
    "against": ("vs", "vs.", "versus"),
    "opponent": ("their", "they", "enemy", "foe", "opposing", "the other", "other player", "the other player"),
    "each player": ("both players", "both", "all players", "everyone", "everybody"),
    "for each": ("per", "for every"),
    "1": ("a card",),
    "dice": ("die",),
    "dice show": ("roll a", "rolls a"),  # "roll a 6" is one die, and "roll 6" their sum
    "minus": ("-",),
    "less": ("fewer",),
    "cancel": ("ignore", "ignores", "negate", "negates"),
    "show": ("reveal", "reveals"),
    "match": ("matches",),
    "bonus": ("bonuses",),
    "copy": ("copies",),
    "skip": ("miss", "misses"),
}

GRAMMAR = Grammar[Trigger, Condition, Effect](
    triggers=TRIGGERS,
    conditions=CONDITIONS,
    effects=[*BATTLE_EFFECTS, *ACTIONS],
    players=partial(a.LeftToPlayers, YOU),
    slots={
        "amount": Number(1, MOST_BONUS),
        "cards": Number(1, a.MOST_CARDS),
        "dice": Number(1, MOST_DICE),
        "face": Number(1, 6),
        "low": Number(1, 3),  # a reroll is not a choice, so it must be worth making
        "high": Number(4, 6),
        "number": Number(0, 6 * MOST_DICE),
        "measure": OneOf({measure.lower(): measure for measure in Measure}),
        "pile": OneOf({pile.lower(): pile for pile in (Measure.HAND, Measure.LOCKDOWN)}),
        "part": OneOf({part.lower(): part for part in Part} | {"abilities": Part.ABILITY, "knockouts": Part.KNOCKOUTS}),
        "traits": OneOf(_TRAITS, most=3),
        "answers": OneOf({kind.value: kind for kind in (CardClass.WILDCARD, CardClass.CHALLENGE)} | _TRAITS, most=3),
    },
    synonyms=dict.fromkeys(_IGNORED.split(), "") | {word: same for same, words in _SAME.items() for word in words},
    most=MOST_EFFECTS,
)
