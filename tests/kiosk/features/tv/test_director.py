import pytest

from engine.cards import Team
from engine.games.duel.rules import TAKE_BACK, Duel, Terms
from engine.games.game import Seat
from harness.browser import StoppedClock
from kiosk.core import corrections
from kiosk.features.cards.styling import restyle
from kiosk.features.closing import closing
from kiosk.features.games.duel import on_show
from kiosk.features.games.duel.duelling import reveal
from kiosk.features.games.duel.on_show import DuelView, duel_on_show, put_on_show, take_off_show
from kiosk.features.tv.director import UNWATCHED_AFTER_S, Director, Lists
from kiosk.features.tv.moments import MOMENT_S, MOST_WAITING, Moment
from kiosk.features.tv.tv_score import TvMode, show
from tests.support.laptops import exchange, joined, visit

HEROES, VILLAINS = Team


@pytest.fixture
def clock(monkeypatch):
    clock = StoppedClock()
    monkeypatch.setattr(on_show, "time", type("Time", (), {"time": clock}))
    return clock


@pytest.fixture
def after(booth, clock):
    """Return what is on show after so many seconds."""
    director = Director(booth)
    director.broadcast(clock.now)

    def scene(seconds=0):
        clock.now += seconds
        return director.broadcast(clock.now).scene

    return scene


def played(booth, cards, hands):
    duel = Duel(Terms(hands=hands))
    for number, card in enumerate(cards):
        duel, _ = duel.apply(reveal(booth, Seat(number % 2 + 1), card.code))
    return duel


def test_a_visit_is_big_only_if_it_beats_most_before_it(booth, cards, after):
    visit(booth, HEROES, cards[0])
    visit(booth, HEROES, cards[1], cards[-1])
    visit(booth, HEROES, *cards[12:15])
    assert (after().points, after().card) == (26, cards[-1].design)
    assert isinstance(after(MOMENT_S), Lists)


def test_a_moment_follows_a_move_and_ends_with_an_undo(booth, cards, after):
    big = visit(booth, HEROES, cards[-1])
    assert after().team is HEROES
    corrections.move(booth, big, VILLAINS)
    assert after(1).team is VILLAINS
    corrections.undo(booth, big)
    assert isinstance(after(), Lists)


def test_a_visit_from_before_the_tv_was_watched_or_while_the_score_was_hidden_has_no_moment(booth, cards, after):
    visit(booth, HEROES, cards[18])
    assert isinstance(after(UNWATCHED_AFTER_S + 1), Lists)
    show(booth, TvMode.BAR)
    visit(booth, HEROES, cards[-1])
    assert isinstance(after(), Lists)
    show(booth, TvMode.EXACT)
    assert isinstance(after(), Lists)


def test_another_laptops_visit_has_a_moment_only_if_it_is_recent(booth, cards, after):
    slow, quick = joined(booth, "By stick", clock_error=-3600), joined(booth, "Paired")
    visit(slow, HEROES, cards[18])
    exchange(booth, slow)
    assert isinstance(after(), Lists)
    visit(quick, HEROES, cards[-1])
    exchange(booth, quick)
    assert after().points == 25


@pytest.mark.parametrize(("seen", "comes_back"), [(1, True), (MOMENT_S - 1, False)])
def test_a_duel_takes_the_screen_at_once_and_only_a_moment_that_had_hardly_begun_returns(
    booth, cards, after, seen, comes_back
):
    visit(booth, HEROES, cards[-1])
    after()
    after(seen)
    put_on_show(booth, Duel(Terms()))
    assert isinstance(after(), DuelView)
    take_off_show(booth)
    assert isinstance(after(1), Moment) is comes_back
    assert isinstance(after(MOMENT_S - 1), Moment) is comes_back


def test_a_rush_of_moments_keeps_the_first_and_the_biggest(booth, after):
    tens = [card for card, _ in booth.ledger.cards() if card.design.points == 10]
    best = [card for card, _ in booth.ledger.cards() if card.design.points == 25]
    for stack in (tens[:1], tens[1:3], tens[3:6], best[:2], tens[6:12], best[2:]):
        visit(booth, HEROES, *stack)
    assert [after(MOMENT_S).points for _ in range(MOST_WAITING)] == [10, 50, 60, 100]
    assert isinstance(after(MOMENT_S), Lists)


def test_a_duel_leaves_the_tv_when_it_is_abandoned_and_for_the_reveal(booth, cards, clock, after):
    put_on_show(booth, played(booth, cards[:1], 5), [Seat.FIRST])
    assert after().players[0].face_down
    assert duel_on_show(booth, clock.now + on_show.ABANDONED_AFTER_S) is None
    closing.seal(booth)
    assert isinstance(after(), DuelView)
    closing.reveal(booth)
    assert not isinstance(after(), DuelView)


def test_a_hand_stays_for_its_time_when_the_next_card_is_laid_at_once(booth, cards, after):
    put_on_show(booth, played(booth, cards[:2], 5))
    put_on_show(booth, played(booth, cards[:3], 5), [Seat.FIRST])
    assert after(on_show.SHORTEST_VIEW_S - 1).hand.reason == "Paper beats rock"
    assert (after(1).hand, after().number) == (None, 2)


def test_a_last_hand_that_is_taken_back_never_shows_its_result(booth, cards, after):
    duel = played(booth, cards[:2], 1)
    put_on_show(booth, duel)
    put_on_show(booth, duel.apply(TAKE_BACK)[0], interrupt=True)
    assert not any(after(1).over or after().hand for _ in range(10))


def test_the_tv_catches_up_with_players_who_hammer_a_key(booth, cards, clock):
    for count in range(2, 30, 2):
        put_on_show(booth, played(booth, cards[:count], 20))
    assert duel_on_show(booth, clock.now + on_show.LONGEST_BACKLOG_S + on_show.SHORTEST_VIEW_S).number == 14


def test_a_face_is_drawn_afresh_in_a_new_look(booth, cards, clock):
    director = Director(booth)
    put_on_show(booth, played(booth, cards[:2], 5))
    before = director.broadcast(clock.now).images().keys()
    restyle(booth, colours={"heroes": "teal"})
    assert len(before | director.broadcast(clock.now).images().keys()) == 4
