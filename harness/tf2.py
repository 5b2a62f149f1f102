"""What must hold of any TF2 match, and a random player to try it with."""

from contextlib import suppress

from engine.games.game import Chance, IllegalMove, Seat
from engine.games.match import Match
from engine.games.tf2.designs import Maneuver, Role
from engine.games.tf2.hands import DealtDeck, Held
from engine.games.tf2.moves import EndTurn, Move
from engine.games.tf2.orders import card_order, landing, piece_orders
from engine.games.tf2.position import Position
from engine.games.tf2.rules import RULES, Setup, Tf2Match


def conserves_cards(setup: Setup, position: Position) -> bool:
    """Each card is in one place: a deck, a hand, the board, or out of the game."""
    for seat in Seat:
        side = position.sides[seat]
        pieces = [piece for piece in position.pieces.values() if piece.seat is seat]
        in_use = sum(piece.weapon is not None or not piece.is_teammate for piece in pieces)
        teammates = [*side.queue, *side.waiting, *(piece.role for piece in pieces if isinstance(piece.role, Role))]
        shown = [role for role in teammates if role]
        if side.deck + side.hand + in_use + side.lost != len(setup.deck(seat).loadout) or min(side.deck, side.hand) < 0:
            return False
        if len(teammates) != len(setup.squad) or len(set(shown)) != len(shown):
            return False
    return True


def replays(match: Tf2Match) -> bool:
    return Match.resume(RULES, match.save()).state == match.state


class RandomPlayer:
    """This player picks any card, order and target by chance. It is the bot's yardstick, and tries every rule."""

    def __init__(self, deck: DealtDeck, chance: Chance) -> None:
        self._deck = deck
        self._chance = chance

    def choose(self, position: Position) -> Move:
        chance = self._chance
        if order := landing(position):
            return order.at(chance.choice(order.targets))
        hand = self._deck.hand(position)
        cards: list[Held] = [held for held in hand if not isinstance(held.card, Maneuver)]
        chance.shuffle(cards)
        for held in cards:
            with suppress(IllegalMove):
                order = card_order(position, held)
                return order.at(chance.choice(order.targets))
        squares = [square for square, piece in position.pieces.items() if piece.seat is self._deck.seat]
        chance.shuffle(squares)
        for square in squares:
            if orders := piece_orders(position, square, hand):
                order = chance.choice(orders)
                return order.at(chance.choice(order.targets))
        return EndTurn()
