"""Carrying abilities out, and the triggers that a move sets off.

Only a move's own events are searched for triggers, once. So one trigger never sets off another, and none can loop.
"""

from collections.abc import Iterable

from engine.games.tf2.abilities.instant import SideEffect
from engine.games.tf2.abilities.lasting import LastingEffect
from engine.games.tf2.abilities.rule import CardRule, Occasion, Tf2Trigger
from engine.games.tf2.abilities.whom import SELF, TARGET
from engine.games.tf2.board import Square
from engine.games.tf2.draft import Draft
from engine.games.tf2.events import Fell, Moved, Struck, Way
from engine.games.tf2.position import Piece, Position
from engine.games.tf2.roles import Building


def affected(position: Position, rule: CardRule, occasion: Occasion) -> list[Square]:
    """Return the pieces that the rule would act on now."""
    effect, whom = rule.effect, TARGET if rule.whom.chosen else rule.whom
    is_unconditional = not rule.conditions or (isinstance(effect, LastingEffect) and effect.keeps_conditions(rule))
    found = []
    for at in [occasion.at] if isinstance(effect, SideEffect) else whom.squares(position, occasion):
        about = occasion if whom in (SELF, TARGET) else occasion._replace(target=position.pieces[at], to=at)
        if effect.suits(position, occasion, at) and (is_unconditional or rule.holds(position, about)):
            found.append(at)
    return found if whom.every else found[:1]


def run(draft: Draft, rules: Iterable[CardRule], occasion: Occasion) -> None:
    seat, role = occasion.piece.seat, occasion.piece.role
    for rule in rules:
        position = draft.position()
        if (here := position.find(seat, role)) is not None and here != occasion.at:
            occasion = occasion._replace(at=here)
        squares = affected(position, rule, occasion)
        for number, square in enumerate(squares):
            # What it did to one piece may have moved another.
            if not number or (square in draft.pieces and rule.effect.suits(draft.position(), occasion, square)):
                rule.effect.act(draft, occasion, square, rule)


def trigger(draft: Draft, moment: Tf2Trigger, occasion: Occasion) -> bool:
    """Run the piece's rules for that moment. Return whether any acted."""
    told = len(draft.events)
    run(draft, [rule for rule in occasion.piece.rules if rule.moment is moment], occasion)
    return len(draft.events) > told


def react(draft: Draft) -> None:
    for event in tuple(draft.events):
        if isinstance(event, Moved):
            _after_moving(draft, event)
        elif isinstance(event, Struck):
            strike = event.strike
            if event.target.rules and not strike.heals:
                trigger(draft, Tf2Trigger.IS_HIT, Occasion(event.target, strike.to, event.piece, strike.by, event.die))
        elif isinstance(event, Fell) and event.piece.rules:
            trigger(draft, Tf2Trigger.FALLS, Occasion(event.piece, event.at))


def _after_moving(draft: Draft, moved: Moved) -> None:
    if moved.piece.rules and moved.way is not Way.PUSHED and (mover := _still_there(draft, moved)):
        trigger(draft, Tf2Trigger.MOVES, Occasion(mover, moved.end))
    for at in draft.board.neighbours[moved.end]:
        watcher = draft.pieces.get(at)
        if watcher and watcher.rules and watcher.seat is not moved.piece.seat and (mover := _still_there(draft, moved)):
            acted = trigger(draft, Tf2Trigger.APPROACHED, Occasion(watcher, at, mover, moved.end))
            if acted and watcher.role is Building.TRAP and at in draft.pieces:
                draft.remove(at)


def _still_there(draft: Draft, moved: Moved) -> Piece | None:
    piece = draft.pieces.get(moved.end)
    return piece if piece and piece.role is moved.piece.role and piece.seat is moved.piece.seat else None
