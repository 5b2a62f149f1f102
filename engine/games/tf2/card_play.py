"""Whether a maneuver is worth playing now, and at what. It is tried on the rules, so no card needs code of its own."""

from collections.abc import Callable
from typing import NamedTuple

from engine.games.tf2 import reach
from engine.games.tf2.abilities.actions import Build, CardAttack, FlyByDie, Travel
from engine.games.tf2.abilities.lasting import Endure, Fireproof, LastingEffect, Stat, StatChange
from engine.games.tf2.applying import apply_move
from engine.games.tf2.board import FOE, Square
from engine.games.tf2.designs import Maneuver, Replaces
from engine.games.tf2.moves import Play
from engine.games.tf2.position import Piece, Position
from engine.games.tf2.roles import Building
from engine.games.tf2.tactics import KILL, best_shots, goal

Whim = Callable[[], float]  # from 0 to 1

# In points of damage.
WORTH_A_CARD = 0.5  # the least gain that is worth spending one
STEP = 0.4  # of Speed, or of the way to a goal
SHIELDED, HIDDEN, CLOAKED = 2.5, 2.0, 1.2  # with an enemy near
USUAL_RULE = 1.2  # a lasting effect with no size of its own
DRAWN_CARD, CART_STEP, INTEL, WIN = 0.8, 2.0, 6.0, 100.0


class Prospects(NamedTuple):
    """What a piece is worth to its side. `edge` is the part that is lost once it has moved and attacked."""

    whole: float
    edge: float


def no_whim() -> float:
    return 0.0


def nearest_to_goal(now: Position, piece: Piece, by: Square, squares: list[Square], whim: Whim) -> Square:
    steps = now.board.steps_to(piece.seat, goal(now, by, piece).area)
    return min(squares, key=lambda square: steps[square] + whim())


def is_due(card: Maneuver, *, finished: bool) -> bool:
    """Return whether to think about the card now. That is before each order, or once it has `finished`."""
    script, is_free = card.script, card.replaces is Replaces.NOTHING
    if script.needs_players:
        return False
    if script.action is None and is_free:
        return finished or script.helps_its_turn
    if not is_free and (script.action is None or isinstance(script.action, CardAttack)):
        return not finished
    return finished != (card.replaces is Replaces.MOVE)


def aim_maneuver(
    now: Position, play: Play, targets: list[Square], whim: Whim = no_whim, *, finished: bool = True
) -> Square | None:
    """Return the target to play the card at, or None if it is better kept."""
    card, by = play.card, play.by
    piece, action = now.pieces[by], card.script.action
    if card.script.recoil >= piece.health and not piece.charged and action:
        return None
    if action is None:
        return _by_rehearsal(now, play, targets, finished=finished)
    if isinstance(action, CardAttack):
        open_to_harm = [at for at in targets if not now.pieces[at].charged]
        return min(open_to_harm, key=lambda at: (now.board.distance(by, at) == 1, now.pieces[at].health), default=None)
    steps = now.board.steps_to(piece.seat, goal(now, by, piece).area)
    if isinstance(action, FlyByDie):
        return by if steps[by] > 2 else None
    if isinstance(action, Travel):
        to = min(targets, key=lambda square: steps[square] + whim())
        saved = piece.speed if card.replaces is Replaces.MOVE else 2 if card.script.recoil else 0
        return to if steps[by] - steps[to] > saved else None
    assert isinstance(action, Build)
    return _site(now, by, action.building, targets, steps)


def _site(now: Position, by: Square, building: Building, targets: list[Square], steps: list[int]) -> Square | None:
    board, seat = now.board, now.turn.seat
    from_home = board.steps_to(seat, board.bases[seat])[by]
    to_enemy = board.steps_to(seat, board.bases[FOE[seat]])
    wanted = {Building.TELEPORT_ENTRY: from_home <= 3, Building.TELEPORT_EXIT: to_enemy[by] <= from_home + 2}
    if not wanted.get(building, True) or now.find(seat, building) is not None:
        return None
    if building in (Building.TRAP, Building.BARRIER):
        return min(targets, key=to_enemy.__getitem__) if _enemy_is_near(now, by) else None
    return max(targets, key=steps.__getitem__)  # out of its friends' way


def _by_rehearsal(now: Position, play: Play, targets: list[Square], *, finished: bool) -> Square | None:
    """A free card waits until the piece has finished, unless it improves what the piece has yet to do."""
    best, most = None, WORTH_A_CARD
    can_wait = not finished and play.card.replaces is Replaces.NOTHING
    for to in targets:
        gain = _gain(now, apply_move(now, Play(play.card, play.code, play.by, to)).position())
        if gain.whole > most and (gain.edge > 0 or not can_wait):
            best, most = to, gain.whole
    return best


def _gain(before: Position, after: Position) -> Prospects:
    seat = before.turn.seat
    if after.outcome:
        return Prospects(WIN, WIN) if after.outcome.winner is seat else Prospects(-WIN, 0)
    whole = DRAWN_CARD * (before.sides[seat].deck - after.sides[seat].deck)
    whole += CART_STEP * abs(after.cart - before.cart)
    edge, acted = 0.0, before.moved ^ after.moved | before.attacked ^ after.attacked
    for at, piece in before.pieces.items():
        if after.pieces.get(at) is piece and not acted >> at & 1:
            continue
        then, square = _prospects(before, at), after.find(piece.seat, piece.role)
        now = Prospects(0, 0) if square is None else _prospects(after, square)
        change = now.whole - then.whole
        if square not in (None, at) and piece.is_teammate:
            assert square is not None
            aim = goal(before, at, piece)
            steps = before.board.steps_to(piece.seat, aim.area)
            change += aim.step * (steps[at] - steps[square]) - (0 if steps[at] else aim.arrival)
        whole += change if piece.seat is seat else -change
        edge += now.edge - then.edge if piece.seat is seat else 0
    return Prospects(whole, edge)


def _prospects(position: Position, at: Square) -> Prospects:
    piece, near = position.pieces[at], _enemy_is_near(position, at)
    whole = piece.health - min(piece.health, piece.burning * piece.fire) + KILL + INTEL * piece.carrying
    whole += 0.2 * sum(piece.caps)
    punch = 0.0  # what its lasting effects add to an attack
    for rule, turns in piece.statuses:
        effect = rule.effect
        if not rule.moment and not isinstance(effect, LastingEffect):
            continue
        size = USUAL_RULE if rule.moment or (isinstance(effect, LastingEffect) and effect.helps) else -USUAL_RULE
        size = effect.amount if isinstance(effect, StatChange) and not rule.moment else size
        whole += size * (turns > 2)
        is_armor = isinstance(effect, StatChange) and effect.stat is Stat.ARMOR
        if rule.moment or is_armor or isinstance(effect, Endure | Fireproof):
            whole += size * near
        if rule.is_part_of_attack:
            punch += size
    if near:
        whole += SHIELDED if piece.charged else (CLOAKED if piece.seen_from else HIDDEN) if piece.cloaked else 0
    if piece.seat is position.turn.seat:
        edge = _edge(position, at, punch)
        return Prospects(whole + edge, edge)
    reply = 0 if piece.jammed else max(piece.melee, *piece.caps, 0) / 2 + punch
    return Prospects(whole + near * (reply + (0 if piece.rooted else STEP * piece.speed)), 0)


def _edge(position: Position, at: Square, punch: float) -> float:
    """Return what the piece can still get out of this turn."""
    piece, edge, stands = position.pieces[at], 0.0, 1 << at
    if piece.is_teammate and not position.has_moved(at):
        edge += STEP * min(piece.speed, position.board.steps_to(piece.seat, goal(position, at, piece).area)[at])
        stands |= reach.on_foot(position, at)
    if not position.has_attacked(at) and (shots := best_shots(position, at, stands, 0)):
        edge += max(shot.worth for shot in shots.values()) + punch
    return edge


def _enemy_is_near(position: Position, at: Square) -> bool:
    """Return whether an enemy could hit this piece within a turn, were nobody in the way."""
    seat, menace = position.pieces[at].seat, position.board.menace
    for there, other in position.pieces.items():
        if other.seat is not seat and menace(other.seat, there, other.speed, len(other.caps) or 1) >> at & 1:
            return True
    return False
