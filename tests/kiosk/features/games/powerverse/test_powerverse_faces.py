from itertools import combinations

import pytest

from engine.games.powerverse.traits import Attribute, CardClass
from kiosk.features.games.decks import designs_in_play
from kiosk.features.games.powerverse.referee import KIOSK, PERSON, PowerVerseReferee
from kiosk.features.games.powerverse.ui.card_face import GREEN, WHITE, Face, Highlight
from kiosk.features.games.powerverse.ui.pictures import CLASS_FILL, EMBLEM_LINES, EMBLEM_WIDTH, EMBLEMS
from kiosk.features.games.powerverse.ui.scenes import scenes
from kiosk.features.games.powerverse.ui.words import Words
from tests.support.legibility import contrast, distance
from tests.support.powerverse import card
from tests.support.tables import play_on, solo_game

ARENA_SIZES = [(22, 9), (44, 15)]  # at 80 x 24, and at 160 x 45


def test_the_classes_stay_apart_and_legible_in_256_colours():
    assert all(distance(CLASS_FILL[one], CLASS_FILL[other]) >= 20 for one, other in combinations(CardClass, 2))
    assert all(contrast(WHITE, fill) >= 4.5 for fill in CLASS_FILL.values())


def test_every_class_and_attribute_has_a_shape_of_its_own():
    shapes = {tuple(tuple(dot != "." for dot in row) for row in EMBLEMS[t].split()) for t in (*CardClass, *Attribute)}
    assert len(shapes) == len(CardClass) + len(Attribute)
    assert all([len(row) for row in shape] == [EMBLEM_WIDTH] * 2 * EMBLEM_LINES for shape in shapes)


@pytest.mark.parametrize("size", [*ARENA_SIZES, (22, 8), (22, 7), (22, 6)])  # long instructions take lines from it
def test_every_starter_card_shows_its_name_traits_and_rules_uncut(size):
    for design, _ in designs_in_play(None, "powerverse"):
        for directs in (False, True):
            text = " ".join(line.plain for line in Face(design, Highlight.FADED, "DIRECTOR", directs).draw(*size))
            assert design.name in text and design.card_class.upper() in text and design.attribute.upper() in text
            assert "…" not in text


@pytest.mark.parametrize("size", [*ARENA_SIZES, (22, 6), (16, 9), (70, 40)])
def test_a_face_keeps_its_size_and_its_name_stays_text(size):
    verbs = "bonus 9 against champion and bonus 9 with armor and opponent draws 4"
    design = card(attack=9, ability=verbs, bonus=verbs).design.model_copy(update={"name": "[b]竜 " * 20})
    lines = Face(design, Highlight.WON, "WINS", directs=True).draw(*size)
    assert [line.cell_length for line in lines] == [size[0]] * size[1]
    assert any("[b]竜" in line.plain for line in lines)


def test_only_a_person_s_win_is_green(booth):
    referee, colours = PowerVerseReferee(solo_game(booth)), set()
    while not referee.outcome:
        scene = scenes(referee, Words(referee))[-1]
        for seat, face in scene.faces.items():
            if face.look is Highlight.WON:
                green = any(GREEN in str(span.style) for line in face.draw(*ARENA_SIZES[0]) for span in line.spans)
                colours.add((seat, green, scene.sums.win_colour == GREEN if scene.sums else green))
        play_on(referee)
    assert colours == {(PERSON, True, True), (KIOSK, False, False)}
