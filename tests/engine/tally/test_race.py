import pytest

from engine.cards import Team
from engine.tally.race import STEPS, Gain, race

HOUR = 3_600_000
OPENING = 1_800_000_000_000


@pytest.mark.parametrize("error", [-OPENING, -9 * 8766 * HOUR, 30 * 8766 * HOUR])
def test_a_clock_that_is_years_off_neither_stretches_the_race_nor_loses_its_points(error):
    gains = [Gain(OPENING + hour * HOUR, Team.HEROES, 1) for hour in range(81)]
    gains.insert(41, Gain(OPENING + 40 * HOUR + error, Team.VILLAINS, 7))
    run = race(gains)
    assert (run.start, run.end) == (OPENING, OPENING + 80 * HOUR)
    assert (run.heroes[0], run.heroes[-1]) == (0, 81)
    assert run.villains[STEPS // 2 - 2] == 0
    assert run.villains[STEPS // 2 + 2] == run.villains[-1] == 7


def test_one_count_makes_a_race_and_none_does_not():
    run = race([Gain(OPENING, Team.HEROES, 5)])
    assert run.start < run.end
    assert run.heroes[-2:] == (0, 5)
    assert race([]) is None
