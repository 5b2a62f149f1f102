"""What an attack does once its die is known."""

from collections.abc import Iterator, Sequence

from engine.games.tf2 import reach
from engine.games.tf2.abilities.lasting import Hide, Splash, Stat, StatChange
from engine.games.tf2.abilities.rule import CardRule, Occasion, PieceEffect, Tf2Trigger
from engine.games.tf2.abilities.running import run
from engine.games.tf2.board import squares_of
from engine.games.tf2.draft import Draft
from engine.games.tf2.events import Harm, Struck
from engine.games.tf2.position import CRITICAL, Position, Strike


def resolve(draft: Draft, strike: Strike, die: int) -> None:
    position, pieces, by, to = draft.before, draft.pieces, strike.by, strike.to
    piece, target = pieces[by], pieces[to]
    occasion = Occasion(piece, by, target, to, die)
    flourish = "critical" if die == CRITICAL else reach.sure_critical(position, strike.rules, occasion)
    in_force = list(_in_force(position, strike.rules, occasion))
    amount = (CRITICAL if flourish else min(die, strike.cap)) + _total(in_force, Stat.DAMAGE)
    if target.rules and not strike.heals:
        amount -= _total(list(_in_force(position, target.rules, Occasion(target, to, piece, by, die))), Stat.ARMOR)
    amount = max(0, amount)
    if piece.cloaked:
        shown = tuple(each for each in piece.statuses if each.rule.moment or not isinstance(each.rule.effect, Hide))
        pieces[by] = piece._replace(statuses=shown).refitted()
    draft.events.append(Struck(piece, target, strike, die, amount, flourish))
    if strike.heals:
        pieces[to] = target._replace(health=min(target.full_health, target.health + amount), burning=0)
    else:
        draft.hurt(to, amount, Harm.ATTACK)
        if splash := max([effect.damage for effect in in_force if isinstance(effect, Splash)], default=0):
            for square in squares_of(draft.board.beside(to) & ~draft.board.cover):
                if square in pieces:
                    draft.hurt(square, splash, Harm.SPLASH)
    moments = (Tf2Trigger.HITS,) if to in pieces else (Tf2Trigger.HITS, Tf2Trigger.KILLS)
    run(draft, [rule for rule in strike.rules if rule.moment in moments], occasion)
    if strike.card:
        run(draft, strike.card.script.played, occasion)


def _in_force(position: Position, rules: Sequence[CardRule], occasion: Occasion) -> Iterator[PieceEffect]:
    return (rule.effect for rule in rules if not rule.moment and rule.holds(position, occasion))


def _total(effects: Sequence[PieceEffect], stat: Stat) -> int:
    return sum([effect.amount for effect in effects if isinstance(effect, StatChange) and effect.stat is stat])
