"""Choosing a move in steps: a piece or a card, then one of its orders, then a target."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from engine.games.game import IllegalMove
from engine.games.tf2 import maneuvers, reach
from engine.games.tf2.board import Square, squares_of
from engine.games.tf2.designs import Effect, Feature, Maneuver, Teammate, Weapon
from engine.games.tf2.hands import Held
from engine.games.tf2.moves import Attach, Attack, Land, Move, Play, Spawn, Walk
from engine.games.tf2.position import CRITICAL, Leap, Position
from engine.games.tf2.referee import bearers, why_not_attach, why_not_spawn


@dataclass(frozen=True)
class Order:
    """An order is an action that lacks only its target."""

    name: str
    by: Square | None
    targets: list[Square]
    at: Callable[[Square], Move]  # any square gives a move, so that the referee can say what is wrong with it
    caps: Mapping[Square, int] = field(default_factory=dict)


def piece_orders(position: Position, by: Square, hand: Iterable[Held] = ()) -> list[Order]:
    """What this piece can still do this turn, with the maneuvers in `hand` too."""
    piece, orders = position.pieces[by], []
    if not position.has_attacked(by):
        verb = "Heal" if Feature.HEALING in piece.features else "Attack"
        for name, melee in ((verb, False), ("Melee", True)):
            caps = _caps(position, by, melee=melee)
            orders.append(Order(name, by, sorted(caps), partial(Attack, by, melee=melee), caps))
    if not position.has_moved(by):
        orders.append(Order("Move", by, squares_of(reach.destinations(position, by)), partial(Walk, by)))
    for held in {held.card.name: held for held in hand}.values():
        if isinstance(held.card, Maneuver) and held.card.role is piece.role:
            with suppress(IllegalMove):
                orders.append(card_order(position, held))
    return [order for order in orders if order.targets]


def card_order(position: Position, held: Held) -> Order:
    """Raises the reason why the card cannot be played now."""
    card, code = held
    if isinstance(card, Teammate):
        _refuse(why_not_spawn(position, card))
        return Order(f"Spawn {card.role.label}", None, squares_of(reach.spawn_squares(position)), partial(Spawn, card))
    if isinstance(card, Weapon):
        _refuse(why_not_attach(position, card))
        return Order(f"Attach {card.name}", None, sorted(bearers(position, card)), partial(Attach, card, code))
    if (by := position.find(position.turn.seat, card.role)) is None:
        raise IllegalMove(f"{card.name} needs your {card.role.label} on the board.")
    _refuse(maneuvers.why_not(position, by, card))
    if not (targets := squares_of(maneuvers.targets(position, by, card))):
        raise IllegalMove(f"{card.name} needs {maneuvers.AIMED_AT[card.effect]}.")
    caps = _caps(position, by, melee=False) if card.effect is Effect.ROCKET_ON_THE_FEET else {}
    return Order(card.name, by, targets, partial(Play, card, code, by), caps)


def landing(position: Position) -> Order | None:
    if isinstance(leap := position.pending, Leap) and leap.distance:
        return Order("Land", leap.by, squares_of(reach.by_air(position, leap.by, leap.distance) | 1 << leap.by), Land)
    return None


def _caps(position: Position, by: Square, *, melee: bool) -> dict[Square, int]:
    caps = {}
    for square in position.pieces.keys() & position.board.ranges[by].keys():
        with suppress(IllegalMove):
            strike = reach.aim(position, by, square, melee=melee)
            caps[square] = CRITICAL if strike.sure else strike.cap
    return caps


def _refuse(reason: str | None) -> None:
    if reason:
        raise IllegalMove(reason)
