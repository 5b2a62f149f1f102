"""What the camera adds to a scan: holes, and cards that it has not read."""

from dataclasses import replace

import pytest

from engine import codes
from engine.cards import Team
from engine.tally.verdicts import Countable, LooksPunched
from kiosk.core import corrections
from kiosk.features.desk import last_visit
from kiosk.features.desk.answers import AskAgain
from kiosk.features.desk.desk import Desk
from kiosk.features.desk.states import Gathering, Heap, Punching
from scanner.camera.presence import Presence
from scanner.scans import Scan, Source, Unread
from tests.support.kiosk import look, sighting

MISSED = Unread(sighting("").corners, spot=7)


class Hall:
    def __init__(self, booth):
        self.now, self.presence = 0.0, Presence()
        self.desk = Desk(booth, self.presence, lambda: self.now)
        self.desk.pick_team(Team.HEROES)

    def see(self, *sightings, unread=()):
        self.now += 0.1
        frame = replace(look(self.now, *sightings), unread=unread)
        return self.desk.see(frame, self.presence.observe(frame))

    def confirm(self, after=1.1):
        self.now += after
        return self.desk.confirm()

    @property
    def verdicts(self):
        return [type(line.verdict) for line in self.desk.stack.lines.values()]


@pytest.fixture
def hall(booth):
    return Hall(booth)


def holed(card):
    return sighting(card.code, punched=True)


def test_a_hole_seen_late_takes_the_card_out_of_the_subtotal_and_asks_again(hall, cards):
    hall.desk.add([Scan(card.code, Source.SERIAL) for card in cards[:2]])
    assert len(hall.see(holed(cards[0]))) == 1
    assert (hall.verdicts, hall.desk.stack.subtotal) == ([LooksPunched, Countable], 1)
    assert hall.confirm(after=0.5) == AskAgain(1)
    assert [verdict.card for verdict in hall.confirm().count.scored.values()] == [cards[1]]


def test_staffs_word_outlasts_the_camera_a_restart_and_a_wait_for_the_next_visit(hall, booth, cards):
    hall.see(holed(cards[0]))
    hall.desk.overrule(hall.desk.stack.suspects[0])
    later = Hall(booth)
    assert [type(each.verdict) for each in later.see(holed(cards[0]))] == [Countable]
    later.desk.keep_for_next(list(later.desk.stack.lines))
    later.desk.add([Scan(cards[0].code, Source.SERIAL)])
    later.see(holed(cards[0]))
    assert later.confirm().count.points == 1


def test_a_card_whose_count_was_undone_never_looks_punched(hall, booth, cards):
    hall.see(cards[0].code)
    hall.confirm()
    hall.desk.undo(last_visit.changeable(booth), [])
    assert hall.see(holed(cards[0])) == []
    assert hall.verdicts == [Countable]


def test_an_unread_card_makes_confirming_two_steps_that_a_double_press_cannot_take(hall, cards):
    hall.see(cards[0].code, unread=(MISSED,))
    assert hall.confirm() == AskAgain(1, unread=1)
    assert hall.confirm(after=0.1) == AskAgain(1, unread=1)
    assert isinstance(hall.confirm(after=0.4), Punching)
    assert hall.desk.state.count.unread == 1


def test_the_last_players_unread_card_neither_nags_nor_joins_the_next_visit(hall, cards):
    hall.see(unread=(MISSED,))
    hall.desk.cancel()
    for _ in range(50):
        hall.see(unread=(MISSED,))
    assert hall.desk.unread == []
    hall.see(replace(sighting(cards[0].code), spot=MISSED.spot))
    assert hall.verdicts == []


def test_a_camera_that_has_stopped_holds_no_visit_up(hall, cards):
    hall.see(cards[0].code, unread=(MISSED,))
    assert isinstance(hall.confirm(after=3), Punching)


@pytest.mark.parametrize("ending", ["count", "cancel", "take out", "restart"])
def test_a_card_looks_used_to_the_reader_too_until_staff_decide(hall, booth, cards, ending):
    hall.see(holed(cards[0]), cards[1].code)
    if ending == "take out":
        hall.desk.take_out(hall.desk.stack.suspects)
    elif ending == "cancel":
        hall.desk.cancel()
    else:
        hall.confirm()
    desk = Hall(booth).desk if ending == "restart" else hall.desk
    [added] = desk.add([Scan(codes.grouped(cards[0].code).lower(), Source.TYPED)])
    assert isinstance(added.verdict, LooksPunched)
    assert isinstance(desk.overrule(codes.key(cards[0].code)).verdict, Countable)


def test_a_hole_seen_on_a_card_that_was_taken_out_is_remembered(hall, cards):
    hall.see(cards[0].code)
    hall.desk.take_out(list(hall.desk.stack.lines))
    hall.see(holed(cards[0]))
    hall.desk.add([Scan(cards[0].code, Source.SERIAL)])
    assert hall.verdicts == [LooksPunched]


def test_whatever_did_not_score_is_set_apart_and_a_hand_over_it_changes_nothing(hall, booth, cards):
    corrections.void(booth, [cards[3].code])
    lying = [*(card.code for card in cards[:4]), "https://example.org"]
    hall.see(*lying)
    hall.desk.take_out([codes.key(cards[1].code)])
    hall.desk.keep_for_next([codes.key(cards[2].code)])
    assert len(hall.confirm().count.apart) == 4
    for _ in range(40):
        hall.see()
    assert hall.see(*lying) == []
    assert [hall.desk.heap_of(text) for text in lying] == [Heap.PUNCH] + [Heap.SET_APART] * 4


def test_a_new_card_ends_the_punching_and_the_last_visits_heaps_stay(hall, cards):
    hall.see(cards[0].code, cards[1].code)
    hall.desk.take_out([codes.key(cards[1].code)])
    hall.confirm()
    hall.see(*(card.code for card in cards[:3]))
    assert isinstance(hall.desk.state, Gathering)
    assert [hall.desk.heap_of(card.code) for card in cards[:3]] == [Heap.DONE, Heap.SET_APART, Heap.TO_COUNT]


def whole(card):
    return sighting(card.code, punched=False)


def test_a_hidden_target_is_asked_about_once_even_after_its_card_has_left_the_view(hall, cards):
    hall.see(whole(cards[0]), cards[1].code)
    assert [hall.desk.heap_of(card.code) for card in cards[:2]] == [Heap.TO_COUNT, Heap.HIDDEN]
    hall.see()
    assert hall.confirm() == AskAgain(2, hidden=1)
    hall.see(cards[2].code)
    assert hall.confirm() == AskAgain(3, hidden=2)
    assert len(hall.confirm().count.scored) == 3


def test_a_target_that_was_once_seen_or_in_staffs_hand_needs_no_question(hall, cards):
    hall.see(whole(cards[0]), cards[1].code, cards[2].code, cards[3].code)
    hall.see(cards[0].code, whole(cards[1]), cards[2].code, holed(cards[3]))
    hall.desk.add([Scan(cards[2].code, Source.SERIAL)])
    hall.see(*(card.code for card in cards[:4]))
    assert [verdict.card for verdict in hall.confirm().count.scored.values()] == cards[:3]


def test_only_a_batch_that_has_shown_a_target_is_asked_about_and_a_restart_remembers_it(hall, booth, cards):
    hall.see(cards[0].code)  # as a sticker looks
    assert isinstance(hall.confirm(), Punching)
    hall.desk.pick_team(Team.HEROES)
    hall.see(whole(cards[1]))
    assert isinstance(hall.confirm(), Punching)
    later = Hall(booth)
    later.see(cards[2].code)
    assert later.confirm() == AskAgain(1, hidden=1)
