import json
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest
from pydantic import ValidationError

from engine.games.bots import Results, seeded
from engine.games.game import Decide
from engine.games.levels import Level
from engine.games.tf2.abilities.vocabulary import GRAMMAR
from engine.games.tf2.board import BLU, RED
from engine.games.tf2.cards import CARD_SET
from engine.games.tf2.hands import Held, KnownHand
from engine.games.tf2.moves import Attach, CarryOn, Correct, EndTurn, Fix, Play
from engine.games.tf2.novice import Novice
from engine.games.tf2.orders import card_orders
from engine.games.tf2.roles import Building, Role
from engine.games.tf2.study import Tf2Study
from engine.games.tf2.variants import VARIANTS
from harness.tf2 import conserves_cards, replays
from tests.support.abilities import misread_forms, random_cell
from tests.support.tf2 import Scene, design, refused


def maneuver(ability, **columns):
    return design("maneuver", ability, **columns)


def armed(ability, blu="D1 Heavy"):
    return Scene(red="C1 Soldier", blu=blu).arm("C1", design("weapon", ability))


def test_no_wording_hides_another():
    assert misread_forms(GRAMMAR, random.Random(0)) == []


def test_every_example_in_the_manual_is_understood():
    page = (Path(__file__).parents[4] / "docs" / "games" / "tf2-cards.md").read_text(encoding="utf-8")
    examples = re.findall(r"^\|[^|]+\|(maneuver|weapon|teammate)\|`([^`]+)`\|$", page, re.MULTILINE)
    assert examples and all(design(kind, cell).rule() for kind, cell in examples)


def test_a_dispenser_heals_friends_beside_it_at_the_end_of_each_turn():
    scene = Scene(red="C1 Engineer, E1 Heavy, G1 Spy").play(maneuver("build dispenser healing 2"), "C1", "D1")
    for label in ("C1", "E1", "G1"):
        scene.change(label, health=1)
    assert [scene.end(1 if label == "C1" else 0)[label].health for label in ("C1", "E1", "G1")] == [3, 3, 1]
    assert scene.end()["E1"].health == 3 and scene.end()["E1"].health == 5


def test_a_disguise_stops_every_attack_until_its_wearer_attacks():
    scene = Scene(red="C1 Spy", blu="D1 Heavy").play(maneuver("disguise for 2 rounds"), "C1").end()
    with refused("disguised"):
        scene.attack("D1", "C1", melee=True)
    assert scene.end()["C1"].cloaked
    assert scene.attack("C1", "D1", melee=True).end().attack("D1", "C1", 2, melee=True)["C1"].health == 3


def test_healing_oneself_stops_at_full_health_and_is_not_wasted():
    scene, card = Scene(red="C1 Heavy"), maneuver("heal 4")
    with refused("would do nothing"):
        scene.play(card, "C1")
    scene.change("C1", health=7)
    assert scene.play(card, "C1")["C1"].health == 9


def test_a_slowed_enemy_is_slow_for_its_next_turn_and_never_slower_than_one():
    scene = armed("slow 3", "D1 Scout, C2 Heavy").attack("C1", "D1").end()
    with refused("in 2 steps"):
        scene.walk("D1", "G1")
    assert scene.end()["D1"].speed == 5 and scene.attack("C1", "C2")["C2"].speed == 1


def test_a_stunned_enemy_does_nothing_for_one_turn():
    scene = Scene(red="C1 Scout", blu="E1 Heavy").play(maneuver("stun enemy within 2"), "C1", "E1").end()
    with refused("cannot move"):
        scene.walk("E1", "D1")
    with refused("is stunned"):
        scene.play(maneuver("move again"), "E1")
    assert scene.end(2).walk("E1", "D1")["D1"]


def test_a_trap_works_once_on_an_enemy_that_stops_beside_it():
    card = maneuver("build trap dealing 3 and root")
    scene = Scene(red="C1 Demoman", blu="G1 Scout, F2 Spy").play(card, "C1", "D1").end().walk("G1", "E1")
    assert (scene["D1"], scene["E1"].health, scene.walk("F2", "D2")["D2"].health) == (None, 2, 5)
    with refused("cannot move"):
        scene.end(2).walk("E1", "F1")


def test_a_boost_adds_to_the_capped_die_for_a_round_and_does_not_add_to_itself():
    card = maneuver("boost team within 1 by 2")
    scene = Scene(red="C1 Scout, C2 Spy", blu="D1 Heavy").play(card, "C2").play(card, "C2")
    assert scene.attack("C1", "D1", 5, melee=True)["D1"].health == 5
    assert scene.end(2).attack("C1", "D1", 5, melee=True)["D1"].health == 3


def test_a_second_move_comes_once_a_turn():
    card = maneuver("move again")
    scene = Scene(red="B1 Heavy").walk("B1", "D1").play(card, "D1").walk("D1", "F1")
    with refused("would do nothing"):
        scene.play(card, "F1")


def test_a_weapon_that_attacks_again_whenever_it_hits_attacks_twice():
    scene = armed("attack again").attack("C1", "D1").attack("C1", "D1")
    with refused("already attacked"):
        scene.attack("C1", "D1")


def test_two_pieces_that_strike_back_do_not_set_each_other_off():
    thorns = design("weapon", "when it is hit: deal 1 to attacker")
    scene = Scene(red="C1 Heavy", blu="D1 Heavy").arm("C1", thorns).arm("D1", thorns).attack("C1", "D1", 2)
    assert (scene["C1"].health, scene["D1"].health) == (8, 7)


def test_a_maneuver_for_two_classes_is_offered_to_each_and_to_no_other():
    scene, card = Scene(red="C1 Scout, C2 Spy, C3 Heavy"), maneuver("cloak", **{"class": "Spy or Scout"})
    assert [scene.game.pieces[order.by].role for order in card_orders(scene.game, Held(card, ""))] == ["scout", "spy"]
    with refused("requires: Scout or Spy"):
        scene.play(card, "C3")


def test_a_weapon_changes_speed_and_health_only_while_it_is_held():
    scene = Scene(red="C1 Soldier")
    scene.do(Attach(design("weapon", "+3 health, speed -1"), "a", scene.at("C1")))
    assert (scene["C1"].health, scene["C1"].speed) == (11, 2)
    scene.end(2).do(Attach(design("weapon", ""), "b", scene.at("C1")))
    assert (scene["C1"].health, scene["C1"].speed) == (8, 3)


def test_splash_and_fire_have_their_own_numbers_and_the_card_gives_them():
    scene = armed("splash 2 and burn 3 for 1 turn", "E1 Heavy, E2 Spy").attack("C1", "E1", 1)
    assert (scene["E2"].health, scene.end(2)["E1"].health, scene.end(2)["E1"].health) == (3, 5, 5)
    assert scene["C1"].weapon.rule() == (
        "It also deals 2 to all beside the target, friend or enemy. "
        "When it hits, the target burns for 3 at the end of its next turn."
    )


@pytest.mark.parametrize(
    ("cell", "die", "left"),
    [
        ("damage +2 against heavy", 1, 6),
        ("damage +2 against scout or building", 1, 8),
        ("critical on a roll of 5 or more", 5, 3),
        ("critical on a roll of 5 or more", 4, 5),
        ("damage +1 if it has not moved", 1, 7),
        ("damage +1 at range 2 or more", 1, 8),
        ("deal 2 if alone", 1, 6),
    ],
)
def test_conditions_decide_an_attack(cell, die, left):
    assert armed(cell).attack("C1", "D1", die)["D1"].health == left


def test_armor_takes_from_attacks_and_a_weapons_effects_leave_melee_alone():
    scene = armed("damage +3 and stun").arm("D1", design("weapon", "armor 1")).attack("C1", "D1", 3, melee=True)
    assert scene["D1"].health == 7 and not scene["D1"].rooted


def test_a_bonus_for_a_kill_lasts_through_the_next_turn():
    scene = armed("when it kills: speed +2", "D1 Spy").attack("C1", "D1", 6)
    assert (scene.end(2)["C1"].speed, scene.end()["C1"].speed) == (5, 3)


def test_a_maneuver_lends_its_trigger_for_its_rounds():
    scene = Scene(red="C1 Heavy").play(maneuver("at the start of your turn: heal 1 for 2 rounds"), "C1")
    scene.change("C1", health=1)
    assert scene.end(8)["C1"].health == 3


def test_a_teammate_that_explodes_as_it_falls_can_draw_an_arena():
    scene = Scene("arena", red="D1 Sniper", blu="E1 Spy")
    bomber = design("teammate", "when it falls: deal 5 to everyone within 1").piece(BLU)
    scene.game = scene.game._replace(pieces=scene.game.pieces | {scene.at("E1"): bomber})
    assert scene.attack("D1", "E1", 6, melee=True).outcome == (None, "draw")


@pytest.mark.parametrize(
    ("cell", "to", "ours", "theirs"),
    [
        ("pull enemy within 4 by 5", "F1", "C1", "D1"),
        ("swap with enemy within 3", "F1", "F1", "C1"),
        ("send enemy within 3 to base", "F1", "C1", "J1"),
        ("return to base", "C1", "A1", "F1"),
        ("move 2 and push 1", "E1", "E1", "G1"),
    ],
)
def test_cards_move_pieces(cell, to, ours, theirs):
    scene = Scene(red="C1 Scout", blu="F1 Heavy").play(maneuver(cell), "C1", to)
    assert (scene[ours].role, scene[theirs].role) == (Role.SCOUT, Role.HEAVY)


def test_a_building_has_the_rest_of_its_card():
    card = maneuver("build sentry with 3 health firing 2 2; when it hits: slow 1")
    scene = Scene(red="C1 Engineer", blu="F1 Scout").play(card, "C1", "D1").attack("D1", "F1", 4)
    assert (scene["D1"].role, scene["F1"].health, scene["F1"].speed) == (Building.SENTRY_GUN, 3, 4)


@pytest.mark.parametrize("kind", ["teammate", "weapon", "maneuver"])
def test_a_lists_preview_gives_the_cards_text(kind):
    card = design(kind, "when it kills: heal 2")
    assert card.rule() in card.summary()


def test_a_teammate_endures_once():
    scene = Scene(red="C1 Spy", blu="D1 Heavy, C2 Pyro").play(maneuver("endure"), "C1").end()
    assert scene.attack("D1", "C1", 6, melee=True)["C1"].health == 1
    assert scene.attack("C2", "C1", 1, melee=True)["C1"] is None


def test_a_weapons_bonus_for_friends_comes_each_turn_to_those_who_are_near():
    scene = Scene(red="C1 Medic, C2 Heavy, C4 Spy").arm("C1", design("weapon", "give all friends within 1 speed +1"))
    assert [(scene.end(2)["C2"].speed, scene["C4"].speed) for _ in range(2)] == [(3, 4)] * 2


def test_a_players_card_waits_and_the_board_can_be_corrected_only_then():
    scene = Scene(red="C1 Spy", blu="F1 Heavy")
    hurt = Correct(Fix.HURT, scene.at("F1"), scene.at("F1"))
    with refused("Nothing is waiting"):
        scene.do(hurt)
    scene.play(maneuver("players: Arm wrestle. The loser takes 1."), "C1")
    assert scene.game.rulings == ("RED Spy: Arm wrestle. The loser takes 1.",) and scene.game.prompt() == Decide(RED)
    with refused("Do what the card says"):
        scene.end()
    scene.do(hurt).do(Correct(Fix.MOVE, scene.at("F1"), scene.at("H5"))).do(CarryOn()).end()
    assert scene["H5"].health == 8


@pytest.mark.parametrize(
    ("kind", "cell", "reason"),
    [
        ("maneuver", "stunn enemy within 2", "nearest wording is 'stun enemy within 2'"),
        ("maneuver", "heal 20", "from 1 to 9"),
        ("maneuver", "jump 3 and attack", "cannot both"),
        ("maneuver", "heal 2 for 3 rounds", "acts at once"),
        ("maneuver", "stun on a roll of 6", "no die"),
        ("maneuver", "build dispenser with 3 health", "say what the dispenser does"),
        ("maneuver", "healing", "makes a weapon heal"),
        ("maneuver", "", "blank"),
        ("weapon", "when it falls: heal 3", "too late"),
        ("weapon", "range +1 if it has not moved", "before anybody moves"),
        ("weapon", "splash 1 to enemies", "would help the enemy"),
        ("weapon", "jump 3", "only a maneuver"),
        ("teammate", "at the end of your turn: heal 1 against spy", "no target"),
    ],
)
def test_what_makes_no_sense_is_refused_with_the_reason(kind, cell, reason):
    with pytest.raises(ValidationError, match=reason):
        design(kind, cell)


def test_the_nearest_wording_is_one_that_this_card_takes():
    with pytest.raises(ValidationError) as refusal:
        design("weapon", "teleprt 3")
    nearest = re.search("nearest wording is '(.*)'. For", str(refusal.value))[1]
    assert design("weapon", nearest).script.cell == nearest


@pytest.mark.parametrize(
    ("cell", "lasts"), [("speed +1 this turn", "this turn"), ("boost 1", "round"), ("cloak for 3 rounds", "3 rounds")]
)
def test_a_maneuvers_badge_says_how_long_it_lasts(cell, lasts):
    assert design("maneuver", cell).face()["duration"] == lasts


def test_a_card_says_where_a_blast_is_measured_from():
    assert "each enemy within 1 of the bearer" in design("weapon", "deal 1 to all enemies within 1").rule()


@pytest.mark.parametrize(
    ("cell", "played"),
    [("heal 3", True), ("stun enemy within 2", True), ("boost 2", True), ("attack again", True), ("move again", False),
     ("draw 2", True), ("heal enemy within 2 by 3", False), ("take 2", False), ("players: Dance.", False)],
)  # fmt: skip
def test_the_novice_plays_a_new_card_only_where_it_helps(cell, played):
    scene = Scene("arena", red="D1 Soldier", blu="E1 Heavy")
    scene.change("D1", health=4, rooted=cell == "move again")
    scene.change("E1", health=6)
    scene.game = scene.game._replace(moved=1 << scene.at("D1"))
    novice, moves = Novice(KnownHand(RED, [Held(maneuver(cell), "a")]), None), []
    while not isinstance(move := novice.choose(scene.game), EndTurn):
        moves.append(move)
        if scene.do(move).game.pending:
            scene.roll(1)
    assert any(isinstance(move, Play) for move in moves) == played


def random_design(chance, kind, **columns):
    while True:
        with suppress(ValidationError):
            return design(kind, random_cell(GRAMMAR, chance), deck="Chance", **columns)


def random_list(chance):
    cards = [random_design(chance, "teammate", name=role, health=9, **{"class": role}) for role in Role]
    for number in range(8):
        cards.append(random_design(chance, "weapon", name=f"Weapon {number}"))
    for number in range(16):
        replaces = chance.choice(["move", "attack", "nothing"])
        cards.append(random_design(chance, "maneuver", name=f"Maneuver {number}", replaces=replaces))
    return [(card, 1) for card in cards]


def check_random_list(seed, mode, levels):
    copies = random_list(random.Random(seed))
    for card, _ in copies:
        assert CARD_SET.designs.validate_python(json.loads(card.model_dump_json())) == card
        assert set(re.findall(r"[2-9]", card.ability)) <= set(card.rule()), card.ability
    match = Results().play(Tf2Study(copies, mode, levels), seeded(seed))
    assert match.state.outcome and replays(match)
    for step in match.steps:
        game = step.state
        assert conserves_cards(match.setup, game)
        assert all(
            0 < p.health <= p.full_health and game.board.open_to[p.seat] >> at & 1 for at, p in game.pieces.items()
        )
    return match


@pytest.mark.parametrize("mode", VARIANTS)
@pytest.mark.parametrize("level", [Level.RANDOM, Level.NOVICE])
def test_lists_of_random_abilities_are_played_to_their_end(mode, level):
    for number in range(4 if VARIANTS[mode].short else 1):
        check_random_list(f"{mode} {level} {number}", mode, (level, Level.RANDOM))


def test_the_expert_plays_random_abilities():
    check_random_list("expert", "short-intelligence", (Level.EXPERT, Level.NOVICE))
