"""What the camera adds to a scan: holes, and cards that it has not read."""

from dataclasses import replace

import pytest

from engine.cards import Team
from engine.tally.verdicts import Countable, LooksPunched
from kiosk.features.desk.counting import Receipt
from kiosk.features.desk.desk import AskAgain, Desk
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
        self.desk.add([each.scan for each in self.presence.observe(frame)])
        return self.desk.watch(frame)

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
    assert [verdict.card for verdict in hall.confirm().counted] == [cards[1]]


def test_staffs_word_outlasts_the_camera_a_restart_and_a_wait_for_the_next_visit(hall, booth, cards):
    hall.see(holed(cards[0]))
    hall.desk.overrule(hall.desk.stack.suspects)
    later = Hall(booth)
    assert later.see(holed(cards[0])) == []
    later.desk.keep_for_next(list(later.desk.stack.lines))
    later.desk.add([Scan(cards[0].code, Source.SERIAL)])
    later.see(holed(cards[0]))
    assert later.confirm().points == 1


def test_a_card_whose_count_was_undone_never_looks_punched(hall, cards):
    hall.see(cards[0].code)
    hall.confirm()
    hall.desk.undo_latest()
    assert hall.see(holed(cards[0])) == []
    assert hall.verdicts == [Countable]


def test_an_unread_card_makes_confirming_two_steps_that_a_double_press_cannot_take(hall, cards):
    hall.see(cards[0].code, unread=(MISSED,))
    assert hall.confirm() == AskAgain(1, unread=1)
    assert hall.confirm(after=0.1) == AskAgain(1, unread=1)
    assert isinstance(hall.confirm(after=0.4), Receipt)
    assert hall.desk.left_unread == 1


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
    assert isinstance(hall.confirm(after=3), Receipt)
