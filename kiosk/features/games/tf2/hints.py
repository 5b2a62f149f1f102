"""The move that is suggested to a person, from the board and that person's own hand."""

from collections.abc import Sequence
from dataclasses import replace

from engine.games.bots import seeded
from engine.games.levels import Advice
from engine.games.tf2 import reach
from engine.games.tf2.advice import hint
from engine.games.tf2.board import Square, area_of
from engine.games.tf2.designs import Maneuver
from engine.games.tf2.hands import Held
from engine.games.tf2.moves import Attach, Attack, Land, Move, Play, Spawn, Walk
from engine.games.tf2.orders import Order
from engine.games.tf2.position import Position
from engine.games.tf2.reasons import why
from engine.games.tf2.rules import Game


def suggestion(game: Game, hand: Sequence[Held], picked: Square | None) -> Advice[Move]:
    """Return the hinted move. If a piece is picked and has something worth doing, return that instead."""

    def hinted(position: Game, cards: Sequence[Held]) -> Advice[Move]:
        # Not from the match's seed, which also orders the decks and the dice.
        return hint(position, cards, seeded("hint", game.turn.number))

    advice = hinted(game, hand)
    if picked is None or game.pending or game.rulings or isinstance(advice.move, Spawn | Attach):
        return advice
    others = area_of(game.pieces) & ~(1 << picked)
    alone = game._replace(moved=game.moved | others, attacked=game.attacked | others)
    its_cards = [
        held for held in hand if isinstance(held.card, Maneuver) and game.pieces[picked].role in held.card.roles
    ]
    its_own = hinted(alone, its_cards)
    if not isinstance(move := its_own.move, Walk | Attack | Play) or move.by != picked:
        return advice
    return Advice(move, why(game, move))


def target_of(move: Move) -> Square | None:
    return move.to if isinstance(move, Spawn | Attach | Walk | Attack | Play | Land) else None


def leads_to(order: Order, move: Move) -> bool:
    """Return whether the order can make this move. Any copy of a card will do."""
    if (to := target_of(move)) is None or to not in order.targets:
        return False
    made = order.at(to)
    if isinstance(made, Attach | Play) and isinstance(move, Attach | Play):
        return replace(made, code=move.code) == move
    return made == move


def may_spawn(game: Position) -> bool:
    turn = game.turn
    return not (turn.mission or turn.spawned) and bool(game.sides[turn.seat].waiting and reach.spawn_squares(game))


def may_attach(game: Position) -> bool:
    turn = game.turn
    has_bearer = any(piece.seat is turn.seat and piece.is_teammate for piece in game.pieces.values())
    return not (turn.mission or turn.attached) and has_bearer and game.sides[turn.seat].hand > 0
