"""How a match is told: its words, the frames of a move, the hints, an enemy's reach, and the turning points."""

from contextlib import suppress

import pytest

from engine.games.bots import roll, seeded
from engine.games.game import Holder, IllegalMove, Roll, Rolled
from engine.games.match import Match, Step
from engine.games.tf2 import reach
from engine.games.tf2.board import BLU, RED, squares_of
from engine.games.tf2.events import Fell
from engine.games.tf2.hands import DealtDeck
from engine.games.tf2.map_text import built_in_maps, write_map
from engine.games.tf2.moves import Attack, EndTurn, Walk
from engine.games.tf2.reach import danger
from engine.games.tf2.rules import RULES
from kiosk.features.games.tf2.hints import suggestion
from kiosk.features.games.tf2.ui import faces, frames, story
from kiosk.features.games.tf2.ui.log import log_lines
from kiosk.features.games.tf2.ui.painting import paint
from kiosk.features.games.tf2.ui.turning_points import summarise
from tests.support.tf2 import CARDS, THREE_A_SIDE, Scene, setup


def step_of(scene, move):
    scene.do(move)
    return Step(move, scene.game, scene.events)


def rolled(red, blu, die, **changes):
    scene = Scene(red=red, blu=blu)
    scene.change("D2", **changes)
    before = scene.do(Attack(scene.at("C2"), scene.at("D2"))).game
    return before, step_of(scene, Rolled((die,)))


@pytest.mark.parametrize(
    ("red", "blu", "die", "changes", "said"),
    [
        ("C2 Scout Sawn-Off", "D2 Heavy", 6, {}, "RED Scout hits BLU Heavy for 6: critical! 3 Health left."),
        ("C2 Scout Pocket Pistol", "D2 Heavy", 5, {}, "RED Scout hits BLU Heavy for 3. 6 Health left."),
        ("C2 Spy Letter Opener, E2 Pyro", "D2 Heavy", 1, {}, "RED Spy hits BLU Heavy for 6: backstab! 3 Health left."),
        ("C2 Medic Mending Beam, D2 Heavy", "", 6, {"health": 7}, "RED Medic heals RED Heavy for 2."),
        (
            "C2 Scout Sawn-Off",
            "D2 Heavy",
            6,
            {"charged": True},
            "RED Scout hits BLU Heavy, but does no damage.",
        ),
    ],
)
def test_an_attack_is_told_by_what_it_did(red, blu, die, changes, said):
    assert " ".join(story.sentences(rolled(red, blu, die, **changes)[1], setup(), {})) == said


def test_only_a_player_with_printed_cards_is_asked_for_a_hand_and_at_their_own_first_turn():
    terms = setup("intelligence", holders=(Holder.KIOSK, Holder.PRINTED), teams=(THREE_A_SIDE, THREE_A_SIDE))
    match = Match(RULES, terms)
    assert story.opening(terms, match.state) == "The kiosk starts."
    for _ in range(3):
        match.play(EndTurn())
    assert [" ".join(story.sentences(step, terms, {})) for step in match.steps] == [
        "BLU's turn. Shuffle, and draw until you hold 4 loadout cards and 2 teammates. "
        "Put aside any card that is not for your team.",
        "RED's turn.",
        "BLU's turn. Draw a teammate and a loadout card.",
    ]


def test_an_attack_builds_to_its_result_and_gives_nothing_away():
    before, step = rolled("C2 Scout Sawn-Off", "D2 Spy", 6)
    *tumbling, settled = frames.lead_up(before, step, by_kiosk=True, own_die=False)
    assert len({frame.throw.face for frame in tumbling}) > 3 and settled.throw.face == 6
    assert all(frame.position is before and not frame.throw.verdict for frame in (*tumbling, settled))
    result = frames.outcome(before, step, [])
    shown = " ".join(line.plain for line in faces.throw_face(result.throw, 25))
    assert all(words in shown for words in ("Rolls 6", "CRITICAL!", "Hits for 6", "falls"))
    assert list(result.lights.blows.values()) == ["-6"]


def test_the_kiosk_s_piece_walks_round_walls_and_enemies_a_square_at_a_time():
    scene = Scene(red="D4 Scout", blu="E2 Heavy")
    before, step = scene.game, step_of(scene, Walk(scene.at("D4"), scene.at("F4")))
    shown = frames.lead_up(before, step, by_kiosk=True, own_die=False)
    assert [before.board.label(frame.lights.picked) for frame in shown] == ["D4", "D3", "E3", "F3"]
    assert not list(frames.lead_up(before, step, by_kiosk=False, own_die=False))


@pytest.mark.parametrize("blu", ["G4 Sniper Long Rifle", "G4 Scout", "G4 Medic Mending Beam", "H2 Heavy Rotary Cannon"])
def test_an_enemy_s_reach_is_every_square_that_the_rules_let_it_hit(blu):
    scene = Scene(red="", blu=blu)
    game, [(square, enemy)] = scene.game, scene.game.pieces.items()
    hit = set()
    for stand in (square, *squares_of(reach.destinations(game, square))):
        for to in set(squares_of(game.board.ground)) - {stand, square}:
            there = game._replace(pieces={stand: enemy, to: CARDS["Heavy"].piece(RED)})
            for melee in (False, True):
                with suppress(IllegalMove):
                    hit.add(reach.aim(there, stand, to, melee=melee).to)
    assert hit and danger(game, square) == hit


def played_by_hints(terms):
    match, chance = Match(RULES, terms), seeded(1)
    decks = {seat: DealtDeck(seat, terms.deck(seat), seeded(2, seat)) for seat in (RED, BLU)}
    while not (game := match.state).outcome:
        if isinstance(game.prompt(), Roll):
            match.play(roll(game.prompt(), chance))
        else:
            match.play(suggestion(game, decks[game.turn.seat].hand(game), None).move)
    return match


def test_a_hint_is_for_the_teammate_that_was_picked():
    scene = Scene("arena", red="C2 Scout, C6 Heavy", blu="J1 Spy")
    for label in ("C2", "C6"):
        assert suggestion(scene.game, [], scene.at(label)).move.by == scene.at(label)


@pytest.mark.parametrize("board", built_in_maps(), ids=lambda board: board.name)
def test_a_whole_match_can_be_shown_and_summed_up(board):
    match = played_by_hints(setup(map=write_map(board)))
    for number, step in enumerate(match.steps):
        before, said = match.before(number), story.sentences(step, match.setup, {})
        assert said or step.move.kind == "land"
        last = frames.outcome(before, step, said)
        assert all(frame.said for frame in frames.lead_up(before, step, by_kiosk=True, own_die=False))
        if last.throw:
            assert {line.cell_length for line in faces.throw_face(last.throw, 48)} == {48}
            assert len({strip.cell_length for strip in paint(last.position, last.lights, (4, 2))}) == 1
    cut = [line.plain for line in log_lines(match.steps, 25) if line.cell_length > 25]
    assert all(any(name in line for name in CARDS if CARDS[name].kind != "teammate") for line in cut)

    summary = summarise(match.steps, match.state)
    turns = [int(point.when.split()[1]) for point in summary.turning_points]
    assert summary.why and len(turns) == 5 and turns == sorted(turns)
    if winner := match.state.outcome.winner:
        assert match.state.outcome.reason == "defended" or summary.turning_points[-1].seat is winner
    fallen = [e.piece.seat for step in match.steps for e in step.events if isinstance(e, Fell) and e.piece.is_teammate]
    [felled] = [figure for figure in summary.figures if figure.name == "Enemies felled"]
    assert (felled.first, felled.second) == (fallen.count(BLU), fallen.count(RED))
