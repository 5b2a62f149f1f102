"""Play by rules of thumb. The novice sees the position and its own hand, and goes for the objective."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from math import inf

from engine.games.game import Chance
from engine.games.tf2 import maneuvers, reach
from engine.games.tf2.applying import why_not_spawn
from engine.games.tf2.board import Area, Square, squares_of
from engine.games.tf2.card_play import Whim, aim_maneuver, is_due, nearest_to_goal, no_whim
from engine.games.tf2.designs import Maneuver, Weapon
from engine.games.tf2.hands import HandOfCards
from engine.games.tf2.moves import Attach, Attack, CarryOn, EndTurn, Land, Move, Play, Spawn, Walk
from engine.games.tf2.orders import landing
from engine.games.tf2.position import Position
from engine.games.tf2.roles import Building, Role
from engine.games.tf2.tactics import Goal, Shot, best_shots, goal, threats

WHIM = 0.25  # in points of damage: enough to vary its play, and to favour no direction


class Novice:
    """The novice plays one side, and can take over at any point of a turn."""

    def __init__(
        self,
        deck: HandOfCards,
        chance: Chance | None,
        only: Sequence[Role | Building] | None = None,
        *,
        defends: bool = False,
    ) -> None:
        """With no `chance` it has no whims. With `only`, it gives orders to just those pieces.

        A hint `defends` its Intel. A beginner's opponent does not, or most short games would end with no capture.
        """
        self._defends = defends
        self._deck = deck
        self._whim: Whim = chance.random if chance else no_whim
        self._only = only
        self._plan: Iterator[Move] = iter(())
        self._now: Position

    def choose(self, position: Position) -> Move:
        self._now = position
        if position.rulings:
            return CarryOn()
        if order := landing(position):
            assert order.by is not None
            return Land(nearest_to_goal(position, position.pieces[order.by], order.by, order.targets, self._whim))
        if (move := next(self._plan, None)) is None:
            self._plan = self._turn()
            move = next(self._plan)
        return move

    def _turn(self) -> Iterator[Move]:
        """Between two moves, `_now` changes."""
        if not self._now.turn.mission:
            if spawn := self.spawn(self._now):
                yield spawn
            yield from upgrades(self._now, self._deck)[:1]
        played = len(self._now.played)
        cards = [(card, code) for card, code in self._deck.loadout(self._now) if isinstance(card, Maneuver)]
        for role in _marching_order(self._now) if self._only is None else self._only:
            yield from self._act(role, [(card, code) for card, code in cards if role in card.roles])
        if self._only is None and len(self._now.played) > played:  # a card may have built a gun, or freed a friend
            ours = [piece for piece in self._now.pieces.values() if piece.seat is self._deck.seat]
            for piece in ours:
                if piece.statuses or not piece.is_teammate:
                    yield from self._act(piece.role, [])
        yield EndTurn()

    def spawn(self, now: Position) -> Spawn | None:
        ready = [card for card in self._deck.teammates(now) if not why_not_spawn(now, card)]
        if not ready:
            return None
        weapons = [card for card, _ in self._deck.loadout(now) if isinstance(card, Weapon)]
        card = max(ready, key=lambda card: card.speed + 3 * any(card.role in weapon.roles for weapon in weapons))
        squares = squares_of(reach.spawn_squares(now))
        return Spawn(card, nearest_to_goal(now, card.piece(now.turn.seat), squares[0], squares, self._whim))

    def _act(self, role: Role | Building, cards: Sequence[tuple[Maneuver, str]]) -> Iterator[Move]:
        """Each order is worked out afresh, since a card or a trap may have changed anything."""
        while True:
            if cards:
                yield from self._play(role, cards, finished=False)
            if order := self._order(role):
                yield order
            elif not cards or not (yield from self._play(role, cards, finished=True)):
                return

    def _order(self, role: Role | Building) -> Move | None:
        now = self._now
        if (square := now.find(self._deck.seat, role)) is None or (now.moved & now.attacked) >> square & 1:
            return None
        piece = now.pieces[square]
        aim = goal(now, square, piece, defends=self._defends)
        stands = 1 << square if now.has_moved(square) else 1 << square | reach.destinations(now, square)
        shots = {} if now.has_attacked(square) else best_shots(now, square, stands, aim.area)
        here = shots.get(square)
        stand = square if stands == 1 << square else self._best_stand(square, stands, aim, shots)
        there = shots.get(stand)
        if here and (stand == square or not there or there.worth <= here.worth):
            return Attack(square, here.to, here.melee)
        return Walk(square, stand) if stand != square else None

    def _best_stand(self, square: Square, stands: Area, aim: Goal, shots: Mapping[Square, Shot]) -> Square:
        now, whim = self._now, self._whim
        piece = now.pieces[square]
        steps, step, arrival = now.board.steps_to(piece.seat, aim.area), aim.step, aim.arrival
        merits = {at: (-step * steps[at] if steps[at] else arrival) + WHIM * whim() for at in squares_of(stands)}
        merits[square] = (-step * steps[square] if steps[square] else arrival) + WHIM  # no whim is a reason to move
        floor = shots[square].worth if square in shots else 0.0  # it can attack first, and then go anywhere
        for at, shot in shots.items():
            if shot.worth > floor:
                merits[at] += shot.worth - floor
        dangers, best, most = threats(now, piece, stands), square, -inf
        for at in sorted(merits, key=merits.__getitem__, reverse=True):
            if (merit := merits[at]) <= most:
                break
            for area, weight in dangers:
                if area >> at & 1:
                    merit -= weight
            if merit > most:
                best, most = at, merit
        return best

    def _is_on_guard(self, square: Square) -> bool:
        now = self._now
        is_on_intel = now.sides[self._deck.seat].intel == square
        return is_on_intel and goal(now, square, now.pieces[square], defends=True).area == 1 << square

    def _play(
        self, role: Role | Building, cards: Sequence[tuple[Maneuver, str]], *, finished: bool
    ) -> Generator[Move, None, bool]:
        """Play the cards that are worth it now. Return whether there were any."""
        any_played = False
        for card, code in cards:
            now = self._now
            if code in now.played or not is_due(card, finished=finished):
                continue
            by = now.find(self._deck.seat, role)
            if by is None or maneuvers.why_not(now, by, card) or not now.sides[self._deck.seat].hand:
                continue
            if self._defends and not card.script.stays_put and self._is_on_guard(by):
                continue
            targets = squares_of(maneuvers.targets(now, by, card))
            to = (
                aim_maneuver(now, Play(card, code, by, by), targets, self._whim, finished=finished) if targets else None
            )
            if to is not None:
                any_played = True
                yield Play(card, code, by, to)
        return any_played


def _marching_order(position: Position) -> list[Role | Building]:
    """The carrier first, so that the Intel is back for the others. Then the quickest, who should fetch it."""
    ours = [piece for piece in position.pieces.values() if piece.seat is position.turn.seat]
    return [piece.role for piece in sorted(ours, key=lambda piece: (not piece.carrying, -piece.speed))]


def upgrades(position: Position, hand: HandOfCards) -> list[Attach]:
    """Return the weapons that are worth attaching now, the best first."""
    if position.turn.attached or position.turn.mission:
        return []
    ours = {piece.role: at for at, piece in position.pieces.items() if piece.seat is position.turn.seat}
    gains: dict[tuple[str, Square], tuple[int, Attach]] = {}
    for card, code in hand.loadout(position):
        if isinstance(card, Weapon):
            for square in (ours[role] for role in card.roles if role in ours):
                piece = position.pieces[square]
                if (gain := (sum(card.damage) - 2 * sum(piece.caps)) * piece.health) > 0:
                    gains.setdefault((card.name, square), (gain, Attach(card, code, square)))
    return [move for _, move in sorted(gains.values(), key=lambda each: -each[0])]
