"""Choosing a move in steps: a piece or a card, then one of its orders, then a target."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from engine.games.game import IllegalMove
from engine.games.tf2 import maneuvers, reach, rulings
from engine.games.tf2.abilities.actions import CardAttack
from engine.games.tf2.applying import bearers, why_not_attach, why_not_spawn
from engine.games.tf2.board import Square, squares_of
from engine.games.tf2.designs import Maneuver, Teammate, Weapon
from engine.games.tf2.hands import Held
from engine.games.tf2.moves import Attach, Attack, Correct, Fix, Land, Move, Play, Spawn, Walk
from engine.games.tf2.position import CRITICAL, Leap, Position

FIXES = {
    Fix.HURT: "Take 1 Health",
    Fix.HEAL: "Give 1 Health",
    Fix.READY: "Let it act again",
    Fix.DISARM: "Take a weapon",
    Fix.DRAW: "Its side draws 1",
    Fix.REMOVE: "Remove a piece",
}


@dataclass(frozen=True)
class Order:
    """An action that lacks only its target."""

    name: str
    by: Square | None
    targets: list[Square]
    at: Callable[[Square], Move]  # any square gives a move, so that the rules can say what is wrong with it
    caps: Mapping[Square, int] = field(default_factory=dict)


def piece_orders(position: Position, by: Square, hand: Iterable[Held] = ()) -> list[Order]:
    """What this piece can still do this turn, with the maneuvers in `hand` too."""
    piece, orders = position.pieces[by], []
    if not position.has_attacked(by):
        verb = "Heal" if piece.heals else "Attack"
        for name, melee in ((verb, False), ("Melee", True)):
            caps = _caps(position, by, melee=melee)
            orders.append(Order(name, by, sorted(caps), partial(Attack, by, melee=melee), caps))
    if not position.has_moved(by):
        orders.append(Order("Move", by, squares_of(reach.destinations(position, by)), partial(Walk, by)))
    for held in {held.card.name: held for held in hand}.values():
        if isinstance(held.card, Maneuver) and piece.role in held.card.roles:
            with suppress(IllegalMove):
                orders.append(maneuver_order(position, held.card, held.code, by))
    return [order for order in orders if order.targets]


def card_orders(position: Position, held: Held) -> list[Order]:
    """Return one order, or one for each teammate that could play a maneuver. Raises the reason why there is none."""
    card, code = held
    if isinstance(card, Teammate):
        _refuse(why_not_spawn(position, card))
        return [
            Order(f"Spawn {card.role.label}", None, squares_of(reach.spawn_squares(position)), partial(Spawn, card))
        ]
    if isinstance(card, Weapon):
        _refuse(why_not_attach(position, card))
        return [Order(f"Attach {card.name}", None, sorted(bearers(position, card)), partial(Attach, card, code))]
    orders, refusals = [], []
    for by in sorted(bearers(position, card)):
        try:
            orders.append(maneuver_order(position, card, code, by))
        except IllegalMove as refusal:
            refusals.append(refusal)
    if not orders:
        raise refusals[0] if refusals else IllegalMove(f"{card.name} needs your {card.users} on the board.")
    return orders


def maneuver_order(position: Position, card: Maneuver, code: str, by: Square) -> Order:
    """Raises the reason why this teammate cannot play the card now."""
    _refuse(maneuvers.why_not(position, by, card))
    if not (targets := squares_of(maneuvers.targets(position, by, card))):
        raise maneuvers.no_target(card)
    action = card.script.action
    strikes = [action.aim(position, by, to, card) for to in targets] if isinstance(action, CardAttack) else []
    caps = {strike.to: CRITICAL if strike.sure else strike.cap for strike in strikes}
    return Order(card.name, by, targets, partial(Play, card, code, by), caps)


def corrections(position: Position) -> list[Order]:
    """Return what the players can change while a `players:` card waits."""

    def on_the_spot(fix: Fix, square: Square) -> Correct:
        return Correct(fix, square, square)

    squares = sorted(position.pieces)
    orders = [
        Order(name, None, [at for at in squares if rulings.suits(position, fix, at)], partial(on_the_spot, fix))
        for fix, name in FIXES.items()
    ]
    for at in squares:
        piece = position.pieces[at]
        room = squares_of(reach.free(position, piece.seat))
        orders.append(Order(f"Move {piece.title}", at, room, partial(Correct, Fix.MOVE, at)))
    return [order for order in orders if order.targets]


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
