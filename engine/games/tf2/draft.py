"""The next position while a move is being worked out, and what any move can do to a piece."""

from engine.games.game import Outcome, Seat
from engine.games.tf2.board import FOE, Mode, Square
from engine.games.tf2.designs import Role, Teammate
from engine.games.tf2.events import Carried, Errand, Event, Fell, Harm, Hurt, Moved, Way
from engine.games.tf2.position import Ending, Piece, Position, Side


def fresh_piece(seat: Seat, card: Teammate) -> Piece:
    return Piece(seat, card.role, card.health, card.health, card.speed, card.melee)


class Draft:
    """A draft is the next position in the making. An illegal move throws it away, and so changes nothing."""

    def __init__(self, before: Position) -> None:
        self.before = before
        self.board, self.numbers, self.turn = before.board, before.numbers, before.turn
        self.pieces, self.sides = {**before.pieces}, before.sides
        self.moved, self.attacked, self.played = before.moved, before.attacked, before.played
        self.holders, self.cart, self.pending, self.outcome = (
            before.holders,
            before.cart,
            before.pending,
            before.outcome,
        )
        self.events: list[Event] = []

    def position(self) -> Position:
        return Position(
            self.board,
            self.numbers,
            self.turn,
            self.pieces,
            self.sides,
            self.moved,
            self.attacked,
            self.played,
            self.holders,
            self.cart,
            self.pending,
            self.outcome,
        )

    def set_side(self, seat: Seat, side: Side) -> None:
        self.sides = {**self.sides, seat: side}

    def lose_card(self, seat: Seat) -> None:
        self.set_side(seat, self.sides[seat]._replace(lost=self.sides[seat].lost + 1))

    def end(self, winner: Seat | None, ending: Ending) -> None:
        self.outcome = self.outcome or Outcome(winner, ending.value)

    def shift(self, start: Square, end: Square, way: Way) -> None:
        if start == end:
            return
        piece = self.pieces[end] = self.pieces.pop(start)
        both = 1 << start | 1 << end
        if self.moved >> start & 1:
            self.moved ^= both
        if self.attacked >> start & 1:
            self.attacked ^= both
        self.events.append(Moved(piece, start, end, way))
        if self.board.mode is Mode.INTELLIGENCE:
            self._run_intel(end)

    def hurt(self, square: Square, amount: int, harm: Harm) -> None:
        piece = self.pieces[square]
        amount = 0 if piece.charged else amount
        self.events.append(Hurt(piece, amount, harm))
        if amount < piece.health:
            self.pieces[square] = piece._replace(health=piece.health - amount)
        else:
            self.remove(square)

    def remove(self, square: Square) -> None:
        piece = self.pieces.pop(square)
        self.moved &= ~(1 << square)
        self.attacked &= ~(1 << square)
        self.events.append(Fell(piece))
        if piece.weapon or not piece.is_teammate:
            self.lose_card(piece.seat)
        if isinstance(piece.role, Role):
            side = self.sides[piece.seat]
            self.set_side(piece.seat, side._replace(queue=(*side.queue, piece.role)))
        if piece.carrying:
            self.set_side(FOE[piece.seat], self.sides[FOE[piece.seat]]._replace(intel=square))
            self.events.append(Carried(piece, Errand.DROPPED))

    def _run_intel(self, square: Square) -> None:
        piece = self.pieces[square]
        seat, foe = piece.seat, FOE[piece.seat]
        if self.sides[foe].intel == square:
            self.pieces[square] = piece._replace(carrying=True)
            self.set_side(foe, self.sides[foe]._replace(intel=None))
            self.events.append(Carried(piece, Errand.TOOK))
        elif piece.carrying and self.board.bases[seat] >> square & 1:
            home = self.board.intel[foe].bit_length() - 1
            self.pieces[square] = piece._replace(carrying=False)
            self.set_side(foe, self.sides[foe]._replace(intel=home))
            self.set_side(seat, self.sides[seat]._replace(captures=self.sides[seat].captures + 1))
            self.events.append(Carried(piece, Errand.CAPTURED))
            if self.sides[seat].captures >= self.numbers.captures:
                self.end(seat, Ending.INTELLIGENCE)
            elif (waiting := self.pieces.get(home)) and waiting.seat is seat:
                self._run_intel(home)
