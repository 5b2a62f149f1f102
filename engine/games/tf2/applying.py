"""Each move: whether it is allowed, and what follows from it."""

from engine.games.game import IllegalMove, Roll, Rolled
from engine.games.tf2 import maneuvers, reach, rulings, strikes
from engine.games.tf2.abilities.rule import Occasion
from engine.games.tf2.abilities.running import react, run
from engine.games.tf2.board import SIDE, Mode, Square, squares_of
from engine.games.tf2.designs import Maneuver, Replaces, Teammate, Weapon
from engine.games.tf2.draft import Draft
from engine.games.tf2.events import Armed, Launched, Placed, Played, Way
from engine.games.tf2.moves import Attach, Attack, EndTurn, Land, Move, Play, Spawn, Walk
from engine.games.tf2.position import Leap, Piece, Position, Strike
from engine.games.tf2.roles import Role
from engine.games.tf2.turns import count_survivors, end_turn

SETUP_IS_OVER = "The Setup phase ended with this turn's first move, attack or maneuver."


def apply_move(position: Position, move: Move) -> Draft:
    if position.outcome:
        raise IllegalMove("The match is over.")
    draft = Draft(position)
    if position.rulings:
        rulings.correct(draft, move)
        count_survivors(draft)
        return draft
    if position.pending:
        _finish(draft, position.pending, move)
    elif isinstance(move, Walk):
        _walk(draft, move)
    elif isinstance(move, Attack):
        _attack(draft, move)
    elif isinstance(move, EndTurn):
        end_turn(draft)
        return draft
    elif isinstance(move, Spawn):
        _spawn(draft, move)
    elif isinstance(move, Attach):
        _attach(draft, move)
    elif isinstance(move, Play):
        _play(draft, move)
    else:
        raise IllegalMove("Nothing is waiting for a die or a landing.")
    react(draft)
    if len(draft.pieces) < len(position.pieces) or isinstance(move, Play):  # a building may take a fallen one's place
        count_survivors(draft)
    return draft


# The Setup phase


def why_not_spawn(position: Position, card: Teammate) -> str | None:
    turn, side, title = position.turn, position.sides[position.turn.seat], card.role.label
    if position.board.mode is Mode.ARENA:
        return f"Nobody spawns in Arena, so the {title} stays out."
    if position.find(turn.seat, card.role) is not None:
        return f"The {title} is already on the board."
    if card.role in side.queue or not (card.role in side.waiting or None in side.waiting):
        return f"The {title} is still in {SIDE[turn.seat]}'s teammate deck."
    if turn.mission:
        return SETUP_IS_OVER
    if turn.spawned:
        return "Only one teammate can spawn in a turn."
    return None if reach.spawn_squares(position) else "The base is full."


def _spawn(draft: Draft, move: Spawn) -> None:
    seat = draft.turn.seat
    if reason := why_not_spawn(draft.before, move.card):
        raise IllegalMove(reason)
    if move.to not in squares_of(reach.spawn_squares(draft.before)):
        raise reach.why_not_there(draft.before, move.to, f"A teammate spawns in {SIDE[seat]}'s base.")
    waiting: list[Role | None] = list(draft.sides[seat].waiting)
    waiting.remove(move.card.role if move.card.role in waiting else None)
    draft.set_side(seat, draft.sides[seat]._replace(waiting=tuple(waiting)))
    draft.turn = draft.turn._replace(spawned=True)
    draft.pieces[move.to] = move.card.piece(seat)
    draft.events.append(Placed(draft.pieces[move.to], move.to))
    run(draft, move.card.script.played, Occasion(draft.pieces[move.to], move.to))


def bearers(position: Position, card: Weapon | Maneuver) -> list[Square]:
    seat, roles = position.turn.seat, card.roles
    return [square for square, piece in position.pieces.items() if piece.seat is seat and piece.role in roles]


def why_not_attach(position: Position, card: Weapon) -> str | None:
    if position.turn.mission:
        return SETUP_IS_OVER
    if position.turn.attached:
        return "Only one weapon can be attached in a turn."
    return None if bearers(position, card) else f"{card.name} needs your {card.users} on the board."


def _attach(draft: Draft, move: Attach) -> None:
    card = move.card
    _take_from_hand(draft, card.name, move.code)
    if reason := why_not_attach(draft.before, card):
        raise IllegalMove(reason)
    if move.to not in bearers(draft.before, card):
        raise IllegalMove(f"{card.name} is for your {card.users}.")
    piece = draft.pieces[move.to]
    if piece.weapon:
        draft.lose_card(piece.seat)
    draft.turn = draft.turn._replace(attached=True)
    draft.pieces[move.to] = piece._replace(weapon=card).refitted()
    draft.events.append(Armed(piece, card))
    run(draft, card.script.played, Occasion(draft.pieces[move.to], move.to))


def _take_from_hand(draft: Draft, name: str, code: str) -> None:
    seat = draft.turn.seat
    side = draft.sides[seat]
    if code in draft.played:
        raise IllegalMove(f"This {name} was already played.")
    if not side.hand:
        raise IllegalMove(f"{SIDE[seat]} has no loadout card in hand.")
    draft.played |= {code}
    draft.set_side(seat, side._replace(hand=side.hand - 1))


# The Mission phase


def _actor(draft: Draft, square: Square) -> Piece:
    piece = draft.pieces.get(square)
    if piece is None or piece.seat is not draft.turn.seat:
        raise IllegalMove(f"It is {SIDE[draft.turn.seat]}'s turn: pick one of its pieces.")
    if not draft.turn.mission:
        draft.turn = draft.turn._replace(mission=True)
    return piece


def _walk(draft: Draft, move: Walk) -> None:
    position, piece = draft.before, _actor(draft, move.by)
    if not piece.speed:
        raise IllegalMove("A building cannot move.")
    if position.has_moved(move.by):
        raise IllegalMove(f"{piece.title} {'cannot move' if piece.rooted else 'has already moved'} this turn.")
    goal = 1 << move.to if move.to in draft.board.signs else 0
    if reach.on_foot(position, move.by) & goal:
        way = Way.WALKED
    elif reach.by_teleport(position, move.by) & goal:
        way = Way.TELEPORTED
    else:
        raise reach.why_not_there(position, move.to, f"{piece.title} has no way there in {piece.speed} steps.")
    draft.moved |= 1 << move.by
    draft.shift(move.by, move.to, way)


def _attack(draft: Draft, move: Attack) -> None:
    piece = _actor(draft, move.by)
    if draft.before.has_attacked(move.by):
        raise IllegalMove(f"{piece.title} {'cannot attack' if piece.jammed else 'has already attacked'} this turn.")
    draft.pending = reach.aim(draft.before, move.by, move.to, melee=move.melee)
    draft.attacked |= 1 << move.by


def _play(draft: Draft, move: Play) -> None:
    piece, card = _actor(draft, move.by), move.card
    _take_from_hand(draft, card.name, move.code)
    if reason := maneuvers.why_not(draft.before, move.by, card):
        raise IllegalMove(reason)
    draft.moved |= (card.replaces is Replaces.MOVE) << move.by
    draft.attacked |= (card.replaces is Replaces.ATTACK) << move.by
    draft.events.append(Played(piece, card))
    maneuvers.perform(draft, move.by, card, move.to)


# Dice


def _finish(draft: Draft, pending: Strike | Leap, move: Move) -> None:
    draft.pending = None
    if isinstance(pending, Leap) and pending.distance:
        if not isinstance(move, Land):
            raise IllegalMove("Pick where the jump lands first.")
        if move.to != pending.by and move.to not in squares_of(
            reach.by_air(draft.before, pending.by, pending.distance)
        ):
            raise reach.why_not_there(draft.before, move.to, f"This jump reaches {pending.distance} at most.")
        draft.shift(pending.by, move.to, Way.JUMPED)
        run(draft, pending.card.script.played, Occasion(draft.pieces[move.to], move.to))
        return
    if not isinstance(move, Rolled):
        raise IllegalMove("Roll the die first.")
    move.check(Roll(draft.turn.seat, 1))
    if isinstance(pending, Leap):
        draft.pending = pending._replace(distance=min(move.faces[0], pending.cap))
        draft.events.append(Launched(draft.pieces[pending.by], move.faces[0], pending.cap))
    else:
        strikes.resolve(draft, pending, move.faces[0])
