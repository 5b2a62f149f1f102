"""The few things that are worth trying with one piece, out of the hundred or so that it could do."""

from collections.abc import Iterator, Mapping, Sequence

from engine.games.game import IllegalMove
from engine.games.tf2 import reach
from engine.games.tf2.abilities.actions import Travel
from engine.games.tf2.board import Area, Square, squares_of
from engine.games.tf2.card_play import aim_maneuver
from engine.games.tf2.decks import Deck
from engine.games.tf2.designs import Maneuver, Replaces, Weapon
from engine.games.tf2.hands import Held
from engine.games.tf2.moves import Attack, Move, Play, Walk
from engine.games.tf2.orders import maneuver_order
from engine.games.tf2.rules import Game
from engine.games.tf2.tactics import splashes_itself
from engine.games.tf2.threats import best_cap, harm, stands_of
from engine.games.tf2.worth import Appraiser, loss

Plan = tuple[Move, ...]

MOST_PLANS = 6
WALKS = 2  # of those that end with no attack, and of those that lead to each target
CAUTION = 0.75  # the weight of what a piece may lose next turn, against what it deals now
CAUTION_TURNS = 16  # over which caution halves
ARMING = 2  # how many unarmed enemies it fears, since it cannot tell which one will get a weapon
HEALING = 0.6  # the worth of a point healed


class Planner:
    """A planner ranks one piece's walks and attacks at a glance, as if no other piece would move."""

    def __init__(self, game: Game, by: Square, enemy_deck: Deck, appraiser: Appraiser) -> None:
        self._game, self._by, self._enemy_deck, self._appraiser = game, by, enemy_deck, appraiser
        self._piece = game.pieces[by]
        self._rings = game.board.rings
        self._caution = CAUTION * appraiser.fight * CAUTION_TURNS / (CAUTION_TURNS + game.turn.number)
        self._threats = list(_threats(game, enemy_deck))

    def merit(self, stand: Square) -> float:
        """Return how good a square this is to end the turn on."""
        piece = self._piece
        around = self._rings[stand][: piece.seen_from]
        danger = 0.0
        for stands, caps, likelihood in self._threats if not piece.charged else ():
            if cap := best_cap(stands, caps, around):
                danger += likelihood * loss(piece, (cap,))
        return self._appraiser.advance(piece, stand) - self._caution * danger

    def plans(self) -> list[Plan]:
        """Return the likeliest first. The empty plan leaves the piece as it is."""
        game, by = self._game, self._by
        walks: dict[Square, Plan] = {by: ()}
        if not game.has_moved(by):
            walks |= {to: (Walk(by, to),) for to in squares_of(reach.destinations(game, by))}
        return self._ranked(walks)[:MOST_PLANS]

    def _ranked(self, walks: Mapping[Square, Plan]) -> list[Plan]:
        """`walks` gives the way to each square that the piece could end on."""
        game, by = self._game, self._by
        merits = {stand: self.merit(stand) for stand in walks}
        places = sorted(merits, key=merits.__getitem__, reverse=True)[:WALKS]
        ranked = [(merits[stand], walks[stand]) for stand in places]
        for to in game.pieces if not game.has_attacked(by) else ():
            approaches = []
            for worth, attack in self._shots(to, list(walks)):
                if attack.by == by:
                    ranked += [(worth + merits[stand], (attack, *walks[stand])) for stand in places]
                else:
                    approaches.append((worth + merits[attack.by], (*walks[attack.by], attack)))
            ranked += _best_first(approaches)[:WALKS]
        return [plan for _, plan in _best_first(ranked)]

    def maneuvers(self, hand: Sequence[Held]) -> list[Plan]:
        """Return a plan for each of the piece's maneuvers that has a use now."""
        plans = []
        for held in {held.card.name: held for held in hand}.values():
            card = held.card
            if not isinstance(card, Maneuver) or self._piece.role not in card.roles:
                continue
            if card.script.needs_players or card.script.recoil >= self._piece.health:
                continue
            try:
                order = maneuver_order(self._game, card, held.code, self._by)
            except IllegalMove:
                continue
            jumps = isinstance(card.script.action, Travel)
            if jumps and card.replaces is Replaces.MOVE:
                on_foot = reach.destinations(self._game, self._by)
                plans += self._ranked({to: (order.at(to),) for to in order.targets if not on_foot >> to & 1})[:1]
            elif jumps:
                plans.append(self._followed_up(order.at(max(order.targets, key=self.merit))))
            elif (to := aim_maneuver(self._game, Play(card, held.code, self._by, self._by), order.targets)) is not None:
                plans.append(self._followed_up(order.at(to)))
        return plans

    def _followed_up(self, move: Move) -> Plan:
        """A maneuver, and then the best that the piece can still do, unless a die comes between."""
        after, _ = self._game.apply(move)
        by = after.find(self._piece.seat, self._piece.role)
        if after.pending or after.rulings or after.outcome or by is None:
            return (move,)
        return move, *Planner(after, by, self._enemy_deck, self._appraiser).plans()[0]

    def _shots(self, to: Square, stands: Sequence[Square]) -> Iterator[tuple[float, Attack]]:
        """The best attack on that piece from each stand that has one, with its worth."""
        piece, target, ranges = self._piece, self._game.pieces[to], self._game.board.ranges[to]
        heals, friend = piece.heals, target.seat is piece.seat
        wounds = target.full_health - target.health
        if friend and not (heals and target.is_teammate and wounds and to != self._by):
            return
        if (target.charged or not target.seen_from) and not friend:
            return
        caps = piece.caps if heals == friend else ()
        if not friend:
            caps = caps[: target.seen_from]
        splashes = splashes_itself(piece)
        for stand in stands:
            distance = ranges.get(stand, 0)
            cap = caps[distance - 1] if 0 < distance <= len(caps) else 0
            melee = distance == 1 and not friend and piece.melee > max(0, cap - splashes)
            if melee:
                cap = piece.melee
            if cap:
                worth = HEALING * min(cap, wounds) if friend else loss(target, (cap,))
                yield self._appraiser.fight * worth, Attack(stand, to, melee)


def _threats(game: Game, deck: Deck) -> Iterator[tuple[Area, tuple[int, ...], float]]:
    """Where each enemy could stand next turn, its caps from there, and how likely those are.

    One of the unarmed may first attach a weapon, which is taken to be the best for it in the deck.
    """
    enemies = {at: piece for at, piece in game.pieces.items() if piece.seat is not game.turn.seat}
    unarmed = [at for at, piece in enemies.items() if piece.is_teammate and not piece.caps]
    weapons = [card for card in deck.loadout if isinstance(card, Weapon) and not card.heals]
    for at, piece in enemies.items():
        stands, arming = stands_of(game, at), min(1, ARMING / len(unarmed)) if at in unarmed else 0
        if arming < 1:
            yield stands, harm(piece), 1 - arming
        if arming:
            best = max((weapon.damage for weapon in weapons if piece.role in weapon.roles), key=sum, default=())
            yield stands, harm(piece._replace(caps=best)), arming


def _best_first(ranked: list[tuple[float, Plan]]) -> list[tuple[float, Plan]]:
    return sorted(ranked, key=lambda each: each[0], reverse=True)
