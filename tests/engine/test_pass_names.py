from itertools import combinations
from math import gcd

import pytest

from engine.cards import Team
from engine.errors import BoothError
from engine.pass_names import NAMES, new_names


def test_every_number_of_either_ring_has_a_name_of_its_own():
    for ring in NAMES.values():
        lists = ring.titles, ring.qualities, ring.animals
        assert all(gcd(len(one), len(other)) == 1 for one, other in combinations(lists, 2))
        words = [word for each in lists for word in each]
        assert len(set(words)) == len(words)
    assert not set(NAMES[Team.HEROES].titles) & set(NAMES[Team.VILLAINS].titles)


def test_the_longest_name_fits_a_sticker_and_a_line_of_the_tv():
    for ring in NAMES.values():
        longest = " ".join(max(words, key=len) for words in (ring.titles, ring.qualities, ring.animals))
        assert len(longest) <= 32 and longest.isascii() and longest.istitle()


def test_a_run_steps_over_taken_names_and_round_the_ring(monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda size: size - 10)
    first = new_names(Team.HEROES, 5000, ())
    assert len({*first, *new_names(Team.HEROES, 5000, set(first))}) == 10_000


def test_running_out_of_names_is_refused():
    with pytest.raises(BoothError, match="names left for Villains"):
        new_names(Team.VILLAINS, len(NAMES[Team.VILLAINS]) + 1, ())
