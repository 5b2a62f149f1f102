import pytest

from engine.cards import Team
from engine.errors import NewerFormat
from engine.tally.entries import Setting
from kiosk.core import corrections
from kiosk.core.booth import Booth
from kiosk.features.closing import closing
from kiosk.features.tv.scoreboard import Mode, View, picture, show
from tests.support.laptops import YEAR, exchange, extra, joined, visit

HEROES, VILLAINS = Team


def test_the_race_ends_on_the_totals_after_corrections(booth, cards):
    corrections.undo(booth, visit(booth, HEROES, cards[0]))
    corrections.move(booth, visit(booth, HEROES, cards[12]), VILLAINS)
    extra(booth, HEROES, 15, "by_value")
    view = picture(booth).view
    assert view.totals == {HEROES: 15, VILLAINS: 5}
    assert (view.race.heroes[-1], view.race.villains[-1], view.rope) == (15, 5, 0.75)


def test_a_bar_has_nine_places_and_nothing_else(booth):
    show(booth, Mode.BAR)
    extra(booth, VILLAINS, 100)
    views = set()
    for _ in range(70):
        extra(booth, HEROES, 3)
        views.add(picture(booth).view)
    assert views == {View(rope=rope) for rope in (0.18, 0.26, 0.34, 0.42, 0.5, 0.58, 0.66, 0.74, 0.82)}


@pytest.mark.parametrize("before", [Mode.EXACT, Mode.BAR])
def test_frozen_holds_through_a_restart_and_on_other_laptops(booth, cards, before):
    slow = joined(booth, "Slow", -3 * YEAR)
    visit(slow, VILLAINS, cards[12])
    first = visit(booth, HEROES, cards[0])
    show(booth, before)
    then = picture(booth).view
    show(booth, Mode.FROZEN)
    corrections.undo(booth, first)
    exchange(booth, slow)
    show(slow, Mode.FROZEN)
    with Booth.open(booth.folder, booth.laptop) as restarted:
        assert picture(restarted).view == picture(slow).view == then
    show(slow, Mode.EXACT)
    assert picture(slow).view.totals == {HEROES: 0, VILLAINS: 5}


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
