"""What TF2 gives the search: the orders to try, a guess at the enemy's hand, and how to play a turn ahead."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.games.game import Chance
from engine.games.search import Candidate, search
from engine.games.tf2.board import FOE, Square
from engine.games.tf2.decks import Deck
from engine.games.tf2.events import Event
from engine.games.tf2.hands import Held, KnownHand
from engine.games.tf2.moves import CarryOn, EndTurn, Move
from engine.games.tf2.novice import Novice, upgrades
from engine.games.tf2.orders import landing
from engine.games.tf2.plans import Plan, Planner
from engine.games.tf2.rules import Game
from engine.games.tf2.worth import Appraiser

# These bound a turn's work, however many pieces there are.
DEALS_A_TURN, MOST_DEALS = 36, 6  # shared between a side's pieces
FOLLOWERS = 2  # the friends that play after a plan, in a rehearsal
REPLIERS = 3  # and the enemies that answer it
MOST_WEAPONS = 3
HEAD_START = 2.5  # in points of health, of each plan over the next


def expert_move(enemy_deck: Deck, game: Game, hand: KnownHand, chance: Chance) -> Move:
    """Each piece in turn is searched for its best plan. The first that has something to do gives the move."""
    if game.rulings:
        return CarryOn()
    appraiser, squares = Appraiser(game), _order_of_play(game)
    deals = max(1, min(MOST_DEALS, DEALS_A_TURN // max(1, len(squares))))

    def best(plans: Sequence[Plan], near: Square, followers: Sequence[Square]) -> Plan:
        decision = Tf2Decision(game, hand, enemy_deck, appraiser, near, followers)
        candidates = [Candidate(plan, -HEAD_START * place / appraiser.lead) for place, plan in enumerate(plans)]
        return search(decision, candidates, deals, chance)

    if order := landing(game):
        assert order.by is not None
        return order.at(max(order.targets, key=Planner(game, order.by, enemy_deck, appraiser).merit))
    if spawn := Novice(hand, chance).spawn(game):
        return spawn
    if weapons := upgrades(game, hand)[:MOST_WEAPONS]:
        bearers = {weapon.to for weapon in weapons}
        followers = sorted(squares, key=lambda square: square not in bearers)[: FOLLOWERS + 1]
        return best([(weapon,) for weapon in weapons], weapons[0].to, followers)[0]
    for number, by in enumerate(squares):
        planner = Planner(game, by, enemy_deck, appraiser)
        followers = [square for square in squares[number + 1 :] if not game.has_moved(square)][:FOLLOWERS]
        likeliest, *others = planner.plans()
        if plan := best([likeliest, *planner.maneuvers(hand.loadout(game)), *others], by, followers):
            return plan[0]
    return EndTurn()


def _order_of_play(game: Game) -> list[Square]:
    """The carrier and then the quickest, from the last that has acted, so that an idle piece is not searched again."""
    ours = [(at, piece) for at, piece in game.pieces.items() if piece.seat is game.turn.seat]
    squares = [at for at, _ in sorted(ours, key=lambda each: (not each[1].carrying, -each[1].speed, each[1].role))]
    last = max((n for n, at in enumerate(squares) if game.has_moved(at) or game.has_attacked(at)), default=0)
    return squares[last:] + squares[:last]


class Tf2Decision:
    """A choice between plans. It knows the position, the mover's hand and the list of the enemy's deck."""

    apply = staticmethod(Game.apply)

    def __init__(
        self,
        game: Game,
        hand: KnownHand,
        enemy_deck: Deck,
        appraiser: Appraiser,
        near: Square,
        followers: Sequence[Square],
    ) -> None:
        self.state, self.hand, self.appraiser = game, hand, appraiser
        self._enemy_deck = enemy_deck
        self.followers = [game.pieces[square].role for square in followers]
        enemies = [at for at, piece in game.pieces.items() if piece.seat is not hand.seat]
        enemies.sort(key=lambda at: (not game.pieces[at].carrying, game.board.distance(near, at)))
        self.repliers = [game.pieces[square].role for square in enemies[:REPLIERS]]

    def deal(self, chance: Chance) -> Callable[[], "Tf2Rehearsal"]:
        foe, cards = FOE[self.hand.seat], list(self._enemy_deck.loadout)
        for piece in self.state.pieces.values():
            if piece.seat is foe and piece.weapon and piece.weapon in cards:
                cards.remove(piece.weapon)
        chance.shuffle(cards)
        side = self.state.sides[foe]
        held = cards[: side.hand + min(1, side.deck)]  # with its next draw
        return partial(Tf2Rehearsal, self, KnownHand(foe, [Held(card, f"guess {n}") for n, card in enumerate(held)]))


class Tf2Rehearsal:
    """Has novices finish the turn and play the enemy's. It stops once the next weapon is attached."""

    def __init__(self, decision: Tf2Decision, enemy_hand: KnownHand) -> None:
        self._hand, self._turn = decision.hand, decision.state.turn.number
        self._friends = Novice(decision.hand, None, decision.followers)
        self._enemies = Novice(enemy_hand, None, decision.repliers)
        self._appraiser = decision.appraiser

    def choose(self, state: Game) -> Move | None:
        if state.rulings:
            return CarryOn()
        if state.turn.seat is not self._hand.seat:
            return self._enemies.choose(state)
        if state.turn.number == self._turn:
            return self._friends.choose(state)
        return next(iter(upgrades(state, self._hand)), None)

    def observe(self, move: Move, events: Sequence[Event]) -> None:
        """The hands follow from the position alone."""

    def value(self, state: Game) -> float:
        return self._appraiser.value(state)
