import json
from dataclasses import replace

import pytest

from engine.cards import Team
from engine.errors import BoothError
from engine.store.database import StoreError
from engine.tally.standing import Score
from kiosk.core import corrections
from kiosk.core.booth import Booth
from kiosk.features.closing import closing
from kiosk.features.desk import last_visit
from kiosk.features.desk.answers import Arrival, AskAgain, NotCounted
from kiosk.features.desk.counting import count
from kiosk.features.desk.desk import PUNCHING, Desk
from kiosk.features.desk.states import Gathering, Punching, Ready
from scanner.camera.presence import Presence
from scanner.scans import Scan, Source
from tests.support.kiosk import look
from tests.support.laptops import exchange, joined, visit


class Hall:
    """A desk with its camera's memory and a clock to wind."""

    def __init__(self, booth):
        self.booth = booth
        self.now = 0.0
        self.presence = Presence()
        self.desk = Desk(booth, self.presence, lambda: self.now)

    def scan(self, *cards):
        return self.desk.add([Scan(card.code, Source.SERIAL) for card in cards])

    def see(self, *cards):
        frame = look(self.now, *(card.code for card in cards))
        self.desk.see(frame, self.presence.observe(frame))

    def undo(self):
        latest = last_visit.changeable(self.booth)
        self.desk.undo(latest, last_visit.lost_by_undo(self.booth, latest))

    def visit(self, team, *cards):
        self.desk.pick_team(team)
        self.scan(*cards)
        return self.desk.confirm()

    @property
    def on_stack(self):
        return [line.verdict.card for line in self.desk.stack.lines.values()]


@pytest.fixture
def hall(booth):
    return Hall(booth)


def heaps(punching):
    count = punching.count
    return [verdict.card for verdict in count.scored.values()], [each.verdict.word for each in count.apart.values()]


def test_points_go_to_the_declared_team_not_the_cards_colour(hall, booth, cards):
    villain = cards[-1]
    hall.visit(Team.HEROES, villain, villain)
    assert booth.ledger.score() == Score(heroes=25)
    assert hall.desk.stack.team is None


def test_nothing_is_counted_without_a_team(hall, booth, cards):
    hall.scan(cards[0])
    assert hall.desk.confirm() is NotCounted.NO_TEAM
    assert booth.ledger.score() == Score()


def test_a_card_counted_elsewhere_meanwhile_is_not_to_be_punched_for_points(hall, booth, cards):
    hall.scan(*cards[:2])
    count(booth, Team.VILLAINS, [Scan(cards[0].code, Source.TYPED)])
    assert heaps(hall.visit(Team.HEROES)) == ([cards[1]], ["already_counted"])
    assert booth.ledger.score() == Score(1, 1)


def test_a_card_that_the_camera_just_added_makes_the_desk_ask_again(hall, booth, cards):
    hall.desk.pick_team(Team.HEROES)
    hall.see(*cards[:3])
    assert hall.desk.confirm() == hall.desk.confirm() == AskAgain(3)
    hall.now += 0.5
    assert hall.desk.confirm().count.points == 3


@pytest.mark.parametrize("ending", ["confirm", "cancel", "take_out"])
def test_the_last_players_cards_never_join_the_next_visit_but_a_reader_overrides(hall, cards, ending):
    hall.desk.pick_team(Team.HEROES)
    hall.see(cards[0])
    hall.now += 2
    getattr(hall.desk, ending)(*([list(hall.desk.stack.lines)] if ending == "take_out" else []))
    hall.see(cards[0], cards[1])
    assert hall.on_stack == [cards[1]]
    hall.scan(cards[0])
    assert hall.on_stack == [cards[1], cards[0]]


def test_a_double_read_after_confirming_leaves_the_punch_list(hall, cards):
    punching = hall.visit(Team.HEROES, cards[0])
    assert hall.scan(cards[0])[0].arrival is Arrival.JUST_SCORED
    assert hall.desk.confirm() is NotCounted.DOUBLE_PRESS
    assert hall.desk.state is punching


@pytest.mark.parametrize("seconds", [PUNCHING, -3600])
def test_the_punching_ends_after_a_minute_or_a_jump_of_the_clock_and_never_returns(hall, cards, seconds):
    hall.visit(Team.HEROES, cards[0])
    hall.now += seconds
    assert hall.desk.state == Ready()
    hall.now = 1
    assert hall.desk.state == Ready()


def test_a_count_that_another_desk_beat_to_every_card_orders_no_punch(hall, booth, cards):
    hall.scan(cards[0])
    visit(booth, Team.VILLAINS, cards[0])
    assert hall.visit(Team.HEROES) is NotCounted.NO_CARDS
    assert isinstance(hall.desk.state, Gathering)


def test_the_order_to_punch_follows_what_a_sync_brings(hall, booth, cards):
    other = joined(booth, "Desk 2", clock_error=-60)
    visit(other, Team.VILLAINS, cards[0])
    hall.visit(Team.HEROES, *cards[:2])
    closing.seal(sealer := joined(other, "Desk 3"), anyway=True)
    exchange(booth, other)
    hall.desk.follow_log()
    assert heaps(hall.desk.state) == ([cards[1]], ["already_counted"])
    exchange(booth, sealer)
    hall.desk.follow_log()
    assert hall.desk.state == Ready()


def test_text_that_is_no_card_stays_off_the_stack(hall, cards):
    hall.scan(cards[0])
    added = hall.desk.add([Scan(text, Source.SERIAL) for text in ("hello", "C" * 16)])
    assert ([each.verdict.word for each in added], hall.on_stack) == (["unknown", "misread"], [cards[0]])


def test_an_undo_is_refused_if_it_would_lose_more_than_staff_were_told(hall, booth, cards):
    hall.visit(Team.HEROES, *cards[:2])
    latest = last_visit.changeable(booth)
    corrections.void(booth, [cards[0].code])
    with pytest.raises(BoothError, match="just changed"):
        hall.desk.undo(latest, [])
    assert isinstance(hall.desk.state, Punching) and booth.score() == Score(2)
    assert Hall(booth).on_stack == []


def test_cards_that_arrive_together_are_a_group(hall, cards):
    hall.see(*cards[:2])
    hall.now += 0.4
    hall.see(*cards[:3])
    hall.now += 2
    hall.see(*cards[:4])
    groups = [line.group for line in hall.desk.stack.lines.values()]
    assert groups[0] == groups[1] == groups[2] != groups[3]


def test_a_kept_card_waits_for_the_next_visit(hall, booth, cards):
    hall.scan(cards[0], cards[6])
    hall.desk.keep_for_next(list(hall.desk.stack.lines)[1:])
    hall.visit(Team.HEROES)
    hall.visit(Team.VILLAINS)
    assert booth.ledger.score() == Score(1, 2)


def test_undo_puts_the_cards_back_and_parks_the_next_players(hall, booth, cards):
    hall.visit(Team.HEROES, cards[0])
    hall.visit(Team.HEROES, *cards[6:8])
    hall.scan(cards[12])
    hall.undo()
    assert (hall.on_stack, hall.desk.stack.subtotal, booth.ledger.score()) == (cards[6:8], 4, Score(1))
    assert [line.verdict.card for line in hall.desk.stack.kept.values()] == [cards[12]]
    with pytest.raises(BoothError, match="no last visit"):
        hall.undo()


def test_a_closed_laptop_keeps_its_last_visit_since_it_could_not_count_it_again(hall, booth, cards):
    hall.visit(Team.HEROES, cards[0])
    closing.close(booth)
    with pytest.raises(BoothError, match="closed"):
        hall.undo()
    assert booth.ledger.score() == Score(1)


def test_the_latest_visit_moves_to_the_other_team(hall, booth, cards):
    hall.visit(Team.HEROES, cards[6])
    last_visit.move(booth, last_visit.changeable(booth))
    hall.desk.follow_log()
    assert (hall.desk.state.count.team, booth.ledger.score()) == (Team.VILLAINS, Score(0, 2))


def test_an_unconfirmed_stack_survives_a_crash_on_its_own_laptop_only(hall, booth, cards):
    hall.desk.pick_team(Team.VILLAINS)
    hall.scan(*cards[:2])
    with Booth.open(booth.folder, booth.laptop) as restarted:
        assert Hall(restarted).desk.stack == hall.desk.stack
    with Booth.open(booth.folder, replace(booth.laptop, id="another")) as elsewhere:
        assert Hall(elsewhere).on_stack == []


def test_a_count_that_cannot_commit_keeps_the_stack_and_orders_no_punch(booth, cards):
    with Booth.open(booth.folder, booth.laptop, patience=0) as impatient, booth.log.writing():
        hall = Hall(impatient)
        with pytest.raises(StoreError, match="Another program"):
            hall.visit(Team.HEROES, cards[0])
        assert (type(hall.desk.state), hall.on_stack) == (Gathering, [cards[0]])


def test_a_flagged_card_scores_nothing(hall, booth, cards):
    hall.scan(cards[0], cards[1])
    hall.desk.flag(list(hall.desk.stack.lines)[:1])
    hall.now += 1
    assert heaps(hall.visit(Team.HEROES)) == ([cards[1]], ["flagged"])
    assert booth.ledger.score() == Score(1)


def test_a_void_keeps_points_a_strike_removes_them_and_a_later_void_leaves_them_removed(hall, booth, cards):
    hall.visit(Team.HEROES, cards[0])
    for strike, heroes, status in ((False, 1, "counted"), (True, 0, "void"), (False, 0, "void")):
        corrections.void(booth, [cards[0].code], strike=strike)
        assert (booth.ledger.score().heroes, booth.ledger.standing(cards[0].code).status) == (heroes, status)


def test_a_stack_in_format_1_keeps_its_holes_and_drops_what_is_no_card(booth, cards):
    def line(text, punched):
        return [{"text": text, "source": "camera", "punched": punched}, 1]

    lines = [line(cards[0].code, True), line(cards[1].code, False), line("hello", False)]
    saved = {"format": 1, "team": "heroes", "lines": lines, "kept": [], "overruled": [cards[1].code.lower()]}
    booth.drafts.put("desk", json.dumps(saved))
    hall = Hall(booth)
    hall.desk.add([Scan(cards[1].code, Source.CAMERA, punched=True)])
    assert [line.verdict.word for line in hall.desk.stack.lines.values()] == ["looks_punched", "counted"]
