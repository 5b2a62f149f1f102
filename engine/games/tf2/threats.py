"""Whom a piece could hit in its next turn, and what a side stands to lose by that."""

from collections.abc import Sequence
from functools import lru_cache

from engine.games.tf2 import reach
from engine.games.tf2.board import Area, Square
from engine.games.tf2.position import CRITICAL, Piece, Position
from engine.games.tf2.tactics import FACES


@lru_cache(maxsize=256)
def _caps(melee: int, weapon: tuple[int, ...], heals: bool) -> tuple[int, ...]:
    if heals or not weapon:
        return (melee,)
    return max(melee, weapon[0]), *weapon[1:]


def harm(piece: Piece) -> tuple[int, ...]:
    """The best cap with which this piece hurts an enemy at each range, from 1."""
    return _caps(piece.melee, piece.caps, piece.heals)


def stands_of(position: Position, square: Square) -> Area:
    """Where the piece on this square could attack from, in a fresh turn."""
    return reach.destinations(position, square) | 1 << square


def best_cap(stands: Area, caps: Sequence[int], around_target: Sequence[Area]) -> int:
    """Return the highest cap at which the target can be hit from any of these stands, or 0."""
    best = 0
    for cap, ring in zip(caps, around_target, strict=False):
        if cap > best and ring & stands:
            best = cap
    return best


@lru_cache(maxsize=4096)
def toll(health: int, caps: tuple[int, ...]) -> tuple[float, float]:
    """Return the health that a piece can expect to lose to attacks with these caps, and the chance that it falls."""
    if health <= 0:
        return 0.0, 1.0
    if not caps:
        return 0.0, 0.0
    lost = falls = 0.0
    for die in FACES:
        hit = min(health, die if die == CRITICAL else min(die, caps[0]))
        later, fall = toll(health - hit, caps[1:])
        lost += hit + later
        falls += fall
    return lost / len(FACES), falls / len(FACES)
