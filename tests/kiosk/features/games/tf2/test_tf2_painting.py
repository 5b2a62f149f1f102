from itertools import combinations

import pytest
from rich.color import Color, ColorSystem

from engine.games.tf2.board import BLU, RED
from engine.games.tf2.orders import piece_orders
from engine.games.tf2.roles import Building, Role
from engine.games.tf2.variants import VARIANTS
from kiosk.features.games.tf2.ui import faces, pictures, words
from kiosk.features.games.tf2.ui.painting import CELLS, MARGIN, Lights, paint
from kiosk.features.games.tf2.ui.signs import DEEP, FILL, PALE, Ground
from tests.support.legibility import contrast
from tests.support.tf2 import CARDS, Scene


def drawn(game, lights, size=(4, 2)):
    return "\n".join(strip.text for strip in paint(game, lights, size))


def fills(strip):
    return [segment.style.bgcolor.name for segment in strip for _ in segment.text]


def test_the_board_reads_without_colour():
    scene = Scene(red="C1 Scout Sawn-Off, C6 Spy", blu="E1 Heavy")
    scene.change("C6", carrying=True)
    square = scene.game.find(RED, Role.SCOUT)
    lights = Lights.of(piece_orders(scene.game, square), square)
    text = drawn(scene.game, lights)
    assert all(sign in text for sign in ("Sco", "▲♥5", "Hvy", "●♥9◄", "▲¶5", "¶▲", "∆", "○", "▒", "≈", "•"))
    scene.change("E1", carrying=True)
    assert "●¶9◄" in drawn(scene.game, lights)
    assert "sco" in drawn(scene.walk("C1", "D1").game, Lights())
    assert "■" in drawn(Scene("payload").game, Lights())
    assert "▲1" in drawn(Scene("control-point", red="C2 Spy").end(2).walk("C2", "C1").game, Lights())


@pytest.mark.parametrize("size", CELLS)
def test_ground_shows_between_neighbours_at_every_size(size):
    game = Scene(red="C1 Pyro Flamethrower, D1 Engineer Rivet Gun").game
    wide, high = size
    for strip in paint(game, Lights(), size)[1 : 1 + high]:
        from_middle_to_middle = fills(strip)[MARGIN + 2 * wide + wide // 2 : MARGIN + 3 * wide + wide // 2]
        assert set(from_middle_to_middle) & set(Ground.FLOOR.fills)


def test_the_letters_move_into_the_top_squares_when_they_have_no_line():
    lines = [strip.text for strip in paint(Scene(red="C1 Pyro").game, Lights(), (4, 2), headed=False)]
    assert len(lines) == 12 and "PyrC" in lines[0] and lines[0].endswith("J")


def test_no_two_grounds_or_sides_merge_in_256_colours():
    def rounded(colours):
        return {Color.parse(colour).downgrade(ColorSystem.EIGHT_BIT).get_truecolor() for colour in colours}

    kinds = {ground.name: rounded(ground.fills) for ground in Ground}
    kinds |= {(seat, fill): rounded([fill]) for seat in (RED, BLU) for fill in (FILL[seat], DEEP[seat])}
    for one, other in combinations(kinds, 2):
        nearest = min(max(abs(a - b) for a, b in zip(x, y, strict=True)) for x in kinds[one] for y in kinds[other])
        assert nearest >= 40, (one, other)


def test_a_side_s_dimmed_name_can_be_read_in_256_colours():
    assert all(contrast(PALE[seat], DEEP[seat]) >= 4.5 for seat in (RED, BLU))


def test_every_piece_has_a_picture_of_its_own():
    drawings = [pictures.of_piece(role) for role in (*Role, *Building)]
    assert len(set(drawings)) == len(drawings)
    game = Scene(red="C1 Pyro").game
    assert "▀" in drawn(game, Lights(), (8, 4)).splitlines()[1][MARGIN + 16 : MARGIN + 24]


@pytest.mark.parametrize("width", [25, 48])
def test_every_card_has_a_face_that_fills_its_width_and_loses_no_word(width):
    for card in CARDS.values():
        face = faces.card_face(card, RED, width)
        assert {line.cell_length for line in face} == {width} and not any("…" in line.plain for line in face)
        if card.kind == "maneuver":
            assert all(any(word in line.plain for line in face) for word in card.rule().split())


def test_only_a_teammate_that_is_on_fire_is_said_to_be_burning():
    [pyro] = Scene(red="C1 Pyro Flamethrower").game.pieces.values()
    assert "Burning" not in "".join(line.plain for line in faces.piece_face(pyro, 25))
    assert "Burning" in "".join(line.plain for line in faces.piece_face(pyro._replace(burning=1), 25))


def test_a_card_s_name_stays_text_however_long_or_wide():
    card = CARDS["Sawn-Off"].model_copy(update={"name": "[b]散弾銃" * 6})
    piece = Scene(red="C1 Scout").game.pieces.popitem()[1]._replace(weapon=card)
    hand = faces.hand_card(card, RED, 25, "Attach", playable=True, picked=False)
    for face in (faces.card_face(card, RED, 25), faces.piece_face(piece, 25), hand):
        assert {line.cell_length for line in face} == {25} and any("[b]散弾銃" in line.plain for line in face)


@pytest.mark.parametrize("size", CELLS)
def test_standing_on_your_own_intel_does_not_look_like_carrying_theirs(size):
    guarding, carrying = Scene(red="B2 Soldier"), Scene(red="G2 Soldier").walk("G2", "I2")
    assert "∩" in drawn(guarding.game, Lights(), size) and "∩" not in drawn(carrying.game, Lights(), size)
    left_half = (line[: MARGIN + 5 * size[0]] for line in drawn(guarding.game, Lights(), size).splitlines())
    assert "¶" not in "".join(left_half)


def test_the_score_of_short_intelligence_says_what_a_lead_rests_on():
    def score(scene):
        return words.scoreboard(scene.game, {}, 80)[0].plain

    scene = Scene(red="G2 Scout", blu="C2 Heavy", numbers=VARIANTS["short-intelligence"].numbers)
    assert "● has more Health" in score(scene)
    assert "Steps home ▲8 ●-" in score(scene.walk("G2", "I2"))
    assert "Steps home ▲8 ●8" in score(scene.end().walk("C2", "B2"))
