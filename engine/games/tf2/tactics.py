"""What the bot wants: where a piece should head, and what an attack is worth."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.games.tf2.board import FOE, RED, Area, Mode, Square, area_of
from engine.games.tf2.designs import Feature
from engine.games.tf2.position import CRITICAL, Piece, Position

FACES = range(1, CRITICAL + 1)
KILL = 3.0  # in points of damage
IN_THE_WAY = 1.6  # how much more it is worth to hit whoever holds the objective
CARRIER = 4.0
CAUTION = 1.0  # the weight of damage that it may take, against damage that it deals
PATIENCE = 12  # turns over which caution fades, so that two bots do meet
RUNNER = 3  # the least Speed that is worth sending for the Intel
# By cap and the target's health: the damage to expect, and a prize for the chance of a kill.
WORTH = [
    [
        sum(min(hit, health) + KILL * (hit >= health) for hit in (d if d == CRITICAL else min(d, cap) for d in FACES))
        / len(FACES)
        for health in range(10)
    ]
    for cap in range(CRITICAL + 1)
]


class Goal(NamedTuple):
    """A goal is the area that the bot wants a piece to reach."""

    area: Area
    step: float  # the worth of each step towards it
    arrival: float  # and of standing in it


class Shot(NamedTuple):
    """A shot is an attack that a piece could make, and its worth to the bot."""

    worth: float
    to: Square
    melee: bool


def goal(position: Position, square: Square, piece: Piece) -> Goal:
    board = position.board
    seat, foe = piece.seat, FOE[piece.seat]
    if board.mode is Mode.PAYLOAD:
        return Goal(board.spread(1 << board.track[position.cart]) & board.ground & ~board.cover, 0.8, 2)
    if board.mode is Mode.CONTROL_POINT:
        wanted = [area for area, holder in zip(board.points, position.holders, strict=True) if holder is not seat]
        return Goal(wanted[0 if seat is RED else -1], 0.8, 2)
    if board.mode is Mode.INTELLIGENCE:
        if piece.carrying:
            return Goal(board.bases[seat], 5, 20)
        intel = position.sides[foe].intel
        if intel is not None and piece.speed >= min(RUNNER, _top_speed(position, piece)):
            return Goal(1 << intel, 1.2, 8)
        # The slow would only tie the Intel up, so they clear the way to it.
        target = board.intel[foe] if intel is None else 1 << intel
        return Goal(board.spread(target) & board.open_to[seat] & ~target, 0.8, 0)
    enemies = [at for at, other in position.pieces.items() if other.seat is foe and other.speed]
    return Goal(1 << min(enemies, key=lambda at: board.distance(square, at)), 0.3, 0)


def _top_speed(position: Position, piece: Piece) -> int:
    return max([piece.speed, *(other.speed for other in position.pieces.values() if other.seat is piece.seat)])


def threats(position: Position, piece: Piece) -> list[tuple[Area, float]]:
    """Roughly where each enemy could hit this piece next turn, and how much that should weigh."""
    board, found = position.board, []
    caution = CAUTION * max(0.3, 1 - position.turn.number / PATIENCE)
    for at, other in position.pieces.items():
        if other.seat is not piece.seat and (other.caps or other.melee):
            stands = board.flood(1 << at, board.open_to[other.seat], other.speed) & ~board.cover
            for cap, distance in (
                (max((other.melee, *other.caps[:1])), 1),
                (min(other.caps, default=0), len(other.caps)),
            ):
                if cap:
                    area = board.flood(stands, board.ground, distance) & ~board.cover
                    found.append((area, caution * WORTH[cap][piece.health] / (1 + bool(other.caps))))
    return found


def best_shots(position: Position, square: Square, stands: list[Square], prize: Area) -> dict[Square, Shot]:
    """For each of `stands` that has one, the best attack that the piece on `square` could make from there."""
    piece = position.pieces[square]
    shots: dict[Square, Shot] = {}
    for to, target, weight in _marks(position, square, prize) if piece.caps or piece.melee else ():
        ranges = position.board.ranges[to]
        friend = target.seat is piece.seat
        caps = piece.caps if friend == (Feature.HEALING in piece.features) else ()
        caps = caps[:1] if target.cloaked else caps
        health = target.full_health - target.health if friend else target.health
        reach = len(caps) or 1
        for stand in stands:
            if (distance := ranges.get(stand, reach + 1)) > reach:
                continue
            cap = caps[distance - 1] if caps else 0
            melee = distance == 1 and not friend and piece.melee > cap - (Feature.SPLASH in piece.features)
            worth = weight * WORTH[piece.melee if melee else cap][health]
            if stand not in shots or worth > shots[stand].worth:
                shots[stand] = Shot(worth, to, melee)
    return shots


def _marks(position: Position, square: Square, prize: Area) -> Iterator[tuple[Square, Piece, float]]:
    piece = position.pieces[square]
    heals = Feature.HEALING in piece.features
    for at, other in position.pieces.items():
        if other.seat is piece.seat:
            if heals and at != square and other.speed and other.health < other.full_health:
                yield at, other, 0.6
        elif not other.charged:
            usual = 1 + (9 - other.health) / 20 if other.speed or other.caps else 0.4
            yield at, other, CARRIER if other.carrying else IN_THE_WAY if prize >> at & 1 else usual


def enemies_near(position: Position, square: Square, distance: int) -> Area:
    seat, ranges = position.pieces[square].seat, position.board.ranges[square]
    return area_of(
        at for at, other in position.pieces.items() if other.seat is not seat and ranges.get(at, 99) <= distance
    )
