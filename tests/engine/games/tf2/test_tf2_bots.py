from dataclasses import replace

import pytest

from engine.games.bots import Results, roll, seeded
from engine.games.game import Outcome, Roll, Seat
from engine.games.levels import Level
from engine.games.match import Match
from engine.games.tf2.advice import advise
from engine.games.tf2.hands import DealtDeck, Held
from engine.games.tf2.moves import Attack, EndTurn, Walk
from engine.games.tf2.reasons import why
from engine.games.tf2.roles import Role
from engine.games.tf2.rules import RULES
from engine.games.tf2.study import Tf2Study
from engine.games.tf2.threats import best_cap, harm, stands_of
from engine.games.tf2.variants import VARIANTS
from harness.tf2 import conserves_cards, replays
from tests.support.tf2 import CARDS, COPIES, THREE_A_SIDE, Scene, setup

THINKERS = [Level.NOVICE, Level.EXPERT]


def advice(scene, level, hand=()):
    return advise(setup(scene.game.board.mode), scene.game, hand, level, seeded(0))


def play_turn(scene, level, hand=(), die=3):
    while not scene.outcome and not isinstance(move := advice(scene, level, hand).move, EndTurn):
        scene.do(move)
        if isinstance(scene.game.prompt(), Roll):
            scene.roll(die)
    return scene


@pytest.mark.parametrize("level", THINKERS)
def test_a_move_does_not_depend_on_hidden_cards(level):
    """At the kiosk the set-up's seed orders both decks, so another seed is another enemy hand and other draws."""
    terms = setup("arena", teams=(THREE_A_SIDE, THREE_A_SIDE), seed=1)
    match, chance, hidden = Match(RULES, terms), seeded(0), 0

    def hand(seed, seat):
        return DealtDeck(seat, terms.deck(seat), seeded(seed, seat)).hand(match.state)

    while not isinstance(prompt := match.prompt(), Outcome) and match.state.turn.number < 5:
        if isinstance(prompt, Roll):
            match.play(roll(prompt, chance))
            continue
        own = hand(1, prompt.player)
        here, there = (
            advise(replace(terms, seed=n), match.state, own, level, seeded(len(match.steps))) for n in (1, 2)
        )
        assert here == there
        hidden += hand(1, prompt.player.other) != hand(2, prompt.player.other)
        match.play(here.move)
    assert hidden > 10


@pytest.mark.parametrize("mode", [name for name, variant in VARIANTS.items() if variant.short])
def test_the_expert_plays_each_short_form_to_its_end(mode):
    match = Results().play(Tf2Study(COPIES, mode, (Level.EXPERT, Level.NOVICE)), seeded(mode))
    assert match.state.outcome and conserves_cards(match.setup, match.state) and replays(match)


@pytest.mark.parametrize("mode", [name for name, variant in VARIANTS.items() if not variant.short])
def test_the_expert_can_take_over_anywhere_in_a_full_match_and_every_move_has_a_reason(mode):
    match, players = Tf2Study(COPIES, mode).deal(chance := seeded(mode))
    while not isinstance(prompt := match.prompt(), Outcome):
        if isinstance(prompt, Roll):
            match.play(roll(prompt, chance))
            continue
        game, move = match.state, players.choose(match.state, prompt)
        assert why(game, move).endswith(".")
        if len(match.steps) % 12 == 0:
            hand = [Held(card, f"any {n}") for n, card in enumerate(match.setup.deck(prompt.player).loadout)]
            held = hand if game.sides[prompt.player].hand else []
            assert game.apply(advise(match.setup, game, held, Level.EXPERT, chance).move)[0] != game
        match.play(move)


def test_the_expert_finishes_the_enemy_that_one_hit_will_fell():
    scene = Scene("arena", red="E2 Soldier Rocket Launcher", blu="G2 Heavy, D4 Sniper Long Rifle")
    scene.change("D4", health=2)
    assert play_turn(scene, Level.EXPERT)["D4"] is None


def test_the_expert_attacks_and_then_leaves_a_slower_enemys_reach():
    scene = play_turn(Scene("arena", red="E2 Scout Sawn-Off", blu="G2 Heavy Flamethrower"), Level.EXPERT)
    scout = scene.game.find(Seat.FIRST, Role.SCOUT)
    assert scene["G2"].health == 6
    assert not best_cap(stands_of(scene.game, scene.at("G2")), harm(scene["G2"]), scene.game.board.rings[scout])


def test_the_expert_brings_the_intel_home():
    scene = Scene(red="D2 Scout", blu="E2 Sniper")
    scene.change("D2", carrying=True)
    assert play_turn(scene, Level.EXPERT).side(Seat.FIRST).captures == 1


def test_the_expert_jumps_when_only_a_jump_reaches_the_last_enemy():
    scene = Scene("arena", red="A1 Scout", blu="I1 Spy")
    scene.change("I1", health=1)
    assert play_turn(scene, Level.EXPERT, [Held(CARDS["Double Jump"], "jump")]).outcome[0] is Seat.FIRST


def test_reasons_give_the_facts_of_the_position():
    scene = Scene(red="D2 Scout Sawn-Off", blu="F2 Spy")
    scene.change("F2", health=3)
    by = scene.at("D2")
    assert why(scene.game, Attack(by, scene.at("F2"))) == "It has 3 Health, so the chance to finish it is 67%."
    assert why(scene.game, Walk(by, scene.at("E2"))) == "From there it can attack BLU Spy."
    assert why(Scene(red="D2 Scout").game, Walk(by, scene.at("I2"))) == "It picks up their Intel."
