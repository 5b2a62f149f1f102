import pytest

from engine.games.game import Roll
from engine.games.tf2.abilities.old_columns import NamedEffect as Effect
from engine.games.tf2.board import BLU, RED
from engine.games.tf2.designs import Maneuver
from engine.games.tf2.moves import Land
from engine.games.tf2.roles import Building
from tests.support.tf2 import CARDS, Scene, refused

DEMOMAN, SOLDIER = "D4 Demoman Stick Grenade Launcher", "D4 Soldier Rocket Launcher"
MANEUVERS = [card for card in CARDS.values() if isinstance(card, Maneuver)]


def test_stick_grenade_jump_is_as_the_original_gives_it():
    card = CARDS["Stick Grenade Jump"]
    assert (card.duration, card.replaces, card.requires) == ("instant", "attack", "Demoman with Stick Grenade Launcher")
    scene = Scene(red=DEMOMAN, blu="F4 Heavy").play(card.name, "D4")
    assert scene.game.prompt() == Roll(RED, 1)
    with refused("reaches 3 at most"):
        scene.roll(3).do(Land(scene.at("H4")))
    assert scene.do(Land(scene.at("G4")))["G4"].health == 5
    with refused("already attacked"):
        scene.attack("G4", "F4")
    assert scene.walk("G4", "G5")["G5"]


def test_a_4_die_has_no_critical():
    assert Scene(red=DEMOMAN).play("Stick Grenade Jump", "D4").roll(6).game.pending.distance == 4


def test_a_stick_grenade_jump_may_land_where_it_began_and_can_kill():
    scene = Scene(red=DEMOMAN)
    scene.change("D4", health=2)
    assert not scene.play("Stick Grenade Jump", "D4").roll(1).do(Land(scene.at("D4"))).game.pieces


def test_rocket_jump_clears_obstacles_and_hurts_but_never_enters_the_enemy_base():
    assert Scene(red=SOLDIER, blu="F4 Heavy").play("Rocket Jump", "D4", "H4")["H4"].health == 6
    for start, goal in (("D4", "I4"), ("H4", "J4"), ("D4", "E5")):
        with refused("needs a free square"):
            Scene(red=f"{start} Soldier Long Rocket Launcher").play("Rocket Jump", start, goal)


def test_double_jump_goes_further_and_over_one_obstacle():
    assert Scene(red="B4 Scout").play("Double Jump", "B4", "I4")["I4"].health == 5
    with refused("one obstacle"):
        Scene(red="B4 Scout", blu="G4 Heavy").play("Double Jump", "B4", "I4")


def test_ubercharge_shields_the_medic_and_a_neighbour_for_a_round():
    scene = Scene(red="C1 Medic, C2 Heavy, C3 Spy", blu="D1 Heavy, D2 Pyro Flamethrower")
    with refused("a friend within 1"):
        scene.play("Ubercharge", "C1", "C3")
    scene.play("Ubercharge", "C1", "C2").end().attack("D1", "C1", 6, melee=True).attack("D2", "C2", 6)
    assert (scene["C1"].health, scene["C2"].health, scene["C2"].burning) == (6, 9, 0)
    assert scene.end(2).attack("D1", "C1", 2, melee=True)["C1"].health == 4


def test_cloak_allows_only_adjacent_attacks_until_the_round_ends():
    scene = Scene(red="C1 Spy", blu="G1 Sniper Long Rifle, C2 Scout").play("Cloak", "C1").end()
    with refused("cloaked"):
        scene.attack("G1", "C1")
    assert scene.attack("C2", "C1", melee=True).end(2).attack("G1", "C1")["C1"].health == 3


def test_cloak_ends_when_the_spy_attacks():
    assert not Scene(red="C1 Spy", blu="C2 Heavy").play("Cloak", "C1").attack("C1", "C2", melee=True)["C1"].cloaked


def teleports():
    scene = Scene(red="C6 Engineer, B5 Heavy").play("Teleport: Entry", "C6", "B6").walk("C6", "F6").end(2)
    return scene.walk("F6", "H6")


def test_teleport_entry_alone_leads_nowhere():
    scene = teleports()
    assert scene["B6"].role is Building.TELEPORT_ENTRY
    with refused("no way there"):
        scene.walk("B5", "H4")
    with refused("building cannot move"):
        scene.walk("B6", "C6")


def test_teleport_exit_takes_a_teammate_from_beside_the_entry_as_its_move():
    scene = teleports().play("Teleport: Exit", "H6", "H5").walk("B5", "H4")
    with refused("already moved"):
        scene.walk("H4", "H3")


def test_the_intel_does_not_fit_through_a_teleport():
    scene = teleports().play("Teleport: Exit", "H6", "H5")
    scene.change("B5", carrying=True)
    with refused("no way there"):
        scene.walk("B5", "H4")


def test_sentry_gun_attacks_once_a_turn_until_it_is_destroyed():
    scene = Scene(red="C1 Engineer", blu="E1 Heavy").play("Sentry Gun", "C1", "D1").attack("D1", "E1", 5)
    with refused("already attacked"):
        scene.attack("D1", "E1")
    assert scene.end(2).attack("D1", "E1", 2)["E1"].health == 4
    assert (scene.end().attack("E1", "D1", 5, melee=True)["D1"], scene.side(RED).lost) == (None, 1)


def test_a_second_building_of_a_kind_replaces_the_first():
    scene = Scene(red="C1 Engineer").play("Sentry Gun", "C1", "D1").end(2).play("Sentry Gun", "C1", "C2")
    assert (scene["D1"], scene["C2"].role, scene.side(RED).lost) == (None, Building.SENTRY_GUN, 1)


@pytest.mark.parametrize(("mode", "square"), [("intelligence", "B2"), ("payload", "B2"), ("payload", "A1")])
def test_nothing_is_built_on_the_intel_the_track_or_a_base(mode, square):
    with refused("off the bases"):
        Scene(mode, red="B1 Engineer").play("Sentry Gun", "B1", square)


def test_a_building_holds_no_point_and_is_no_survivor():
    scene = Scene("control-point", red="C1 Engineer").play("Sentry Gun", "C1", "C2").end()
    assert scene.game.holders[0] is None
    scene = Scene("arena", red="D1 Engineer", blu="E1 Heavy").play("Sentry Gun", "D1", "D2").end()
    assert scene.attack("E1", "D1", 6, melee=True).outcome == (BLU, "last_standing")


def test_compression_blast_pushes_a_neighbour_back_until_something_is_in_the_way():
    assert Scene(red="C1 Pyro", blu="D1 Heavy").play("Compression Blast", "C1", "D1")["F1"].health == 9
    assert Scene(red="B4 Pyro", blu="C4 Heavy").play("Compression Blast", "B4", "C4")["D4"]
    with refused("that it can affect"):
        Scene(red="C2 Pyro", blu="C1 Heavy").play("Compression Blast", "C2", "C1")


def test_rocket_on_the_feet_hurts_those_beside_the_target_and_shifts_it():
    scene = Scene(red="C1 Soldier Rocket Launcher", blu="E1 Heavy, E2 Spy")
    scene.play("Rocket on the Feet", "C1", "E1").roll(5)
    assert (scene["E1"], scene["F1"].health, scene["E2"].health) == (None, 4, 3)


@pytest.mark.parametrize("card", MANEUVERS, ids=lambda card: card.name)
def test_each_maneuver_requires_its_class_and_weapon_and_replaces_what_it_says(card):
    def scene(who):
        return Scene(red=f"D2 {who}, D1 Sniper", blu="E2 Heavy")

    aims = {Effect.UBERCHARGE: "D1", Effect.COMPRESSION_BLAST: "E2", Effect.ROCKET_ON_THE_FEET: "E2"}
    to = (aims | {Effect.CLOAK: "D2", Effect.STICK_GRENADE_JUMP: "D2"}).get(card.effect, "D3")
    for unfit in ["Heavy", *[card.users] * bool(card.needs)]:
        with refused(f"requires: {card.requires}"):
            scene(unfit).play(card.name, "D2", to)
    fit = f"{card.users} {card.needs}".strip()
    game = scene(fit).play(card.name, "D2", to).game
    square = game.find(RED, *card.roles)
    assert (game.has_moved(square), game.has_attacked(square)) == (card.replaces == "move", card.replaces == "attack")
    assert (game.sides[RED].hand, game.sides[RED].lost) == (3, card.duration != "permanent")
    spent = scene(fit).attack("D2", "E2", melee=True).walk("D2", "C2")
    if card.replaces != "nothing":
        with refused(f"replaces the {card.replaces}"):
            spent.play(card.name, "C2", to)
