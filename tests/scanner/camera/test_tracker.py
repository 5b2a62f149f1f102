import numpy as np
import pytest
import qrcode

from harness.spreads import PAPER, Card
from kiosk.features.camera.aiming import gauges
from scanner.camera.presence import Presence
from scanner.camera.tracker import Tracker
from scanner.camera.vision import cv2
from tests.support.spreads import deck, punched, shots, texts, unreadable


class Watcher:
    def __init__(self):
        self.tracker, self.presence, self.now = Tracker(), Presence(), 0

    def watch(self, frames, step=1 / 30):
        looks, self.fresh = [], []
        for frame in frames:
            self.now += step
            looks.append(self.tracker.look(frame, self.now))
            self.fresh += self.presence.observe(looks[-1])
        return looks


@pytest.fixture
def watcher():
    return Watcher()


def test_a_still_scene_comes_to_rest_and_every_card_is_still_reported(watcher):
    cards = deck()[:9]
    looks = watcher.watch(shots(cards, 4, "booth") * 5)
    assert watcher.tracker.at_rest
    assert all(texts(look.sightings) == texts(cards) and not look.unread for look in looks[5:])


@pytest.mark.parametrize("level", [0, 70, 255])
def test_cards_that_have_gone_are_not_reported_for_even_one_frame(watcher, level):
    frames = shots(deck()[:4], 3)
    watcher.watch(frames * 4)
    looks = watcher.watch([np.full_like(frames[0], level)] * 3)
    assert not any(look.sightings or look.unread for look in looks)


@pytest.mark.parametrize("condition", ["clean", "dim"])
def test_a_card_swapped_for_another_in_its_place_is_the_new_card_at_once(watcher, condition):
    a, b, c = deck()[:3]
    watcher.watch(shots([a, punched(b)], 3, condition) * 4)
    [look] = watcher.watch(shots([a, c], 1, condition))
    assert {s.text: s.punched for s in look.sightings} == {a.text: False, c.text: False}


def test_a_card_swapped_for_an_unreadable_one_is_missed_not_remembered(watcher):
    a, b = deck()[:2]
    watcher.watch(shots([a], 3))
    looks = watcher.watch(shots([unreadable(b)], 4))
    assert not any(look.sightings for look in looks)
    assert [code.probably for code in looks[-1].unread] == [None]


def test_a_card_that_becomes_hard_to_read_neither_comes_back_nor_counts_as_missed(watcher):
    card = deck()[0]
    watcher.watch(shots([card], 3))
    watcher.presence.set_aside([card.text])
    face = card.face.copy()
    face[720:820, 190:300] = PAPER
    looks = watcher.watch(shots([Card(card.text, face)], 2) * 10, step=0.4)
    assert [(code.probably, watcher.presence.is_missed(code)) for code in looks[-1].unread] == [(card.text, False)]
    watcher.watch(shots([card], 2))
    assert watcher.fresh == []


def test_frames_too_noisy_to_read_alone_are_read_together(monkeypatch):
    [table] = shots(deck())
    table[:, 480:] = 80  # a third of the cards is quicker
    faint, rng = cv2.GaussianBlur(table, (0, 0), 1.5) * 0.22 + 40, np.random.default_rng(0)
    frames = [(faint + 7 * rng.standard_normal(faint.shape)).astype(np.uint8) for _ in range(10)]

    def read():
        return {sighting.text for look in Watcher().watch(frames) for sighting in look.sightings}

    together = read()
    monkeypatch.setattr("scanner.camera.reading.SUMMED_FRAMES", 1)
    assert together <= texts(deck())
    assert len(together) >= len(read()) + 2


def test_one_clear_frame_shows_a_hole_unless_the_target_has_just_been_whole(watcher):
    card = deck()[0]
    [look] = watcher.watch(shots([punched(card)]))
    assert [(s.punched, s.examining) for s in look.sightings] == [(True, False)]
    flicker = Watcher().watch((shots([card]) + shots([punched(card)])) * 5, step=0.6)
    assert not any(sighting.punched for look in flicker for sighting in look.sightings)


def test_a_card_punched_where_it_lies_is_noticed(watcher):
    watcher.watch(shots(deck()[:1], 2) * 5)
    assert watcher.watch(shots([punched(deck()[0])], 2) * 6, step=0.2)[-1].sightings[0].punched


@pytest.mark.parametrize(
    ("condition", "cards", "faults"),
    [("clean", 9, []), ("dim", 9, ["Light"]), ("defocus", 24, ["Sharpness"]), ("tilt45", 24, ["Size"])],
)
def test_the_gauges_name_what_is_wrong_with_the_picture(watcher, condition, cards, faults):
    look = watcher.watch(shots(deck()[:cards], 2, condition))[-1]
    assert [gauge.name for gauge in gauges(look) if gauge.advice][:1] == faults


def test_larger_codes_are_followed_too_and_never_mistaken_for_each_other(watcher):
    def table(text, covered=False):
        frame = np.full((480, 640), 220, np.uint8)
        code = np.array(qrcode.make(f"https://example.org/cards/{text}", box_size=4).convert("L"))
        if covered:
            code[56:96, 52:100] = 255
        frame[100 : 100 + len(code), 200 : 200 + len(code)] = code * 0.7 + 40
        return frame

    looks = watcher.watch([table(1)] * 8 + [table(2), table(2, covered=True), np.full((480, 640), 220, np.uint8)])
    assert [[s.text[-1] for s in look.sightings] for look in looks] == [["1"]] * 8 + [["2"], [], []]
    assert [[code.probably[-1] for code in look.unread] for look in looks[-2:]] == [["2"], []]
