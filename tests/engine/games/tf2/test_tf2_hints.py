"""A hint's reason is checked against what the move does, by other means than those that worded it."""

import re
from collections import Counter

import pytest

from engine.games.bots import roll, seeded
from engine.games.game import Outcome, Roll, Rolled
from engine.games.tf2.advice import hint
from engine.games.tf2.board import BLU, RED, squares_of
from engine.games.tf2.hands import DealtDeck
from engine.games.tf2.moves import Attack, EndTurn, Walk
from engine.games.tf2.orders import piece_orders
from engine.games.tf2.reach import danger
from engine.games.tf2.roles import Role
from engine.games.tf2.study import Tf2Study
from engine.games.tf2.variants import VARIANTS
from tests.support.tf2 import STARTER, Scene


class Moment:
    def __init__(self, before, move):
        self.before, self.move, self.after = before, move, before.apply(move)[0]
        self.seat, self.board = before.turn.seat, before.board
        self.by = getattr(move, "by", before.pending and before.pending.by)
        self.to = getattr(move, "to", None)

    def steps(self, square, name):
        game, seat = self.before, self.seat
        carriers = {piece.seat: [at] for at, piece in game.pieces.items() if piece.carrying}
        enemies = [at for at, piece in game.pieces.items() if piece.seat is not seat and piece.is_teammate]
        nearest = min((self.board.distance(self.by, at) for at in enemies), default=0)
        places = {
            "your base": squares_of(self.board.bases[seat]),
            "your Intel": [game.sides[seat].intel],
            "their Intel": [game.sides[seat.other].intel],
            "the enemy with your Intel": carriers.get(seat.other),
            "your teammate with the Intel": carriers.get(seat),
            "the cart": self.board.track[game.cart : game.cart + 1],
            "the nearest enemy": [at for at in enemies if self.board.distance(self.by, at) == nearest][:1],
        } | {f"point {number}": squares_of(area) for number, area in enumerate(self.board.points, 1)}
        return min(self.board.steps_to(seat, 1 << at)[square] for at in places[name])

    def healths(self):
        target = self.before.pieces[self.to]
        ends = [self.after.apply(Rolled((die,)))[0] for die in range(1, 7)]
        return [0 if (at := end.find(target.seat, target.role)) is None else end.pieces[at].health for end in ends]

    def can_aim_at(self, title):
        return any(
            self.after.pieces[at].title == title for order in piece_orders(self.after, self.to) for at in order.caps
        )

    def attackers(self, game, square):
        enemies = [at for at, piece in game.pieces.items() if piece.seat is not self.seat]
        return sum(square in danger(game, at) for at in enemies)

    def has_attacks(self):
        ours = [at for at, piece in self.before.pieces.items() if piece.seat is self.seat]
        return any(isinstance(o.at(o.targets[0]), Attack) for at in ours for o in piece_orders(self.before, at))

    @property
    def ended(self):
        return self.after.apply(EndTurn())[0]

    @property
    def piece(self):
        return self.after.pieces[self.to]


CLAIMS = {
    r"It joins the fight with Speed (\d) and (\d+) Health": lambda m, s, h: (
        (m.piece.speed, m.piece.health) == (int(s), int(h))
    ),
    r"It heals your other teammates": lambda m: m.piece.heals,
    r"It hits (.+), in place of (.+)": lambda m, *caps: (
        [tuple(map(int, each.split())) for each in caps] == [m.piece.caps, m.before.pieces[m.to].caps]
    ),
    r"Without a weapon, .*": lambda m: not m.before.pieces[m.to].weapon,
    r"It is down to (\d+) of (\d+) Health": lambda m, now, full: (
        m.piece.health == int(now) < int(full) == m.piece.full_health
    ),
    r"It carries your Intel, .*": lambda m: m.piece.carrying,
    r"It has (\d+) Health, so the chance to finish it is (\d+)%": lambda m, h, c: (
        m.piece.health == int(h) and round(m.healths().count(0) / 0.06) == int(c)
    ),
    r"This attack is critical .*": lambda m: m.after.pending.sure,
    r"Expect to take about (\d+) of its (\d+) Health": lambda m, d, h: (
        abs(int(h) - sum(m.healths()) / 6 - int(d)) <= 0.5
    ),
    r"It brings their Intel home": lambda m: m.after.sides[m.seat].captures > m.before.sides[m.seat].captures,
    r"It picks up their Intel": lambda m: m.piece.carrying and not m.before.pieces[m.by].carrying,
    r"A card takes effect when it gets there": lambda m: m.to not in m.after.pieces,
    r"It gets closer to (.+)": lambda m, name: m.steps(m.to, name) < m.steps(m.by, name),
    r"It ends (\d+) steps? from (.+)": lambda m, steps, name: m.steps(m.to, name) == int(steps),
    r"While it stands on your Intel, .*": lambda m: m.after.sides[m.seat].intel == m.to,
    r"The cart is not pushed .*": lambda m: m.seat is not m.board.attacker and m.steps(m.to, "the cart") <= 1,
    r"The cart moves if .*": lambda m: m.ended.cart > m.before.cart,
    r"You take point (\d) if .*": lambda m, n: (
        m.before.holders[int(n) - 1] is not m.seat is m.ended.holders[int(n) - 1]
    ),
    r"While it stands on (point (\d)), .*": lambda m, name, n: (
        not m.steps(m.to, name) and m.after.holders[int(n) - 1] is not m.seat.other
    ),
    r"From there it can (?:heal|attack) (.+)": lambda m, title: m.can_aim_at(title),
    r"No enemy can reach it there, .*": lambda m: m.piece.cloaked or not m.attackers(m.after, m.to),
    r"The enemy can do less harm to it there": lambda m: m.attackers(m.before, m.by) > 0,
    r"Nobody has an attack left .*": lambda m: not m.has_attacks(),
    r"The attacks that are left .*": lambda m: m.has_attacks(),
}


@pytest.mark.parametrize("mode", VARIANTS)
def test_every_reason_in_whole_games_is_true_of_its_move(mode):
    seen = Counter()
    for number in range(6 if VARIANTS[mode].short else 1):
        match, _ = Tf2Study(STARTER, mode).deal(chance := seeded("hints", mode, number))
        decks = {seat: DealtDeck(seat, match.setup.deck(seat), chance) for seat in (RED, BLU)}
        while not isinstance(prompt := match.prompt(), Outcome):
            if isinstance(prompt, Roll):
                match.play(roll(prompt, chance))
                continue
            advice = hint(match.state, decks[prompt.player].hand(match.state), chance)
            if advice.move.kind == "play":
                assert advice.why == advice.move.card.rule()
            else:
                [(claim, said)] = [(c, found) for c in CLAIMS if (found := re.fullmatch(c + r"\.", advice.why))]
                assert CLAIMS[claim](Moment(match.state, advice.move), *said.groups()), advice
                seen[claim] += 1
            match.play(advice.move)
    assert len(seen) >= 6


def follow_hints(scene):
    said = []
    while not isinstance((advice := hint(scene.game, [], seeded(0))).move, EndTurn):
        said.append(advice.why)
        if scene.do(advice.move).game.pending:
            scene.roll(1)
    return said


def carrying(scene, label):
    scene.change(label, carrying=True)
    owner = scene[label].seat.other
    scene.game = scene.game._replace(sides=scene.game.sides | {owner: scene.side(owner)._replace(intel=None)})
    return scene


def test_the_only_guard_of_an_intel_in_danger_stays_and_a_neighbour_is_sent_to_be_one():
    for start in ("B2", "C3"):
        scene = Scene(red=f"{start} Soldier", blu="F2 Scout")
        follow_hints(scene)
        assert scene["B2"].role is Role.SOLDIER
    scene = Scene(red="B2 Soldier", blu="I6 Heavy")
    follow_hints(scene)
    assert not scene["B2"]


def test_hints_chase_the_enemy_that_has_the_intel():
    scene = carrying(Scene(red="G6 Heavy", blu="C2 Scout"), "C2")
    assert follow_hints(scene) == ["It gets closer to the enemy with your Intel."]


def test_hints_escort_the_teammate_that_has_the_intel():
    scene = carrying(Scene(red="H1 Soldier, I5 Pyro"), "H1")
    assert follow_hints(scene)[-1] == "It gets closer to your teammate with the Intel."
    assert isinstance(hint(carrying(Scene(red="H1 Soldier"), "H1").game, [], seeded(0)).move, Walk)
