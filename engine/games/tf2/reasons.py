"""Why a move is a good one, in a sentence for the player who could make it.

Each reason is read off the position that the move leads to, so it is true of the move whatever the cards do.
"""

from statistics import mean

from engine.games.game import Rolled
from engine.games.tf2.applying import apply_move
from engine.games.tf2.board import FOE, Mode, Square
from engine.games.tf2.events import Carried, Errand, PointTaken, Struck
from engine.games.tf2.moves import Attach, Attack, CarryOn, EndTurn, Land, Move, Play, Spawn, Walk
from engine.games.tf2.orders import piece_orders
from engine.games.tf2.position import Leap, Position
from engine.games.tf2.tactics import FACES, best_shots, goal
from engine.games.tf2.threats import best_cap, harm, stands_of
from engine.words import plural

WORTH_TELLING = 0.3  # a chance to finish an enemy


def why(position: Position, move: Move) -> str:
    match move:
        case Spawn(card):
            piece = card.piece(position.turn.seat)
            return f"It joins the fight with Speed {piece.speed} and {piece.health} Health."
        case Attach(card) if card.heals:
            return "It heals your other teammates."
        case Attach(card, _, to) if held := position.pieces[to].weapon:
            return f"It hits {' '.join(map(str, card.damage))}, in place of {' '.join(map(str, held.damage))}."
        case Attach():
            return "Without a weapon, a teammate has only its melee attack."
        case Attack():
            return _why_attack(position, move)
        case Walk(by):
            return _why_there(position, by, move)
        case Land():
            assert isinstance(position.pending, Leap)
            return _why_there(position, position.pending.by, move)
        case Play(card):
            return card.rule()
        case CarryOn():
            return "The match waits until you do."
    ours = [at for at, piece in position.pieces.items() if piece.seat is position.turn.seat]
    if any(order.caps for at in ours for order in piece_orders(position, at)):
        return "The attacks that are left would gain little."
    return "Nobody has an attack left from where it stands."


def _why_attack(position: Position, move: Attack) -> str:
    target, aimed = position.pieces[move.to], apply_move(position, move).position()
    if target.seat is position.turn.seat:
        return f"It is down to {target.health} of {target.full_health} Health."
    if target.carrying:
        return "It carries your Intel, and drops it if it falls."
    rolls = [apply_move(aimed, Rolled((die,))) for die in FACES]
    left = [roll.position() for roll in rolls]
    healths = [0 if (at := each.find(target.seat, target.role)) is None else each.pieces[at].health for each in left]
    if (falls := healths.count(0) / len(FACES)) > WORTH_TELLING:
        return f"It has {target.health} Health, so the chance to finish it is {falls:.0%}."
    if any(isinstance(event, Struck) and event.flourish for event in rolls[0].events):
        return "This attack is critical whatever the die shows."
    return f"Expect to take about {max(0, target.health - mean(healths)):.0f} of its {target.health} Health."


def _why_there(before: Position, by: Square, move: Walk | Land) -> str:
    piece, to, draft = before.pieces[by], move.to, apply_move(before, move)
    after = draft.position()
    errands = [event.errand for event in draft.events if isinstance(event, Carried) and event.piece.seat is piece.seat]
    if Errand.CAPTURED in errands:
        return "It brings their Intel home."
    if after.outcome or after.rulings or after.find(piece.seat, piece.role) != to:
        return "A card takes effect when it gets there."
    if Errand.TOOK in errands:
        return "It picks up their Intel."
    aim = goal(before, by, piece, defends=True)
    steps = before.board.steps_to(piece.seat, aim.area)
    closer = f"It gets closer to {aim.name}." if steps[to] < steps[by] else ""
    return (
        (closer if piece.carrying else "")
        or _holds_ground(after, to)
        or _has_a_shot(after, to, aim.area)
        or closer
        or _is_safer(before, by, after, to)
        or f"It ends {plural(before.board.steps_to(piece.seat, aim.thing)[to], 'step')} from {aim.name}."
    )


def _holds_ground(after: Position, at: Square) -> str:
    board, seat = after.board, after.turn.seat
    if after.sides[seat].intel == at:
        return "While it stands on your Intel, no enemy can pick that up."
    if board.mode is Mode.PAYLOAD and (board.spread(1 << board.track[after.cart]) & ~board.cover) >> at & 1:
        if seat is not board.attacker:
            return "The cart is not pushed while a defender is beside it."
        if apply_move(after, EndTurn()).cart > after.cart:
            return "The cart moves if you end the turn like this."
    for number, area in enumerate(board.points, 1):
        if area >> at & 1 and PointTaken(seat, number) in apply_move(after, EndTurn()).events:
            return f"You take point {number} if you end the turn like this."
        if area >> at & 1 and after.holders[number - 1] is not FOE[seat]:
            return f"While it stands on point {number}, the enemy cannot take that."
    return ""


def _has_a_shot(after: Position, at: Square, prize: int) -> str:
    if after.has_attacked(at) or not (shot := best_shots(after, at, 1 << at, prize).get(at)):
        return ""
    target = after.pieces[shot.to]
    return f"From there it can {'heal' if target.seat is after.turn.seat else 'attack'} {target.title}."


def _is_safer(before: Position, by: Square, after: Position, to: Square) -> str:
    if (there := exposure(after, to)) >= exposure(before, by):
        return ""
    return "The enemy can do less harm to it there." if there else "No enemy can reach it there, as they are armed."


def exposure(position: Position, at: Square) -> int:
    """Return the sum of the caps that the enemy could bring to bear on that piece in its next turn."""
    piece = position.pieces[at]
    around = position.board.rings[at][: piece.seen_from]
    enemies = [(there, other) for there, other in position.pieces.items() if other.seat is not piece.seat]
    return sum(best_cap(stands_of(position, there), harm(other), around) for there, other in enemies)
