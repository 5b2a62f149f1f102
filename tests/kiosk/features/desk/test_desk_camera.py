"""What the camera adds to a scan: holes, hidden targets, and cards that it has not read."""

from dataclasses import replace

import pytest

from engine import codes
from engine.cards import Team
from engine.tally.standing import Score
from kiosk.core import corrections
from kiosk.features.closing import closing
from kiosk.features.desk.doubts import doubts
from kiosk.features.desk.rows import Heap, Why
from kiosk.features.desk.states import Gathering
from scanner.scans import Scan, Source, Unread
from tests.support.desk import Hall, holed, whole
from tests.support.kiosk import sighting
from tests.support.laptops import exchange, extra, joined, visit

MISSED = Unread(sighting("").corners, spot=7)


@pytest.fixture
def hall(booth):
    hall = Hall(booth, log_may_lag=True)
    hall.desk.pick_team(Team.HEROES)
    return hall


def whys(hall):
    return [row.why for row in hall.desk.stack.rows.values()]


def test_a_hole_seen_late_takes_the_card_out_of_the_count_and_f5_sets_it_apart_unflagged(hall, booth, cards):
    hall.scan(*cards[:2])
    hall.see(holed(cards[0]))
    assert (whys(hall), hall.desk.stack.subtotal) == ([Why.LOOKS_USED, None], 1) and "LOOKS USED" in hall.headline
    assert "1 card looks used" in hall.f5()
    assert "Set 1 card apart" in hall.f5()
    assert hall.to_punch == [cards[1]] and not booth.ledger.standing(cards[0].code).used


def test_f6_counts_only_the_picked_card_and_staffs_word_outlasts_the_camera_and_a_restart(hall, booth, cards):
    hall.see(*map(holed, cards[:2]))
    hall.f5()
    assert "1 card looks used" in hall.f6(cards[1])
    later = Hall(booth, hall.now)
    later.see(*map(holed, cards[:2]))
    assert later.to_count == [cards[1]]


def test_every_doubt_is_asked_in_turn_and_f5_loses_nothing(hall, booth, cards):
    hall.see(whole(cards[0]), holed(cards[1]), cards[2], unread=(MISSED,))
    assert [doubt.why for doubt in doubts(hall.desk.stack)] == [Why.LOOKS_USED, Why.TARGET_HIDDEN, Why.NOT_READ]
    for _ in range(3):
        assert hall.f5().startswith("?") and booth.score() == Score()
        hall.see(whole(cards[0]), holed(cards[1]), cards[2], unread=(MISSED,))
    assert "Set 3 cards apart" in hall.f5()
    assert [booth.ledger.standing(card.code).used for card in cards[:3]] == [True, False, False]


def test_a_double_press_answers_nothing_and_esc_goes_back(hall, cards):
    hall.see(whole(cards[0]), unread=(MISSED,))
    hall.f5()
    hall.now += 0.1
    hall.desk.confirm()
    hall.desk.other_answer()
    assert hall.desk.asking
    hall.desk.go_back()
    assert (hall.desk.asking, hall.to_count) == (None, cards[:1])


def test_a_question_goes_when_the_camera_answers_it(hall, cards):
    hall.see(whole(cards[0]), cards[1], unread=(MISSED,))
    assert "hidden target" in hall.f5()
    hall.see(*map(whole, cards[:2]), unread=(MISSED,))
    assert not hall.desk.asking and "NOT READ" in hall.f5()
    hall.see(*map(whole, cards[:3]))
    hall.f5()
    assert hall.to_punch == cards[:3]


def test_f6_says_that_an_unread_code_is_no_card(hall, cards):
    hall.see(whole(cards[0]), unread=(MISSED,))
    hall.f5()
    assert hall.f6() == "√ Counted"


def test_a_card_whose_count_was_undone_never_looks_used(hall, cards):
    hall.see(whole(cards[0]))
    hall.f5()
    hall.see(holed(cards[0]))
    hall.undo()
    hall.see(holed(cards[0]))
    assert hall.to_count == cards[:1]


def test_the_last_players_unread_card_neither_nags_nor_joins_the_next_visit(hall, cards):
    hall.see(unread=(MISSED,))
    hall.desk.cancel()
    hall.see(unread=(MISSED,), seconds=5)
    hall.see(replace(sighting(cards[0].code), spot=MISSED.spot))
    assert whys(hall) == []


def test_a_camera_that_has_stopped_holds_no_visit_up_and_sees_no_card_lying(hall, cards):
    hall.see(whole(cards[0]), unread=(MISSED,))
    hall.wait(3)
    assert whys(hall) == [None]
    hall.wait(30)
    assert hall.desk.stack.team is None


@pytest.mark.parametrize("ending", ["count", "cancel", "restart"])
def test_a_card_looks_used_to_the_reader_too_until_staff_decide(hall, booth, cards, ending):
    hall.see(holed(cards[0]), whole(cards[1]))
    if ending == "cancel":
        hall.desk.cancel()
    else:
        hall.f5(), hall.f5()
    hall = Hall(booth) if ending == "restart" else hall
    hall.desk.scan(Scan(codes.grouped(cards[0].code).lower(), Source.TYPED))
    assert whys(hall) == [Why.LOOKS_USED]


def test_whatever_did_not_score_is_set_apart_and_a_hand_over_it_changes_nothing(hall, booth, cards):
    corrections.void(booth, [cards[2].code])
    lying = [*map(whole, cards[:3]), sighting(codes.code_of(1))]
    hall.see(*lying)
    hall.desk.take_out(codes.key(cards[1].code))
    assert "Set 3 cards apart" in hall.f5()
    hall.see(seconds=20)
    hall.see(*lying)
    assert [hall.desk.heap_of(each.text) for each in lying] == [Heap.GOOD] + [Heap.SET_APART] * 3


def test_a_card_that_was_taken_out_and_still_lies_there_is_offered_to_the_next_player(hall, booth, cards):
    hall.see(*map(whole, cards[:2]))
    hall.desk.take_out(codes.key(cards[1].code))
    hall.f5()
    hall.see(whole(cards[1]), seconds=10)
    hall.desk.pick_team(Team.VILLAINS)
    hall.see(whole(cards[1]))
    hall.f5(), hall.f6()
    assert booth.score() == Score(1, 1)


def test_the_next_players_card_ends_the_order_once_there_has_been_time_to_punch(hall, cards):
    hall.see(whole(cards[0]))
    hall.f5()
    hall.see(seconds=5)
    hall.see(codes.code_of(1))
    assert hall.to_punch
    hall.see(whole(cards[1]))
    assert isinstance(hall.desk.state, Gathering) and hall.to_count == [cards[1]]


def test_a_target_that_was_once_seen_or_in_staffs_hand_needs_no_question(hall, cards):
    hall.see(whole(cards[0]), cards[1], cards[2])
    hall.see(cards[0], whole(cards[1]), cards[2])
    hall.scan(cards[2])
    hall.see()
    hall.f5()
    assert hall.to_punch == cards[:3]


@pytest.mark.parametrize(
    ("elsewhere", "asks"),
    [("nothing", False), ("out of touch", True), ("in touch", False), ("closed", False), ("by value", True)],
)
async def test_a_hidden_target_is_a_doubt_only_when_the_log_may_not_know(kiosk, booth, cards, elsewhere, asks):
    if elsewhere == "by value":
        extra(booth, Team.HEROES, 5, source="by_value")
    elif elsewhere != "nothing":
        visit(other := joined(booth, "Desk 2"), Team.HEROES, cards[5])
        if elsewhere == "closed":
            closing.close(other)
        exchange(booth, other)
    async with kiosk() as driver:
        driver.app.session.stations_in_touch = {"Desk 2"} if elsewhere == "in touch" else set()
        await driver.see(cards[0].code)  # and no whole target has ever been seen
        await driver.press("f2", "f5")
        await driver.shows("1 card with a hidden target" if asks else "PUNCH 1 card")
