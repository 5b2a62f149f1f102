"""What a position is worth to the expert. The weights are in points of health."""

from math import tanh

from engine.games.game import Seat
from engine.games.tf2.board import FOE, Mode, Square
from engine.games.tf2.position import Piece, Position
from engine.games.tf2.tactics import goal
from engine.games.tf2.threats import best_cap, harm, stands_of, toll

# Fitted to simulated three-a-side matches.
LIFE = 4.0  # of a teammate, on top of its health and firepower
FIREPOWER = 0.2  # for each point of each cap, so that range counts too
CARD = 0.1  # in hand, so that none is played for nothing
NEXT_TURN = 0.55  # the weight of damage that is in reach, but not yet dealt
ARENA_LEAD = 7.0  # a lead of this much wins seven matches in eight

# Set by hand.
BUILDING = 0.4  # the weight of its health
RESPAWNING = 0.6  # the weight of the fight, where the fallen come back
CARRIER, CAPTURE, POINT, CART_STEP = 12.0, 30.0, 10.0, 4.0
OBJECTIVE_LEAD = 60.0
RESTLESS = 3  # after this many turns, and one for each piece, closing in counts for more and more


class Appraiser:
    """An appraiser values, for the side that is to move now, the positions that could follow."""

    def __init__(self, now: Position) -> None:
        self._seat = now.turn.seat
        self._rings = now.board.rings
        self.fight, self.lead = (1.0, ARENA_LEAD) if now.board.mode is Mode.ARENA else (RESPAWNING, OBJECTIVE_LEAD)
        # In Arena nothing else draws the sides together, and two wary players would wait for each other.
        restless = RESTLESS + sum(piece.seat is self._seat for piece in now.pieces.values())
        self._urge = max(1, now.turn.number / restless) ** 2 if now.board.mode is Mode.ARENA else 1
        # The goals stay as they are now, or reaching one would look like falling behind on the next.
        self._goals = {}
        for at, piece in now.pieces.items():
            if piece.seat is self._seat and piece.is_teammate:
                aim = goal(now, at, piece, defends=True)
                self._goals[piece.role] = aim, now.board.steps_to(self._seat, aim.area), at

    def value(self, position: Position) -> float:
        """Rate a position from -1 (defeat) to 1 (win).

        Unless the match is over, the side is about to give its orders.
        """
        seat = self._seat
        if position.outcome:
            return {seat: 1.0, FOE[seat]: -1.0, None: 0.0}[position.outcome.winner]
        fight = CARD * position.sides[seat].hand + NEXT_TURN * self._in_reach(position)
        progress = _objectives(position, seat) - _objectives(position, FOE[seat])
        for at, piece in position.pieces.items():
            if piece.seat is seat:
                fight += _strength(piece)
                progress += self.advance(piece, at)
            else:
                fight -= _strength(piece)
        return tanh((self.fight * fight + progress) / self.lead)

    def advance(self, piece: Piece, to: Square) -> float:
        """Return what the piece has gained on its goal by standing there."""
        if piece.role not in self._goals:
            return 0.0
        aim, steps, start = self._goals[piece.role]
        return self._urge * aim.step * (steps[start] - steps[to]) + (0 if steps[to] else aim.arrival)

    def _in_reach(self, position: Position) -> float:
        """Return what the enemy can expect to lose, if each piece in turn picks the target that adds most to that."""
        seat = self._seat
        targets = [(at, piece) for at, piece in position.pieces.items() if piece.seat is not seat and not piece.charged]
        volleys: dict[Square, tuple[int, ...]] = {}
        losses: dict[Square, float] = {}
        for by, piece in position.pieces.items():
            if piece.seat is not seat:
                continue
            stands, caps, options = stands_of(position, by), harm(piece), []
            for at, target in targets:
                if cap := best_cap(stands, caps[: target.seen_from], self._rings[at]):
                    volley = (*volleys.get(at, ()), cap)
                    options.append((loss(target, volley) - losses.get(at, 0.0), at, volley))
            if options:
                more, at, volley = max(options)
                volleys[at], losses[at] = volley, losses.get(at, 0.0) + more
        return sum(losses.values())


def loss(piece: Piece, caps: tuple[int, ...]) -> float:
    """Return the strength that the piece can expect to lose to attacks with these caps."""
    health, falls = toll(piece.health, caps)
    return _health(piece, health) + falls * _life(piece)


def _strength(piece: Piece) -> float:
    return _health(piece, piece.health - piece.burning * piece.fire) + _life(piece)


def _health(piece: Piece, health: float) -> float:
    return health if piece.speed else BUILDING * health


def _life(piece: Piece) -> float:
    """What a piece is worth for as long as it has any health."""
    caps = piece.caps if piece.heals else harm(piece)
    return FIREPOWER * sum(caps) + (LIFE if piece.speed else 0) + (CARRIER if piece.carrying else 0)


def _objectives(position: Position, seat: Seat) -> float:
    pushed = position.cart if seat is position.board.attacker else 0
    return CAPTURE * position.sides[seat].captures + POINT * position.holders.count(seat) + CART_STEP * pushed
