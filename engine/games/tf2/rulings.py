"""A `players:` card: the match waits while the players correct the board."""

from engine.games.game import IllegalMove
from engine.games.tf2 import reach
from engine.games.tf2.board import Square
from engine.games.tf2.draft import Draft
from engine.games.tf2.events import Affected, Harm, Way
from engine.games.tf2.moves import CarryOn, Correct, Fix, Move
from engine.games.tf2.position import Position


def suits(position: Position, fix: Fix, square: Square) -> bool:
    piece = position.pieces[square]
    match fix:
        case Fix.HEAL:
            return piece.health < piece.full_health
        case Fix.READY:
            used = position.has_moved(square) or position.has_attacked(square)
            return used and piece.seat is position.turn.seat
        case Fix.DISARM:
            return piece.weapon is not None
        case Fix.DRAW:
            return position.sides[piece.seat].deck > 0
    return True


def correct(draft: Draft, move: Move) -> None:
    if isinstance(move, CarryOn):
        draft.rulings = draft.rulings[1:]
        return
    if not isinstance(move, Correct):
        raise IllegalMove("Do what the card says first, and then pick Carry on.")
    position, at = draft.before, move.by
    if (piece := draft.pieces.get(at)) is None:
        raise IllegalMove("There is nobody on that square.")
    if not suits(position, move.fix, at):
        raise IllegalMove(f"That would change nothing for {piece.title}.")
    match move.fix:
        case Fix.HEAL:
            draft.heal(at, 1)
        case Fix.HURT:
            draft.lose_health(at, 1, Harm.ABILITY)
        case Fix.REMOVE:
            draft.lose_health(at, piece.health, Harm.ABILITY)
        case Fix.READY:
            draft.moved &= ~(1 << at)
            draft.attacked &= ~(1 << at)
            draft.events.append(Affected(piece, f"{piece.title} may act again"))
        case Fix.DISARM:
            draft.disarm(at)
        case Fix.DRAW:
            draft.draw(piece.seat, 1)
        case Fix.MOVE:
            if move.to not in draft.board.signs or not reach.free(position, piece.seat) >> move.to & 1:
                raise IllegalMove(f"{piece.title} cannot stand there.")
            draft.shift(at, move.to, Way.TELEPORTED)
