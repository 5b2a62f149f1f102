"""What the bot wants: where a piece should head, and what an attack is worth."""

from typing import NamedTuple

from engine.games.game import Seat
from engine.games.tf2.board import FOE, RED, Area, Mode, Square, squares_of
from engine.games.tf2.position import CRITICAL, MOST_HEALTH, Piece, Position

FACES = range(1, CRITICAL + 1)
KILL = 3.0  # in points of damage
IN_THE_WAY = 1.6  # how much more it is worth to hit whoever holds the objective
CARRIER = 4.0
CAUTION = 1.0  # the weight of damage that it may take, against damage that it deals
CAUTION_TURNS = 12  # over which caution fades, so that two bots do meet
RUNNER = 3  # the least Speed that is worth sending for the Intel
# By cap and the target's health: the damage to expect, and a prize for the chance of a kill.
WORTH = [
    [
        sum(min(hit, health) + KILL * (hit >= health) for hit in (d if d == CRITICAL else min(d, cap) for d in FACES))
        / len(FACES)
        for health in range(MOST_HEALTH + 1)
    ]
    for cap in range(CRITICAL + 1)
]


class Goal(NamedTuple):
    """The area that the bot wants a piece to reach."""

    area: Area
    step: float  # the worth of each step towards it
    arrival: float  # and of standing in it
    name: str
    thing: Area  # where the thing of that name is


class Shot(NamedTuple):
    """An attack that a piece could make, and its worth to the bot."""

    worth: float
    to: Square
    melee: bool


def goal(position: Position, square: Square, piece: Piece, *, defends: bool = False) -> Goal:
    """Unless it `defends`, a side only races for the Intel: it does not guard, chase or escort."""
    board, seat = position.board, piece.seat
    if board.mode is Mode.PAYLOAD:
        cart = 1 << board.track[position.cart]
        return Goal(board.spread(cart) & board.ground & ~board.cover, 0.8, 2, "the cart", cart)
    if board.mode is Mode.CONTROL_POINT:
        wanted = [number for number, holder in enumerate(position.holders) if holder is not seat]
        number = wanted[0 if seat is RED else -1]
        return Goal(board.points[number], 0.8, 2, f"point {number + 1}", board.points[number])
    if board.mode is Mode.INTELLIGENCE:
        return _intel_goal(position, square, piece, defends=defends)
    apart = board.steps_apart[square]
    enemies = [at for at, other in position.pieces.items() if other.seat is not seat and other.speed]
    nearest = 1 << min(enemies, key=apart.__getitem__)
    return Goal(nearest, 0.3, 0, "the nearest enemy", nearest)


def _intel_goal(position: Position, square: Square, piece: Piece, *, defends: bool) -> Goal:
    """Carry, guard, chase the thief, escort or fetch: the first that there is need of."""
    board, seat = position.board, piece.seat
    ours, theirs = position.sides[seat].intel, position.sides[FOE[seat]].intel

    def around(at: Square, step: float, name: str) -> Goal:
        return Goal(board.beside(at) & board.open_to[seat], step, 0, name, 1 << at)

    if piece.carrying:
        return Goal(board.bases[seat], 5, 20, "your base", board.bases[seat])
    if ours is not None and defends and _is_guard(position, square, piece, ours):
        return Goal(1 << ours, 1.2, 12, "your Intel", 1 << ours)
    is_runner = piece.speed >= RUNNER or piece.speed >= _top_speed(position, piece)
    can_take = theirs is not None and is_runner and board.steps_to(seat, 1 << theirs)[square] <= piece.speed
    if defends and ours is None and not can_take:
        thief = _carrier(position, FOE[seat])
        home = board.steps_to(FOE[seat], board.bases[FOE[seat]])[thief]
        # One that is nearly home is out of reach of all but the nearest.
        if board.distance(square, thief) <= piece.speed + len(piece.caps) + home:
            return around(thief, 1.2, "the enemy with your Intel")
    if theirs is None and not defends:
        return around(board.intel[FOE[seat]].bit_length() - 1, 0.8, "where their Intel starts")
    if theirs is None:
        return around(_carrier(position, seat), 0.8, "your teammate with the Intel")
    # The slow would only tie the Intel up, so they clear the way to it.
    return Goal(1 << theirs, 1.2, 8, "their Intel", 1 << theirs) if is_runner else around(theirs, 0.8, "their Intel")


def _carrier(position: Position, seat: Seat) -> Square:
    return next(at for at, piece in position.pieces.items() if piece.carrying and piece.seat is seat)


def _is_guard(position: Position, square: Square, piece: Piece, intel: Square) -> bool:
    """Return whether an enemy could take the Intel next turn, and this is the nearest teammate that can stand on it."""
    board, seat = position.board, piece.seat
    ours = board.steps_to(seat, 1 << intel)
    if ours[square] > piece.speed:
        return False
    theirs, in_danger = board.steps_to(FOE[seat], 1 << intel), False
    for at, other in position.pieces.items():
        if other.seat is not seat:
            in_danger |= other.is_teammate and theirs[at] <= other.speed
        elif at != square and (at == intel or (ours[at] < ours[square] and _could_guard(position, at, ours[at]))):
            return False
    return in_danger


def _could_guard(position: Position, at: Square, steps: int) -> bool:
    piece = position.pieces[at]
    return steps <= piece.speed and not piece.carrying and not position.has_moved(at)


def _top_speed(position: Position, piece: Piece) -> int:
    return max([piece.speed, *(other.speed for other in position.pieces.values() if other.seat is piece.seat)])


def threats(position: Position, piece: Piece, stands: Area) -> list[tuple[Area, float]]:
    """Roughly where each enemy could hit this piece next turn, and how much that should weigh.

    A threat to all of `stands`, or to none, makes no difference between them and is left out.
    """
    menace, found = position.board.menace, []
    caution = CAUTION * max(0.3, 1 - position.turn.number / CAUTION_TURNS)
    for at, other in position.pieces.items():
        if other.seat is piece.seat or not (other.caps or other.melee):
            continue
        caps = other.caps
        if not (furthest := menace(other.seat, at, other.speed, len(caps) or 1) & stands):
            continue
        if not caps:
            reaches = [(furthest, WORTH[other.melee][piece.health])]
        else:
            close = menace(other.seat, at, other.speed, 1) & stands
            reaches = [(close, WORTH[max(other.melee, caps[0])][piece.health] / 2)]
            reaches.append((furthest, WORTH[min(caps)][piece.health] / 2))
        found += [(area, caution * worth) for area, worth in reaches if area and area != stands]
    return found


def best_shots(position: Position, square: Square, stands: Area, prize: Area) -> dict[Square, Shot]:
    """Find the best attack that the piece on `square` could make from each of `stands` that has one."""
    piece, rings = position.pieces[square], position.board.rings
    shots: dict[Square, Shot] = {}
    if not (piece.caps or piece.melee):
        return shots
    in_range = position.board.flood(stands, position.board.whole, len(piece.caps) or 1)
    for to, target in position.pieces.items():
        if not in_range >> to & 1 or not (weight := _weight(piece, target, is_on_prize=bool(prize >> to & 1))):
            continue
        friend = target.seat is piece.seat
        caps = piece.caps if friend else () if piece.heals else piece.caps[: target.seen_from]
        health = target.full_health - target.health if friend else target.health
        for distance, cap in enumerate(caps or (0,)):
            if area := rings[to][distance] & stands:
                melee = not distance and not friend and piece.melee > cap - splashes_itself(piece)
                shot = Shot(weight * WORTH[piece.melee if melee else cap][health], to, melee)
                for stand in squares_of(area):
                    if stand not in shots or shot.worth > shots[stand].worth:
                        shots[stand] = shot
    return shots


def _weight(piece: Piece, other: Piece, *, is_on_prize: bool) -> float:
    """Return how much it wants to aim at the other piece, or 0 if it cannot."""
    if other.seat is piece.seat:
        return 0.6 if piece.heals and other is not piece and other.speed and other.health < other.full_health else 0
    if other.charged or not other.seen_from:
        return 0
    if other.carrying or is_on_prize:
        return CARRIER if other.carrying else IN_THE_WAY
    return 1 + (9 - other.health) / 20 if other.speed or other.caps else 0.4


def splashes_itself(piece: Piece) -> bool:
    """Return whether its weapon would hurt it too, from the next square."""
    return piece.weapon is not None and piece.weapon.script.splashes
