import time

import pytest

from engine.cards import Team
from engine.errors import NewerFormat
from engine.store.log import Log
from engine.tally.entries import Setting
from kiosk.core import corrections
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.features.closing import closing
from kiosk.features.tv import tv_score
from kiosk.features.tv.picture import picture
from kiosk.features.tv.tv_score import Counting, TvMode, View, show
from tests.support.laptops import exchange, extra, visit

HEROES, VILLAINS = Team


def test_the_race_ends_on_the_totals_after_corrections(booth, cards):
    corrections.undo(booth, visit(booth, HEROES, cards[0]))
    corrections.move(booth, visit(booth, HEROES, cards[12]), VILLAINS)
    extra(booth, HEROES, 15, "by_value")
    view = picture(booth).view
    assert view.totals == {HEROES: 15, VILLAINS: 5}
    assert (view.race.heroes[-1], view.race.villains[-1], view.rope) == (15, 5, 0.75)


def test_a_bar_has_nine_places_and_nothing_else(booth):
    show(booth, TvMode.BAR)
    extra(booth, VILLAINS, 100)
    views = set()
    for _ in range(70):
        extra(booth, HEROES, 3)
        views.add(picture(booth).view)
    assert views == {View(rope=rope) for rope in (0.18, 0.26, 0.34, 0.42, 0.5, 0.58, 0.66, 0.74, 0.82)}


@pytest.fixture
def behind(booth, cards, tmp_path):
    """A laptop that last heard of the event when the Villains led, 5 to 0."""
    visit(booth, VILLAINS, cards[12])
    laptop = Laptop.this("Behind", tmp_path / "behind")
    with Booth(tmp_path / "behind", laptop, Log.create(None, booth.log.entries())) as other:
        extra(booth, HEROES, 40)
        yield other


@pytest.mark.parametrize("before", [TvMode.EXACT, TvMode.BAR])
def test_a_freeze_from_a_laptop_that_is_behind_leaves_each_tv_as_it_was(booth, cards, behind, before):
    show(booth, before)
    visit(behind, VILLAINS, cards[0])
    then = picture(booth).view
    time.sleep(0.01)
    show(behind, TvMode.FROZEN)
    exchange(booth, behind)
    assert (picture(booth).stage, picture(booth).view) == (TvMode.FROZEN, then)
    assert picture(behind).view.totals == ({HEROES: 0, VILLAINS: 6} if before is TvMode.EXACT else None)
    show(booth, TvMode.EXACT)
    assert picture(booth).view.totals == {HEROES: 40, VILLAINS: 6}


def test_frozen_holds_through_later_entries_a_second_freeze_and_a_night_switched_off(booth, behind, monkeypatch):
    show(booth, TvMode.FROZEN)
    monkeypatch.setattr(tv_score, "SWITCHED_OFF", 0)
    extra(behind, VILLAINS, 100)
    show(behind, TvMode.FROZEN)
    extra(booth, HEROES, 1000)
    exchange(booth, behind)
    with Booth.open(booth.folder, booth.laptop) as restarted:
        assert picture(restarted).view.totals == {HEROES: 40, VILLAINS: 5}


def test_a_tv_that_was_off_shows_the_score_at_the_time_of_the_freeze(booth, behind, monkeypatch):
    picture(behind)
    monkeypatch.setattr(tv_score, "SWITCHED_OFF", 0)
    show(booth, TvMode.FROZEN)
    extra(booth, HEROES, 1000)
    exchange(booth, behind)
    assert picture(behind).view.totals == {HEROES: 40, VILLAINS: 5}


def test_a_freeze_by_the_first_release_shows_the_view_that_it_stored(booth):
    stored = '{"format":1,"mode":"frozen","frozen":{"rope":0.75,"totals":{"heroes":3,"villains":1},"race":null}}'
    booth.record(Setting(name="tv", value=stored))
    assert picture(booth).view == View(rope=0.75, totals={HEROES: 3, VILLAINS: 1})


def test_cards_are_said_to_count_only_until_a_desk_closes(booth, cards, behind):
    visit(behind, HEROES, cards[0])
    said = [picture(booth).counting]
    for desk in (behind, booth):
        closing.close(desk)
        exchange(booth, behind)
        said.append(picture(booth).counting)
    assert said == [Counting.OPEN, Counting.CLOSING, Counting.CLOSED]


def test_a_sealed_result_is_sent_only_once_revealed_and_a_new_seal_hides_it_again(booth, cards):
    first = visit(booth, HEROES, cards[0])
    closing.seal(booth)
    assert (picture(booth).view, picture(booth).winner) == (View(), None)
    corrections.move(booth, first, VILLAINS)
    closing.reveal(booth)
    assert (picture(booth).winner, picture(booth).view.totals) == (HEROES, {HEROES: 1, VILLAINS: 0})
    closing.reopen(booth, "Wrong team")
    closing.seal(booth)
    assert (picture(booth).stage, picture(booth).view) == ("sealed", View())


def test_a_newer_laptops_mode_is_refused_rather_than_taken_for_exact(booth):
    booth.record(Setting(name="tv", value='{"format": 2, "mode": "blurred"}'))
    with pytest.raises(NewerFormat):
        picture(booth)
