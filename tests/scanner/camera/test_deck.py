import math
from collections import Counter
from functools import cache

import numpy as np
import pytest
import qrcode

from engine.codes import LETTERS
from harness import looks
from harness.scenes import seeded_codes
from kiosk.printing.qr import MASK
from scanner.camera import deblur, grid, symbols
from scanner.camera.deck import RISK, CodeDeck
from scanner.camera.reading import Reading

OURS, THEIRS = seeded_codes(5000, 900), seeded_codes(3000, 901)


@cache
def deck():
    return CodeDeck(OURS, LETTERS)


def symbol(text):
    return looks.symbols_of([text])[0]


def spoilt(text, share, seed=0):
    """With this share of its modules turned over."""
    return symbol(text) * np.where(np.random.default_rng(seed).random((grid.SPAN,) * 2) < share, -1, 1)


def picture(modules):
    """A frame, and the pose of the code in it."""
    return grid.sampled(128 - 90 * modules).astype(np.uint8), np.eye(3)


def test_the_symbols_are_those_that_cards_are_printed_with():
    for text in [*OURS[:20], "0123 $%*+-./:AZY"]:
        printed = qrcode.QRCode(error_correction=qrcode.ERROR_CORRECT_Q, border=grid.MARGIN, mask_pattern=MASK)
        printed.add_data(text, optimize=0)
        assert np.array_equal(symbol(text) > 0, printed.get_matrix())


def test_a_code_far_past_error_correction_is_matched():
    assert [deck().match(spoilt(text, 0.12, n)) for n, text in enumerate(OURS[:50])] == OURS[:50]


def test_only_texts_of_our_shape_are_in_a_deck():
    mixed = CodeDeck(
        [OURS[0], OURS[0], OURS[1].lower(), OURS[2][:15], OURS[3] + "B", "É" * 16, "BA" + "B" * 14], LETTERS
    )
    assert len(mixed) == 1
    assert [text in mixed for text in (OURS[0], OURS[0] + "B", OURS[3], "É", "")] == [True, False, False, False, False]


@pytest.mark.parametrize("cards", [0, 1, 5000])
def test_a_blank_or_foreign_look_matches_nothing_in_a_deck_of_any_size(cards):
    small = CodeDeck(OURS[:cards], LETTERS)
    assert {small.match(each) for each in [0 * symbols.SHARED, symbols.SHARED, *looks.symbols_of(THEIRS[:200])]} == {
        None
    }


@pytest.mark.parametrize("shown", [np.s_[:, :], np.s_[:, 16:], np.s_[20:, 16:]], ids=["all", "text", "a few letters"])
def test_wrong_texts_reach_each_degree_of_evidence_no_more_often_than_the_bound_says(shown):
    """The text's own bits are far from coin tosses: a bound that took them for such would fail here."""
    reached = Counter()
    for drawn in looks.symbols_of(THEIRS[:600]):
        modules = np.zeros_like(drawn)
        modules[shown] = drawn[shown]
        best = deck().best(modules)
        reached.update(margin for margin in (0, 2, 4) if best and best[0].evidence > math.log(len(OURS)) + margin)
    assert reached[0] > 0
    assert all(reached[margin] <= 600 * math.exp(-margin) for margin in reached)


def test_all_of_a_codes_tries_together_stay_within_the_risk():
    assert 0.99 * RISK < sum(len(OURS) * math.exp(-deck().needed(attempt)) for attempt in range(1, 1000)) < RISK


def test_the_same_frame_again_adds_no_evidence():
    modules = spoilt(OURS[0], 0.3)
    assert deck().evidence(50 * modules, OURS[0]) == pytest.approx(deck().evidence(modules, OURS[0]), abs=0.01)


def test_two_of_our_codes_in_one_look_are_neither():
    blend = symbol(OURS[0]) + symbol(OURS[1])
    assert deck().best(blend)[0].evidence > deck().needed(1)
    assert deck().match(blend) is None


def test_a_legible_code_one_letter_off_ours_is_read_as_itself():
    rng = np.random.default_rng(0)
    near = [looks.neighbour(text, rng) for text in OURS[:20]]
    assert [Reading().once(*picture(symbol(text)), deck())[0] for text in near] == near


def faint(text, seed):
    """A frame whose data is too noisy to match alone."""
    noise = np.random.default_rng(seed).normal(0, 0.55, symbols.SHARED.shape)
    return picture(np.where(symbols.SHARED == 0, 0.4 * symbol(text) + noise, symbols.SHARED).clip(-1.4, 1.4))


def test_frames_too_poor_alone_are_matched_together_but_one_frame_repeated_is_not():
    frames = [faint(OURS[0], seed) for seed in range(8)]
    poorest = min(frames, key=lambda frame: deck().evidence(deblur.modules(*frame), OURS[0]))
    again, together = Reading(), Reading()
    assert {again.add(*poorest, deck()) for _ in range(30)} == {None}
    assert [together.add(*frame, deck()) for frame in frames][-1] == OURS[0]


def test_earlier_frames_do_not_speak_for_a_card_that_took_their_place():
    for seed in range(20):
        reading = Reading()
        for shot in range(8):
            reading.add(*faint(OURS[seed], shot), deck())
        assert reading.add(*faint(THEIRS[seed], seed + 8), deck()) is None
