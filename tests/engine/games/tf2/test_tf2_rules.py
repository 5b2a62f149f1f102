import copy
from dataclasses import replace

import pytest

from engine.games.game import Decide, Roll, Rolled
from engine.games.tf2.board import BLU, RED
from engine.games.tf2.moves import Attach, Attack, Spawn
from engine.games.tf2.roles import Role
from tests.support.tf2 import CARDS, DECKS, THREE_A_SIDE, Scene, refused


def spawn(scene, name, label):
    return scene.do(Spawn(CARDS[name], scene.at(label)))


def attach(scene, name, label, code=None):
    return scene.do(Attach(CARDS[name], code or name, scene.at(label)))


def short_decks(red, blu):
    return replace(DECKS[0], loadout=DECKS[0].loadout[:red]), replace(DECKS[1], loadout=DECKS[1].loadout[:blu])


# Decks and turns


def test_each_starts_with_three_loadout_cards_and_a_teammate_and_draws_one_of_each_a_turn():
    scene = Scene()
    assert scene.game.prompt() == Decide(RED)
    assert [(side.hand, len(side.waiting)) for side in scene.game.sides.values()] == [(4, 2), (3, 1)]
    assert scene.end().game.prompt() == Decide(BLU)
    assert (scene.side(BLU).hand, len(scene.side(BLU).waiting), len(scene.side(BLU).queue)) == (4, 2, 7)


def test_a_loadout_deck_holds_forty_cards_at_most():
    Scene(decks=(replace(DECKS[0], loadout=DECKS[0].loadout[:1] * 40), DECKS[1]))
    with refused("the most is 40"):
        Scene(decks=(replace(DECKS[0], loadout=DECKS[0].loadout[:1] * 41), DECKS[1]))


def test_a_teammate_deck_has_one_of_each_class():
    with refused("BLU cannot play.*lacks these teammates: Scout"):
        Scene(decks=(DECKS[0], replace(DECKS[1], teammates=DECKS[1].teammates[1:])))


def test_one_teammate_spawns_a_turn_and_in_its_own_base():
    scene = Scene()
    with refused("spawns in RED's base"):
        spawn(scene, "Heavy", "B1")
    spawn(scene, "Heavy", "A1")
    assert (scene["A1"].health, scene["A1"].speed, scene["A1"].melee) == (9, 2, 5)
    with refused("Only one teammate"):
        spawn(scene, "Spy", "A2")
    with refused("already on the board"):
        spawn(scene.end(2), "Heavy", "A2")


def test_one_weapon_is_attached_a_turn_to_a_class_that_accepts_it():
    scene = Scene(red="C1 Scout, C2 Spy")
    with refused("is for your Scout"):
        attach(scene, "Sawn-Off", "C2")
    with refused("needs your Sniper"):
        attach(scene, "Long Rifle", "C2")
    assert attach(scene, "Pump Shotgun", "C1")["C1"].caps == (4, 3, 2)
    with refused("Only one weapon"):
        attach(scene, "Letter Opener", "C2")


def test_a_replaced_weapon_is_lost():
    scene = attach(Scene(red="C1 Scout Sawn-Off"), "Pump Shotgun", "C1")
    assert (scene["C1"].weapon.name, scene.side(RED).lost) == ("Pump Shotgun", 1)


def test_the_mission_phase_ends_the_setup_phase():
    scene = Scene(red="C1 Scout").walk("C1", "D1")
    with refused("Setup phase ended"):
        attach(scene, "Sawn-Off", "D1")
    with refused("Setup phase ended"):
        spawn(scene, "Spy", "A1")


def test_a_card_is_played_once_and_only_from_a_hand():
    scene = attach(Scene(red="C1 Scout", decks=short_decks(2, 9)), "Sawn-Off", "C1").end(2)
    with refused("already played"):
        attach(scene, "Sawn-Off", "C1")
    with refused("no loadout card in hand"):
        attach(attach(scene, "Sawn-Off", "C1", "second").end(2), "Sawn-Off", "C1", "third")


def test_a_killed_teammate_respawns_from_the_bottom_of_its_deck_without_its_weapon():
    scene = Scene(red="C1 Heavy", blu="D1 Spy Letter Opener").attack("C1", "D1", 5, melee=True)
    assert (scene["D1"], scene.side(BLU).queue[-1], scene.side(BLU).lost) == (None, Role.SPY, 1)
    scene.end(2 * len(scene.side(BLU).queue) - 3)
    with refused("still in BLU's teammate deck"):
        spawn(scene, "Spy", "J1")
    assert spawn(scene.end(2), "Spy", "J1")["J1"][2:] == Scene(red="J1 Spy")["J1"][2:]


def test_stalemate_comes_when_both_decks_are_empty_after_blus_turn():
    scene = Scene(decks=short_decks(6, 4)).end(5)
    assert (scene.outcome, scene.side(RED).deck, scene.side(BLU).deck) == (None, 0, 0)
    assert scene.end().outcome == (None, "stalemate")
    with refused("over"):
        scene.end()


# Moving


def test_a_teammate_moves_up_to_its_speed_in_orthogonal_steps():
    with refused("no way there in 3 steps"):
        Scene(red="C1 Soldier").walk("C1", "E3")
    assert Scene(red="C1 Soldier").walk("C1", "E2")["E2"].role is Role.SOLDIER


@pytest.mark.parametrize(("start", "goal"), [("D4", "F4"), ("D5", "F5"), ("D1", "F1")])
def test_walls_water_and_enemies_block_movement(start, goal):
    with refused("no way there"):
        Scene(red=f"{start} Heavy", blu="E1 Spy").walk(start, goal)


def test_a_friend_can_be_passed_but_not_stood_on():
    assert Scene(red="D1 Heavy, E1 Spy").walk("D1", "F1")["F1"]
    with refused("RED Spy is on E1"):
        Scene(red="D1 Heavy, E1 Spy").walk("D1", "E1")


def test_no_step_wraps_round_the_edge():
    with refused("no way there"):
        Scene("arena", red="J5 Heavy", blu="F1 Spy").walk("J5", "A6")


@pytest.mark.parametrize("move_first", [True, False])
def test_a_teammate_moves_once_and_attacks_once_in_either_order(move_first):
    scene = Scene(red="C1 Scout Pocket Pistol", blu="E1 Heavy")
    scene.walk("C1", "C2").attack("C2", "E1") if move_first else scene.attack("C1", "E1").walk("C1", "C2")
    with refused("already moved"):
        scene.walk("C2", "C3")
    with refused("already attacked"):
        scene.attack("C2", "E1")
    assert scene.end(2).attack("C2", "E1")["E1"].health == 7


def test_only_the_side_whose_turn_it_is_acts():
    with refused("It is RED's turn"):
        Scene(red="C1 Scout", blu="E1 Heavy").walk("E1", "E2")


# Attacking


@pytest.mark.parametrize(("target", "die", "damage"), [("D1", 5, 5), ("D2", 5, 4), ("D2", 2, 2), ("E2", 5, 2)])
def test_damage_is_the_die_capped_by_range(target, die, damage):
    assert Scene(red="C1 Scout Sawn-Off", blu=f"{target} Heavy").attack("C1", target, die)[target].health == 9 - damage


def test_a_six_is_critical_and_always_deals_six():
    assert Scene(red="C1 Scout Sawn-Off", blu="F1 Heavy").attack("C1", "F1", 6)["F1"].health == 3


def test_nothing_hits_beyond_the_weapons_range():
    with refused("range 4, and this attack reaches 3"):
        Scene(red="C1 Scout Sawn-Off", blu="G1 Heavy").attack("C1", "G1", 6)


def test_melee_needs_adjacency_and_is_capped_at_melee_damage():
    scene = Scene(red="C1 Scout", blu="D1 Heavy, D2 Spy")
    with refused("range 2"):
        scene.attack("C1", "D2", melee=True)
    with refused("no weapon"):
        scene.attack("C1", "D1")
    assert scene.attack("C1", "D1", 5, melee=True)["D1"].health == 7


def test_walls_block_sight_and_water_does_not():
    scene = Scene(red="D4 Sniper Long Rifle, D5 Scout Sawn-Off", blu="F4 Spy, F5 Heavy")
    with refused("A wall hides"):
        scene.attack("D4", "F4")
    assert scene.attack("D5", "F5", 3)["F5"].health == 6


def test_a_friend_cannot_be_attacked():
    with refused("on your side"):
        Scene(red="C1 Heavy, C2 Spy").attack("C1", "C2", melee=True)


def test_a_base_cannot_be_entered_or_attacked_into_or_out_of():
    scene = Scene(red="I1 Scout Sawn-Off, A3 Sniper Long Rifle", blu="J1 Spy, D3 Heavy")
    with refused("cannot enter BLU's base"):
        scene.walk("I1", "J2")
    for by, to in (("I1", "J1"), ("A3", "D3")):
        with refused("into or out of"):
            scene.attack(by, to)


def test_an_attack_waits_for_one_fair_die():
    scene = Scene(red="C1 Heavy", blu="D1 Spy")
    with refused("Nothing is waiting"):
        scene.roll(3)
    assert scene.do(Attack(scene.at("C1"), scene.at("D1"), melee=True)).game.prompt() == Roll(RED, 1)
    with refused("Roll the die first"):
        scene.end()
    with refused("from 1 to 6"):
        scene.do(Rolled((7,)))


def test_no_move_changes_the_position_that_it_was_made_in():
    scene = Scene(red="C1 Soldier Rocket Launcher", blu="E1 Spy")
    before, picture = scene.game, copy.deepcopy(scene.game[2:])
    with refused("needs a free square"):
        scene.play("Rocket Jump", "C1", "I6")
    scene.attack("C1", "E1", 6).walk("C1", "D2").end()
    assert before[2:] == picture


# Weapon features


def test_healing_restores_a_teammate_up_to_its_health_and_puts_out_fire():
    scene = Scene(red="C1 Medic Mending Beam, D1 Heavy", blu="C2 Spy")
    with refused("not hurt"):
        scene.attack("C1", "D1")
    with refused("only heals"):
        scene.attack("C1", "C2")
    scene.change("D1", health=2, burning=2, fire=1)
    assert (scene.attack("C1", "D1", 5)["D1"].health, scene["D1"].burning) == (6, 0)
    assert scene.end(2).attack("C1", "D1", 6)["D1"].health == 9


def test_splash_hurts_all_beside_the_target_but_not_in_a_base():
    scene = Scene(red="G2 Soldier Rocket Launcher, I1 Heavy", blu="I2 Heavy, I3 Spy, J2 Scout, H3 Medic")
    scene.attack("G2", "I2", 3)
    assert [scene[label].health for label in ("I2", "I1", "I3", "J2", "H3")] == [6, 8, 4, 5, 6]


def test_burning_hurts_at_the_end_of_its_victims_next_two_turns():
    scene = Scene(red="C1 Pyro Flamethrower", blu="D1 Heavy").attack("C1", "D1", 1)
    assert [scene.end()["D1"].health for _ in range(6)] == [8, 7, 7, 6, 6, 6]


def test_a_backstab_is_critical_with_a_friend_beside_the_target_or_from_a_cloak():
    spy = "C1 Spy Letter Opener"
    assert Scene(red=spy, blu="D1 Heavy").attack("C1", "D1", 1)["D1"].health == 8
    assert Scene(red=f"{spy}, D2 Scout", blu="D1 Heavy").attack("C1", "D1", 1)["D1"].health == 3
    assert Scene(red=spy, blu="D1 Heavy").play("Cloak", "C1").attack("C1", "D1", 1)["D1"].health == 3


# Modes


def test_intelligence_is_won_by_three_captures():
    scene = Scene(red="E2 Scout")
    for captures in (1, 2, 3):
        assert scene.walk("E2", "I2")["I2"].carrying and scene.outcome is None
        scene.end(2).walk("I2", "E2").end(2).walk("E2", "A2")
        assert (scene.side(RED).captures, scene.side(BLU).intel, scene["A2"].carrying) == (captures, scene.at("I2"), 0)
        if captures < 3:
            scene.end(2).walk("A2", "E2").end(2)
    assert scene.outcome == (RED, "intelligence")


def test_intel_drops_where_its_carrier_dies_and_only_the_enemy_lifts_it():
    scene = Scene(red="H2 Scout, G6 Spy", blu="G3 Heavy").walk("H2", "I2").end(2).walk("I2", "G2").end()
    scene.attack("G3", "G2", 5, melee=True).walk("G3", "G2")
    assert (scene.side(BLU).intel, scene["G2"].carrying) == (scene.at("G2"), False)
    assert scene.end(2).walk("G2", "F2").end().walk("G6", "G2")["G2"].carrying


def test_a_teammate_waiting_where_the_intel_returns_takes_it():
    scene = Scene(red="B1 Scout, I2 Spy")
    scene.change("B1", carrying=True)
    assert scene.walk("B1", "A1")["I2"].carrying


def test_control_points_are_taken_in_order_at_the_end_of_a_turn_and_all_of_them_win():
    scene = Scene("control-point", red="C2 Scout, E2 Spy, H2 Medic")
    assert scene.game.holders == (None, None, None)
    assert scene.end().game.holders == (RED, None, None)
    assert scene.end(2).game.holders == (RED, RED, None)
    assert scene.end(2).outcome == (RED, "control_points")


def test_a_point_is_taken_only_by_holding_it_alone_and_can_be_retaken():
    scene = Scene("control-point", red="C2 Scout, E2 Spy", blu="H2 Scout, F2 Spy").end(4)
    assert scene.game.holders == (RED, None, BLU)
    assert scene.walk("E2", "E1").end(2).game.holders == (RED, BLU, BLU)
    assert scene.walk("E1", "E2").end().walk("F2", "F1").end(2).game.holders == (RED, RED, BLU)


def test_the_payload_moves_a_square_after_each_attackers_turn_and_wins_in_the_base():
    scene = Scene("payload", red="A2 Heavy", blu="C2 Scout")
    assert [scene.end().game.cart for _ in range(4)] == [0, 1, 1, 2]
    assert scene.end(2).outcome == (BLU, "payload")


@pytest.mark.parametrize(("red", "blu"), [("D1 Spy", "E2 Scout"), ("", "E1 Scout")])
def test_the_cart_stands_with_a_defender_beside_it_or_no_attacker(red, blu):
    assert Scene("payload", red=red, blu=blu).end(2).game.cart == 0


def test_in_payload_the_defender_wins_when_the_decks_end():
    assert Scene("payload", decks=short_decks(4, 4)).end(2).outcome == (RED, "defended")


def test_in_arena_all_start_on_the_board_or_three_a_side():
    assert len(Scene("arena").game.pieces) == 18
    pieces = Scene("arena", squad=THREE_A_SIDE).game.pieces.values()
    assert sorted((p.seat, p.role) for p in pieces) == sorted((s, r) for s in (RED, BLU) for r in THREE_A_SIDE)


def test_in_arena_bases_give_no_cover_nobody_respawns_and_the_last_standing_wins():
    scene = Scene("arena", red="H1 Heavy", blu="I1 Spy, J1 Scout").attack("H1", "I1", 5, melee=True).walk("H1", "I1")
    with refused("Nobody spawns in Arena"):
        spawn(scene.end(), "Spy", "J2")
    assert scene.end().attack("I1", "J1", 5, melee=True).outcome == (RED, "last_standing")


def test_in_arena_both_falling_together_is_a_draw():
    scene = Scene("arena", red="D1 Soldier Rocket Launcher", blu="E1 Spy")
    scene.change("D1", health=1)
    assert scene.attack("D1", "E1", 6).outcome == (None, "draw")
