import numpy as np
import pytest
import qrcode

from harness import spreads
from scanner.camera.decoder import decode, survey
from scanner.camera.libraries import read_all
from scanner.camera.vision import cv2
from tests.support.spreads import deck, punched, shots, texts, unreadable


@pytest.mark.parametrize("condition", ["dim", "defocus", "glare", "tilt45", "booth"])
def test_a_spread_that_defeats_zxing_is_read_with_nothing_invented(condition):
    [frame] = shots(deck(), condition=condition)
    read = texts(decode(frame))
    assert read <= texts(deck())
    assert len(read) >= 22 > len(texts(read_all(frame)) - {None})


def test_a_damaged_code_is_counted_as_unread_and_a_square_of_noise_is_not():
    a, b, c = deck()[:3]
    found = survey(shots([a, unreadable(b), spreads.without_code(c, np.random.default_rng(0))])[0])
    assert (texts(found.sightings), found.unread) == ({a.text}, 1)


@pytest.mark.parametrize("shape", [(1, 1), (1, 5000), (3000, 2), (480, 640)])
def test_a_picture_of_nothing_holds_nothing(shape):
    for picture in np.zeros(shape, np.uint8), np.random.default_rng(0).integers(0, 256, shape, np.uint8):
        found = survey(picture)
        assert (found.sightings, found.unread) == ([], 0)


@pytest.mark.parametrize("inverted", [False, True])
def test_a_foreign_code_is_read_as_written_and_has_no_target(inverted):
    text = "https://example.org/çà-et-là?a=1"
    picture = cv2.GaussianBlur(np.asarray(qrcode.make(text, box_size=4).convert("L")), (0, 0), 1.7)
    assert [(s.text, s.punched) for s in decode(~picture if inverted else picture)] == [(text, None)]


@pytest.mark.parametrize("condition", ["clean", "defocus"])
def test_a_hole_is_seen_whatever_shows_through_it(condition):
    holed = [punched(card, behind) for card, behind in zip(deck(), ["dark", "white", "textured", "card"], strict=False)]
    cards = [*holed, *deck()[4:9]]
    seen = {sighting.text: sighting.punched for sighting in decode(shots(cards, condition=condition)[0])}
    assert seen == {card.text: card.punched for card in cards}


@pytest.mark.parametrize("condition", ["clean", "defocus"])
def test_a_hole_over_any_shade_of_grey_is_seen(condition):
    rng = np.random.default_rng(0)
    greys = zip(deck(), range(115, spreads.PAPER + 1, 10), strict=False)
    cards = [spreads.punch(card, np.full_like(card.face, grey), rng) for card, grey in greys]
    assert [sighting.punched for sighting in decode(shots(cards, condition=condition)[0])] == [True] * 12


@pytest.mark.parametrize(("end", "verdict"), [((440, 700), True), ((535, 700), None)])
def test_a_shade_over_the_rim_is_a_stamp_only_if_it_reaches_the_far_half(end, verdict):
    face = deck()[0].face
    shade = cv2.line(np.ones(face.shape), (600, 700), end, 0.7, 30)
    cv2.ellipse(shade, (490, 700), (100, 100), 0, -50, 50, 0.3, 26)  # on the rim, clear of the ring
    assert [s.punched for s in decode(shots([spreads.Card("", (face * shade).astype(np.uint8))])[0])] == [verdict]


@pytest.mark.parametrize("skin", [60, 150])
@pytest.mark.parametrize("depth", [555, 545])
@pytest.mark.parametrize("hole", [True, False])
def test_a_thumb_on_the_ring_neither_hides_a_hole_nor_makes_one(hole, depth, skin):
    face = cv2.circle(deck()[0].face.copy(), (depth + 90, 700), 90, skin, cv2.FILLED)
    face = cv2.circle(face, (480, 700), 30, 90, cv2.FILLED) if hole else face
    assert [bool(s.punched) for s in decode(shots([spreads.Card("", face)])[0])] == [hole]


@pytest.mark.parametrize("spoil", [spreads.cover, spreads.glint])
def test_a_thumb_or_a_glint_on_the_target_is_no_hole(spoil):
    rng = np.random.default_rng(0)
    seen = decode(shots([spoil(card, rng) for card in deck()[:12]])[0])
    assert len(seen) == 12
    assert not any(sighting.punched for sighting in seen)


def test_a_card_with_no_target_is_cannot_tell():
    face = deck()[0].face.copy()
    face[610:790, 400:580] = spreads.PAPER
    assert [s.punched for s in decode(shots([spreads.Card("", face)])[0])] == [None]
