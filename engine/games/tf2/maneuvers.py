"""Playing a maneuver: who may, at what, and what follows."""

from engine.games.game import IllegalMove
from engine.games.tf2.abilities.actions import Build, CardAttack, FlyByDie, Travel
from engine.games.tf2.abilities.instant import DealDamage
from engine.games.tf2.abilities.rule import Occasion
from engine.games.tf2.abilities.running import affected, run
from engine.games.tf2.abilities.whom import SELF, TARGET
from engine.games.tf2.board import Area, Square
from engine.games.tf2.designs import Maneuver, Replaces
from engine.games.tf2.draft import Draft
from engine.games.tf2.position import Position


def why_not(position: Position, by: Square, card: Maneuver) -> str | None:
    """What the card requires, or replaces, that this piece lacks."""
    piece = position.pieces[by]
    if piece.role not in card.roles or not card.works_with(piece.weapon):
        return f"{card.name} requires: {card.requires}."
    if piece.rooted and (piece.jammed or isinstance(card.script.action, Travel | FlyByDie)):
        return f"{piece.title} {'is stunned' if piece.jammed else 'cannot move'}."
    if piece.jammed and isinstance(card.script.action, CardAttack):
        return f"{piece.title} cannot attack."
    if card.replaces is Replaces.MOVE and position.has_moved(by):
        return f"{card.name} replaces the move, and {piece.title} has moved."
    if card.replaces is Replaces.ATTACK and position.has_attacked(by):
        return f"{card.name} replaces the attack, and {piece.title} has attacked."
    return None


def targets(position: Position, by: Square, card: Maneuver) -> Area:
    """A card with nothing to pick is aimed at its own teammate. One that would do nothing has no target."""
    script = card.script
    if script.action:
        return script.action.targets(position, by)
    position, occasion = _paid(position, by, card), Occasion(position.pieces[by], by)
    if not script.choice:
        gains = [rule for rule in script.played if not (rule.whom == SELF and isinstance(rule.effect, DealDamage))]
        return 1 << by if any(affected(position, rule, occasion) for rule in gains or script.played) else 0
    area, aimed = 0, [rule for rule in script.played if rule.whom.chosen or rule.whom == TARGET]
    for at in script.choice.whom.squares(position, occasion):
        if any(affected(position, rule, occasion._replace(target=position.pieces[at], to=at)) for rule in aimed):
            area |= 1 << at
    return area


def _paid(position: Position, by: Square, card: Maneuver) -> Position:
    """Return the position once the card has used up what it replaces."""
    if card.replaces is Replaces.MOVE:
        return position._replace(moved=position.moved | 1 << by)
    if card.replaces is Replaces.ATTACK:
        return position._replace(attacked=position.attacked | 1 << by)
    return position


def no_target(card: Maneuver) -> IllegalMove:
    script = card.script
    if script.action:
        return IllegalMove(f"{card.name} needs {script.action.needs()}.")
    if script.choice:
        return IllegalMove(f"{card.name} needs {script.choice.whom.words('')} that it can affect.")
    return IllegalMove(f"{card.name} would do nothing now.")


def perform(draft: Draft, by: Square, card: Maneuver, to: Square) -> None:
    position, script = draft.before, card.script
    if to not in draft.board.signs or not targets(position, by, card) >> to & 1:
        if isinstance(script.action, CardAttack):
            script.action.aim(position, by, to)  # for its more exact reason
        raise no_target(card)
    if not isinstance(script.action, Build):
        draft.lose_card(draft.turn.seat)
    if script.action:
        script.action.begin(draft, by, to, card)
    if not draft.pending:
        run(draft, script.played, Occasion(position.pieces[by], by, position.pieces[to] if script.choice else None, to))
