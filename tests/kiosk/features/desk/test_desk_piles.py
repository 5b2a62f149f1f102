"""Cards that are dealt onto piles: where each lies, and those that the camera did not read."""

from dataclasses import replace

import pytest

from engine.cards import Team
from engine.words import ordinal
from harness import piles, scenes
from kiosk.app.messages import Looked
from kiosk.core.notices import Tone
from kiosk.features.desk.rows import InPile
from kiosk.features.desk.states import Ready
from scanner.camera.tracker import Tracker
from scanner.scans import Unread
from tests.support.kiosk import look, sighting
from tests.support.laptops import visit
from tests.support.own_codes import import_own_codes

FLYER = "https://example.org/party"


def looks(*things, under=(), beside=()):
    """A look for each thing dealt: a card, or a spot's number for one that is not read."""
    pile = tuple(under)
    for thing in things:
        pile = (getattr(thing, "code", thing), *pile)
        yield replace(look(0, *(top for top in pile[:1] if isinstance(top, str))), piles=(*beside, pile))


def show(hall, *frames):
    """Return the tone of what the desk said after each."""
    tones = []
    for frame in frames:
        hall.now, before = hall.now + 0.2, hall.desk.notice
        hall.desk.see(hall.presence.observe(replace(frame, at=hall.now)))
        tones.append(hall.desk.notice.tone if hall.desk.notice is not before else None)
    return tones


def test_each_card_sounds_as_it_lands_and_the_exceptions_keep_their_depth_at_punch(hall, booth, cards):
    visit(booth, Team.HEROES, cards[1])
    hall.desk.pick_team(Team.HEROES)
    frames = list(looks(*cards[:3], 7, cards[3]))
    assert show(hall, *frames, frames[-1]) == [Tone.GOOD, Tone.REFUSED, Tone.GOOD, Tone.WARNING, Tone.GOOD, None]
    show(hall, look(0))  # it is picked up, and forgotten
    assert hall.f5() == "? 1 card NOT READ: 2nd from the top"
    assert hall.f5() == "Set 2 cards apart (X): 2nd, 4th from the top."
    assert [row.where for row in hall.desk.state.count.rows[:2]] == [InPile(0, 2), InPile(0, 4)]
    assert hall.to_punch == [cards[0], *cards[2:4]]


def test_an_unread_card_that_is_withdrawn_leaves_no_row_and_no_warning(hall, cards):
    hall.desk.pick_team(Team.HEROES)
    show(hall, *looks(cards[0], 7), replace(look(0, cards[0].code), withdrawn=(7,)))
    assert hall.headline == "Counting for Heroes"
    assert hall.f5() == "√ Counted"


def test_an_unread_code_on_an_unread_card_is_one_row(hall, cards):
    first, second = looks(cards[0], 7)
    glare = replace(second, unread=(Unread(sighting("").corners, 7),))
    show(hall, first, glare, glare)
    assert len(hall.desk.stack.rows) == 2


@pytest.mark.parametrize("dug_out", [False, True])
def test_only_staff_can_say_that_a_new_card_is_the_one_that_was_not_read(hall, booth, cards, dug_out):
    visit(booth, Team.HEROES, cards[0])
    hall.desk.pick_team(Team.HEROES)
    *frames, one_more = looks(cards[0], 7, *cards[1:3])
    show(hall, *frames)
    hall.f5()
    show(hall, one_more)
    assert hall.f5() == "? 1 card NOT READ: 3rd from the top"
    assert "has read it since, answer F6" in hall.desk.notice.next_step
    if dug_out:
        assert hall.f6() == "Set 1 card apart (X): 3rd from the top."
    else:
        assert hall.f5() == "Set 2 cards apart (X): 3rd, 4th from the top."
    assert hall.to_punch == cards[1:3]


@pytest.mark.parametrize(("dealt", "step"), [(True, "Deal one at a time"), (False, "Check the number")])
def test_staff_count_by_hand_unless_the_cards_were_dealt_onto_a_pile(hall, cards, dealt, step):
    show(hall, *(looks(*cards[:3]) if dealt else [look(0, *(card.code for card in cards[:3]))]))
    hall.desk.pick_team(Team.HEROES)
    assert hall.desk.notice.next_step.startswith(step)


def test_a_flyer_on_the_table_is_no_card(hall, cards):
    assert show(hall, look(0, FLYER)) == [None]
    assert isinstance(hall.desk.state, Ready)
    for card in cards[:2]:
        hall.desk.pick_team(Team.HEROES)
        show(hall, look(0, FLYER, card.code))
        assert hall.f5() == "√ Counted"
        hall.see(sighting(FLYER), seconds=5)


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_a_foreign_code_in_a_pile_is_a_card_to_set_apart(hall, cards, depth):
    hall.desk.pick_team(Team.HEROES)
    show(hall, *looks(*cards[: 3 - depth], FLYER, *cards[3 : 2 + depth]))
    assert hall.f5() == f"Set 1 card apart (X): {ordinal(depth)} from the top."


def test_any_code_may_be_a_card_in_an_event_with_own_codes(hall, booth, tmp_path):
    import_own_codes(booth, tmp_path, "https://example.org/c/8kq2vx7m")
    assert show(hall, look(0, FLYER)) == [Tone.REFUSED]


def test_what_covers_the_last_players_pile_is_nobodys_card(hall, cards):
    hall.desk.pick_team(Team.HEROES)
    *dealt, turned_over, later = looks(*cards[:2], 7, 8)
    show(hall, *dealt)
    hall.f5()
    show(hall, turned_over)
    assert hall.headline == "√ Counted"
    hall.desk.go_back()
    show(hall, later)
    assert isinstance(hall.desk.state, Ready)
    show(hall, *looks(cards[2], under=later.piles[0]))
    assert [row.where for row in hall.desk.stack.rows.values()] == [None]


@pytest.mark.parametrize("team_first", [True, False])
def test_an_unread_card_is_not_lost_when_the_next_player_deals_at_once_on_the_same_spot(hall, cards, team_first):
    hall.desk.pick_team(Team.HEROES)
    show(hall, *looks(*cards[:2]))
    hall.f5()
    if team_first:
        hall.desk.pick_team(Team.VILLAINS)
    dealt = (7, cards[2], cards[3]) if team_first else (cards[2], 7, cards[3])
    frames = list(looks(*dealt, under=(cards[1].code, cards[0].code)))
    show(hall, *frames)
    hall.desk.pick_team(Team.VILLAINS)
    show(hall, frames[-1])
    assert [row.where for row in hall.desk.stack.rows.values() if row.subject is None] == [InPile(0, 2 + team_first)]


async def test_the_screen_has_a_large_count_and_says_which_pile(kiosk, booth, cards):
    visit(booth, Team.HEROES, cards[1])
    first = list(looks(*cards[:8]))
    async with kiosk() as driver:
        for frame in first:
            driver.app.post_message(Looked(frame))
        await driver.shows("7th from the top")
        await driver.shows("██████")
        for frame in looks(cards[8], 7, beside=first[-1].piles):
            driver.app.post_message(Looked(frame))
        await driver.shows("7th in pile 1")
        await driver.press("f2", "f5")
        await driver.shows("1st from the top of pile 2")


def test_a_video_of_a_pile_goes_from_a_pass_to_punch_with_one_key(hall, cards, passes):
    how = piles.Dealing("desk", cards=10, used=0, height=480)
    video = piles.PileVideo(how, scenes.colour_faces([card.code for card in cards[:10]]), piles.printed_back(), 900)
    tracker = Tracker()
    hall.scan(passes[0])
    for number, frame in enumerate(video.frames()):
        hall.now = number / how.fps
        hall.desk.see(hall.presence.observe(tracker.look(frame, hall.now)))
    assert (hall.f5(), hall.credited[0]) == ("√ Counted", passes[0])
    assert [card.code for card in hall.to_punch] == [card.text for card in video.dealt]


@pytest.mark.parametrize("words", ["1st", "2nd", "3rd", "4th", "11th", "12th", "13th", "21st", "102nd", "111th"])
def test_a_depth_is_an_ordinal(words):
    assert ordinal(int(words[:-2])) == words


def test_a_face_down_card_that_came_during_the_last_order_to_punch_is_a_row_of_the_next_visit(hall, cards):
    hall.desk.pick_team(Team.HEROES)
    *dealt, face_down = looks(*cards[:2], 7)
    show(hall, *dealt)
    hall.f5()
    show(hall, face_down)
    first, second = looks(*cards[2:4], under=(8, *dealt[-1].piles[0]))
    show(hall, replace(first, withdrawn=(7,)), second)
    hall.desk.pick_team(Team.VILLAINS)
    show(hall, second)
    assert [row.where for row in hall.desk.stack.rows.values() if row.subject is None] == [InPile(0, 3)]
