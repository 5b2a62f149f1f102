"""Where an enemy could hit in its next turn, from the board alone."""

from engine.games.tf2 import reach
from engine.games.tf2.board import Square, squares_of
from engine.games.tf2.position import Position


def danger(position: Position, square: Square) -> frozenset[Square]:
    """Return the squares that this piece could attack, from here or after one move. Cards in hand are not counted."""
    board, piece = position.board, position.pieces[square]
    if piece.jammed:
        return frozenset()
    weapon_range = 0 if piece.heals else len(piece.caps)
    furthest = max(weapon_range, 1 if piece.melee else 0)
    stands = [square, *squares_of(0 if piece.rooted else reach.destinations(position, square))]
    hit = {to for stand in stands for to, distance in board.ranges[stand].items() if distance <= furthest}
    return frozenset(hit - {at for at, other in position.pieces.items() if other.seat is piece.seat})
