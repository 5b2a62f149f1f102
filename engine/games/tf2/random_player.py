"""Play by chance."""

from contextlib import suppress

from engine.games.game import Chance, IllegalMove
from engine.games.tf2.designs import Maneuver
from engine.games.tf2.hands import HandOfCards, Held
from engine.games.tf2.moves import CarryOn, EndTurn, Move
from engine.games.tf2.orders import card_orders, landing, piece_orders
from engine.games.tf2.position import Position


class RandomPlayer:
    """Picks any card, order and target by chance. It is the bots' yardstick, and tries every rule."""

    def __init__(self, deck: HandOfCards, chance: Chance) -> None:
        self._deck = deck
        self._chance = chance

    def choose(self, position: Position) -> Move:
        chance = self._chance
        if position.rulings:
            return CarryOn()
        if order := landing(position):
            return order.at(chance.choice(order.targets))
        hand = self._deck.hand(position)
        cards: list[Held] = [held for held in hand if not isinstance(held.card, Maneuver)]
        chance.shuffle(cards)
        for held in cards:
            with suppress(IllegalMove):
                order = card_orders(position, held)[0]
                return order.at(chance.choice(order.targets))
        squares = [square for square, piece in position.pieces.items() if piece.seat is self._deck.seat]
        chance.shuffle(squares)
        for square in squares:
            if orders := piece_orders(position, square, hand):
                order = chance.choice(orders)
                return order.at(chance.choice(order.targets))
        return EndTurn()
