"""Short videos of cards being dealt, looked at frame by frame."""

from dataclasses import replace
from functools import cache

import pytest

from engine.codes import LETTERS
from harness import clutter, piles, scenes
from harness.piles import Dealing, PileVideo
from scanner.camera.camera import Pacing
from scanner.camera.deck import CodeDeck
from scanner.camera.decoder import survey
from scanner.camera.tracker import Tracker
from scanner.scans import distinct

CODES = scenes.seeded_codes(1000, 900)
FAST = Dealing("fast", cards=8, used=3, height=480)
SLOW = replace(FAST, name="slow", rate=3, cards=6, used=0)


@cache
def prints():
    return scenes.colour_faces(CODES[:8]), piles.printed_back()


def watch(how, kinds=None):
    """Return the cards, the looks, and the piles when all is dealt, with None for a card that was not read."""
    video, tracker, deck = PileVideo(how, *prints(), 900, kinds), Tracker(), CodeDeck(CODES, LETTERS)
    looks = [tracker.look(frame, number / how.fps, deck) for number, frame in enumerate(video.frames())]
    dealt = looks[int(video.deal.dealt_at * how.fps)].piles
    return video.dealt, looks, [[layer if isinstance(layer, str) else None for layer in pile] for pile in dealt]


@pytest.mark.parametrize(
    "how",
    [
        FAST,
        replace(FAST, source_in_view=True, sleeves=True),
        replace(FAST, piles=2),
        replace(FAST, sloppy=True),
        replace(FAST, lid=True, used=0),
        replace(FAST, lid=True, one_by_one=True, rate=1, cards=3, used=1),
    ],
    ids=["one pile", "source in view", "two piles", "sloppy", "lid", "one by one"],
)
def test_five_cards_a_second_are_read_judged_and_kept_in_order(how):
    cards, looks, order = watch(how)
    seen = distinct(sighting for look in looks for sighting in look.sightings)
    assert {each.text: bool(each.punched) for each in seen} == {card.text: card.kind != "whole" for card in cards}
    truth = [[card.text for card in reversed(cards) if card.pile == pile] for pile in range(how.piles)]
    assert sorted(order) == sorted(pile for pile in truth if len(pile) > 1)
    assert all(isinstance(layer, str) for pile in looks[-1].piles for layer in pile), "taking it away covers nothing"


@pytest.mark.parametrize(
    ("how", "kinds"),
    [
        (SLOW, ["face down", "whole", "glare", "smudged", "whole", "face down"]),
        (replace(SLOW, source_in_view=True), ["whole", "whole", "face down", "whole", "glare", "whole"]),
        (replace(SLOW, lid=True), ["whole", "face down", "whole", "glare", "whole", "whole"]),
    ],
    ids=["first and last", "source in view", "lid"],
)
def test_each_card_that_is_not_read_has_its_place_in_the_pile(how, kinds):
    cards, _, order = watch(how, kinds)
    assert order == [[card.text if card.kind == "whole" else None for card in reversed(cards)]]


def test_an_unread_top_card_that_is_taken_off_again_is_withdrawn():
    video, tracker = PileVideo(replace(SLOW, cards=3), *prints(), 900, ["whole", "whole", "face down"]), Tracker()
    frames = list(video.frames())[: int(video.deal.dealt_at * SLOW.fps)]
    there_and_back = frames + frames[: int(video.dealt[1].shown_at * SLOW.fps) + 1 : -1]
    looks = [tracker.look(frame, number / SLOW.fps) for number, frame in enumerate(there_and_back)]
    [(spot, *beneath)] = looks[len(frames)].piles
    assert [each for look in looks for each in look.withdrawn] == [spot]
    assert looks[-1].piles == (tuple(beneath),)


def test_frames_that_are_lost_while_cards_are_dealt_leave_an_unread_card():
    video, tracker = PileVideo(FAST, *prints(), 900), Tracker()
    lost = video.dealt[3].shown_at + 0.1, video.dealt[6].shown_at - 0.08  # only the fifth card comes and goes
    for number, frame in enumerate(video.frames()):
        if not lost[0] < (at := number / FAST.fps) < lost[1] and at < video.deal.dealt_at:
            look = tracker.look(frame, at)
    texts = [card.text for card in reversed(video.dealt)]
    assert [layer if isinstance(layer, str) else None for layer in look.piles[0]] == [*texts[:3], None, *texts[4:]]
    pacing = Pacing()
    assert not pacing.wants(0, waiting=1)
    pacing.follow(tracker, look.at)
    assert pacing.wants(look.at, waiting=1), "so a short hold-up loses none"


def test_a_hold_up_just_after_the_first_card_is_guarded_too():
    video, tracker, pacing = PileVideo(FAST, *prints(), 900), Tracker(), Pacing()
    lost = video.dealt[1].shown_at, video.dealt[4].shown_at
    for number, frame in enumerate(video.frames()):
        if (at := number / FAST.fps) < lost[0]:
            tracker.look(frame, at)
            pacing.follow(tracker, at)
        elif lost[1] < at < video.deal.dealt_at:
            look = tracker.look(frame, at)
    assert pacing.wants(lost[0], waiting=1)
    *_, missed, first = look.piles[0]
    assert isinstance(missed, int) and first == video.dealt[0].text


@pytest.mark.parametrize(("kind", "turn"), [("forms", 1), ("forms", 3), ("forms", 27), ("phones", 3)])
def test_rows_of_bubbles_or_icons_are_no_codes(kind, turn):
    found = survey(clutter.photographed(kind, 100, turn))
    assert (found.sightings, found.unread) == ([], 0)
