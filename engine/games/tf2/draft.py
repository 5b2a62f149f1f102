"""The next position while a move is being worked out, and what any move can do to a piece."""

from engine.games.game import Outcome, Seat
from engine.games.tf2.abilities.lasting import Endure
from engine.games.tf2.abilities.rule import FOR_GOOD, THIS_TURN, CardRule
from engine.games.tf2.board import FOE, Mode, Square
from engine.games.tf2.events import (
    Affected,
    Carried,
    CartPushed,
    DrewMore,
    Errand,
    Event,
    Fell,
    Harm,
    Healed,
    Hurt,
    Moved,
    Way,
)
from engine.games.tf2.position import Ending, Position, Side, TimedRule
from engine.games.tf2.roles import Role


class Draft:
    """The next position in the making. An illegal move throws it away, and so changes nothing."""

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
        self.rulings = before.rulings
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
            self.rulings,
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

    def swap(self, one: Square, other: Square) -> None:
        both = 1 << one | 1 << other
        self.pieces[one], self.pieces[other] = self.pieces[other], self.pieces[one]
        if (self.moved & both).bit_count() == 1:
            self.moved ^= both
        if (self.attacked & both).bit_count() == 1:
            self.attacked ^= both
        for start, end in ((one, other), (other, one)):
            self.events.append(Moved(self.pieces[end], start, end, Way.TELEPORTED))
            if self.board.mode is Mode.INTELLIGENCE:
                self._run_intel(end)

    def heal(self, square: Square, amount: int) -> None:
        piece = self.pieces[square]
        amount = min(amount, piece.full_health - piece.health)
        self.pieces[square] = piece._replace(health=piece.health + amount)
        self.events.append(Healed(piece, amount))

    def give_status(self, square: Square, kept: CardRule, giver: CardRule, owner: Seat) -> None:
        """Put `kept` on the piece for as long as `giver` says. A repeat starts it again, unless it is permanent."""
        piece = self.pieces[square]
        if giver.rounds == THIS_TURN:
            turns = 1
        elif giver.covers_next_turn:
            turns = 2 * giver.rounds + (piece.seat is self.turn.seat)
        else:
            turns = 2 * giver.rounds - (owner is not self.turn.seat)
        others = [each for each in piece.statuses if each.rule != kept or each.turns > FOR_GOOD]
        self.pieces[square] = piece._replace(statuses=(*others, TimedRule(kept, turns))).refitted()
        self.hold_back(square)

    def hold_back(self, square: Square) -> None:
        """Use up whatever the piece is stopped from doing, in its side's turn."""
        if (piece := self.pieces[square]).seat is self.turn.seat:
            self.moved |= piece.rooted << square
            self.attacked |= piece.jammed << square

    def disarm(self, square: Square) -> None:
        piece = self.pieces[square]
        self.pieces[square] = piece._replace(weapon=None).refitted()
        self.lose_card(piece.seat)
        self.events.append(Affected(piece, f"{piece.title} loses its weapon"))

    def draw(self, seat: Seat, cards: int) -> None:
        side = self.sides[seat]
        cards = min(cards, side.deck)
        self.set_side(seat, side._replace(deck=side.deck - cards, hand=side.hand + cards))
        self.events.append(DrewMore(seat, cards))

    def move_cart(self, squares: int) -> None:
        finish, start = self.before.finish, self.cart
        self.cart = max(0, min(finish, start + squares))
        self.events.append(CartPushed(finish - self.cart, self.cart - start))
        if self.cart == finish:
            self.end(self.board.attacker, Ending.PAYLOAD)

    def hurt(self, square: Square, amount: int, harm: Harm) -> None:
        piece = self.pieces[square]
        if piece.charged:
            amount = 0
        elif piece.statuses and amount >= piece.health:
            others = tuple(each for each in piece.statuses if each.rule.moment or each.rule.effect != Endure())
            if others != piece.statuses:
                self.pieces[square], amount = piece._replace(statuses=others).refitted(), piece.health - 1
                self.events.append(Affected(piece, f"{piece.title} holds on"))
        self.lose_health(square, amount, harm)

    def lose_health(self, square: Square, amount: int, harm: Harm) -> None:
        piece = self.pieces[square]
        self.events.append(Hurt(piece, amount, harm))
        if amount < piece.health:
            self.pieces[square] = piece._replace(health=piece.health - amount)
        else:
            self.remove(square)

    def remove(self, square: Square) -> None:
        piece = self.pieces.pop(square)
        self.moved &= ~(1 << square)
        self.attacked &= ~(1 << square)
        self.events.append(Fell(piece, square))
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
        if self.sides[foe].intel == square and piece.is_teammate:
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
