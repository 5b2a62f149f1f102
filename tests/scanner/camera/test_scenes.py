"""The booth's hard set-ups, in colour, with a few cards each."""

import math
from dataclasses import replace
from functools import cache

import pytest

from engine.codes import LETTERS
from harness import scenes
from harness.scales import sheet
from scanner.camera.deck import CodeDeck
from scanner.camera.decoder import survey
from scanner.camera.tracker import Tracker
from scanner.scans import distinct
from tests.support.spreads import texts

CODES = scenes.seeded_codes(15_000, 900)
SETUPS = {setup.name: setup for setup in (*scenes.SETUPS, *scenes.QUARTER_HIDDEN, scenes.TARGET_HIDDEN)}


@cache
def faces():
    return scenes.colour_faces(CODES[:12])


@cache
def deck():
    return CodeDeck(CODES, LETTERS)


@cache
def scene(name):
    return scenes.Scene(replace(SETUPS[name], cards=min(12, SETUPS[name].cards), height=720), faces(), 900)


@pytest.mark.parametrize("name", ["far 720p", "thumb", "card"])
def test_the_deck_reads_cards_that_cannot_be_decoded(name):
    frame, laid = scene(name).shot(), texts(scene(name).laid)
    read = texts(survey(frame, deck()).sightings)
    assert read <= laid
    assert len(read) >= 11
    assert len(read) > len(survey(frame).sightings)


@pytest.mark.parametrize("name", ["tidy", "far 720p", "card"])
def test_another_events_cards_are_read_as_they_are_or_marked(name):
    found = survey(scene(name).shot(), CodeDeck(CODES[12:], LETTERS))
    assert texts(found.sightings) <= texts(scene(name).laid)
    assert 11 <= len(found.sightings) + found.unread <= 12


@pytest.mark.parametrize("name", ["tidy", "worn", "overexposed", "lid", "far 720p"])
def test_a_hole_a_pen_or_a_stamp_looks_used_and_a_whole_card_does_not(name):
    seen = {sighting.text: sighting.punched for sighting in survey(scene(name).shot(), deck()).sightings}
    assert seen == {card.text: bool(card.used) for card in scene(name).laid}


def test_a_cover_on_the_target_is_no_mark():
    covered = scene("covered target")
    used = {sighting.text for sighting in survey(covered.shot(), deck()).sightings if sighting.punched}
    assert used <= {card.text for card in covered.laid if card.used}


def test_cards_in_a_moving_hand_are_read_and_judged():
    hand, tracker = scene("moving hand"), Tracker()
    seen = distinct(s for shot in range(8) for s in tracker.look(hand.shot(shot), shot / 30, deck()).sightings)
    assert {s.text: bool(s.punched) for s in seen} == {card.text: bool(card.used) for card in hand.laid}


@pytest.mark.parametrize("name", ["far 720p", "thumb"])
def test_cards_that_lie_unread_are_read_once_the_deck_has_them_and_stay_read(name):
    frames, tracker = [scene(name).shot(shot) for shot in range(3)], Tracker()
    before = [tracker.look(frames[n % 3], n / 30) for n in range(8)][-1]
    after = [tracker.look(frames[n % 3], n / 30, deck()) for n in range(8, 16)]
    assert before.unread
    assert all(texts(look.sightings) == texts(scene(name).laid) and not look.unread for look in after[-3:])


@pytest.mark.parametrize("name", ["far 720p", "card"])
def test_a_poor_card_swapped_for_another_in_its_place_is_not_reported_for_even_one_frame(name):
    first, tracker = scene(name), Tracker()
    swapped = scenes.Scene(first.setup, dict(reversed(faces().items())), 900)
    for shot in range(6):
        tracker.look(first.shot(shot), shot / 30, deck())
    for shot in range(6, 11):
        seen = tracker.look(swapped.shot(shot), shot / 30, deck()).sightings
        assert all(s.text == min(swapped.laid, key=lambda card: math.dist(card.centre, s.centre)).text for s in seen)
    assert len(seen) >= 11


@pytest.mark.parametrize("size", [(600, 800), (720, 960)])
@pytest.mark.parametrize("module", [1.0, 1.5, 1.9, 2.6, 4, 7])
def test_no_size_of_code_falls_between_the_searchs_scales(size, module):
    frame, there = sheet(size, module, 45, 0.3, 900)
    found = survey(frame)
    assert len(found.sightings) + found.unread == len(there)
    assert module == 1 or texts(found.sightings) == there
