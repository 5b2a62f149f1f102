import pytest

from engine.cards import Team
from engine.tally.race import STEPS, Gain, race

HOUR = 3_600_000
OPENING = 1_800_000_000_000


@pytest.mark.parametrize("error", [-OPENING, -9 * 8766 * HOUR, 30 * 8766 * HOUR])
def test_a_clock_that_is_years_off_neither_stretches_the_race_nor_loses_its_points(error):
    gains = [Gain(OPENING + hour * HOUR, Team.HEROES, 1) for hour in range(81)]
    gains.insert(41, Gain(OPENING + 40 * HOUR + error, Team.VILLAINS, 7))
    run = race(gains, OPENING + 80 * HOUR)
    assert (run.start, run.end) == (OPENING, OPENING + 80 * HOUR)
    assert (run.heroes[0], run.heroes[-1]) == (0, 81)
    assert run.villains[STEPS // 2 - 2] == 0
    assert run.villains[STEPS // 2 + 2] == run.villains[-1] == 7


def test_one_count_makes_a_race_and_none_does_not():
    run = race([Gain(OPENING, Team.HEROES, 5)], OPENING)
    assert run.start < run.end
    assert run.heroes[-2:] == (0, 5)
    assert race([], OPENING) is None


def counts(start, number, team):
    return [Gain(start + n * HOUR // 6, team, 1) for n in range(number)]


@pytest.mark.parametrize("days", [2, 6, 40])
def test_a_busier_rehearsal_is_where_the_race_starts_and_does_not_squeeze_it(days):
    run = race(counts(OPENING - days * 24 * HOUR, 30, Team.HEROES) + counts(OPENING, 7, Team.VILLAINS), OPENING + HOUR)
    assert (run.start, run.end) == (OPENING, OPENING + HOUR)
    assert set(run.heroes) == {30}
    assert (run.villains[0], run.villains[STEPS // 2 + 2], run.villains[-1]) == (0, 4, 7)


@pytest.mark.parametrize(("later", "hours_now"), [(9, 5), (1, 100)], ids=["a clock days ahead", "a late bonus"])
def test_later_counts_that_are_not_the_event_do_not_take_the_race_over(later, hours_now):
    gains = counts(OPENING, 31, Team.HEROES) + counts(OPENING + 72 * HOUR, later, Team.VILLAINS)
    run = race(gains, OPENING + hours_now * HOUR)
    assert (run.start, run.end, run.villains[-1]) == (OPENING, OPENING + 5 * HOUR, later)
