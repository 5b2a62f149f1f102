import pytest

from engine.games.bots import Results, seeded
from engine.games.game import Rolled
from engine.games.tf2.board import BLU, RED
from engine.games.tf2.hands import DealtDeck
from engine.games.tf2.map_text import built_in_maps, parse_map, write_map
from engine.games.tf2.study import Tf2Study
from engine.games.tf2.variants import VARIANTS
from harness.tf2 import conserves_cards
from tests.support.tf2 import STARTER, THREE_A_SIDE, Scene, setup

TEAMS = (THREE_A_SIDE, THREE_A_SIDE)
ORE_LINE = next(write_map(board) for board in built_in_maps() if board.name == "Ore Line")


def short(mode, **terms):
    return Scene(mode, numbers=VARIANTS[f"short-{mode}"].numbers, teams=TEAMS, **terms)


@pytest.mark.parametrize("name", [name for name in VARIANTS if name.startswith("short-")])
def test_a_short_form_takes_under_ninety_orders_and_either_side_can_win(name):
    study, results = Tf2Study(STARTER, name), Results()
    for number in range(40):
        match = results.play(study, seeded("short", number))
        assert sum(not isinstance(move, Rolled) for move in match.moves) < 90
    assert min(results.wins[RED], results.wins[BLU]) >= 10


def test_one_capture_wins():
    scene = short("intelligence", red="G2 Scout").walk("G2", "I2").end(2).walk("I2", "D2").end(2)
    assert not scene.outcome and scene.walk("D2", "A2").outcome == (RED, "intelligence")


def test_after_the_last_turn_the_intel_nearer_home_wins_though_it_was_dropped():
    scene = short("intelligence", red="G2 Scout", blu="C2 Heavy, D1 Pyro").walk("G2", "I2").end()
    scene.walk("C2", "B2").end().walk("I2", "D2").end().attack("D1", "D2", die=6, melee=True).walk("B2", "C2").end(6)
    assert not scene.outcome and scene.end().outcome == (RED, "ahead")


def test_an_intel_that_was_never_moved_is_no_lead_though_one_side_has_the_shorter_run():
    canal_street = next(write_map(board) for board in built_in_maps() if board.name == "Canal Street")
    assert short("intelligence", map=canal_street).end(10).outcome == (None, "stalemate")


def test_after_the_last_turn_more_points_win_and_then_more_health():
    five = "mode: control-point\n" + "R.1.2.3.4.5.B\n" + "R...........B\n" * 5
    assert short("control-point", map=five, red="E1 Scout", blu="L1 Heavy").end(12).outcome == (RED, "ahead")
    assert short("control-point", map=five, red="E1 Scout", blu="I1 Heavy").end(12).outcome == (BLU, "ahead")


def test_short_control_point_starts_with_a_point_each_and_is_won_with_all_but_one():
    scene = short("control-point", red="E2 Scout", blu="I1 Heavy")
    assert scene.game.holders == (RED, None, BLU) and scene.end().outcome == (RED, "control_points")


def test_most_games_of_short_control_point_are_won_before_the_turn_limit():
    study, results = Tf2Study(STARTER, "short-control-point"), Results()
    for number in range(60):
        results.play(study, seeded("limit", number))
    assert results.endings["control_points"] > 30


def test_red_can_be_the_attacker_in_payload():
    ore_line = write_map(parse_map(ORE_LINE).attacked_by(RED))
    assert [piece.seat for piece in short("payload", map=ore_line).game.pieces.values()] == [BLU] * 3
    assert short("payload", map=ore_line).end(6).outcome == (BLU, "defended")
    scene = short("payload", map=ore_line, red="L4 Scout")
    assert scene.game.turn.seat is BLU
    scene.end(3).walk("L4", "I4").end(2).walk("I4", "G3")
    assert scene.end().outcome == (RED, "payload")


def test_a_full_game_is_never_won_by_being_ahead():
    assert Scene("control-point", red="C2 Scout").end(48).outcome == (None, "stalemate")


def test_three_pushes_bring_the_cart_to_the_checkpoint():
    scene = short("payload", map=ORE_LINE, red="", blu="L4 Scout").end(2)
    assert scene.game.cart == 3
    scene.end().walk("L4", "I4").end().end().walk("I4", "G3")
    assert not scene.outcome and scene.end().outcome == (BLU, "payload") and scene.game.cart == 9


def test_a_track_shorter_than_the_checkpoint_ends_at_the_base():
    scene = short("payload", red="", blu="E2 Scout")
    assert not scene.game.has_checkpoint and scene.end(2).outcome == (BLU, "payload")


def test_red_wins_as_soon_as_the_cart_can_no_longer_arrive():
    scene = short("payload", map=ORE_LINE).end(5)
    assert not scene.outcome and scene.end().outcome == (RED, "defended")


def test_the_defenders_start_on_the_board_and_one_that_the_base_has_no_room_for_waits_in_hand():
    assert [piece.seat for piece in short("payload").game.pieces.values()] == [RED] * 3
    cramped = "mode: payload\nR........B\nR==C.....B\n" + ".........B\n" * 4
    terms = setup(map=cramped, numbers=VARIANTS["short-payload"].numbers, teams=TEAMS)
    game = short("payload", map=cramped).game
    assert [card.role for card in DealtDeck(RED, terms.deck(RED), seeded(0)).teammates(game)] == [THREE_A_SIDE[2]]
    assert conserves_cards(terms, game)
