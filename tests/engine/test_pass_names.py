from itertools import combinations

import pytest

from engine.errors import BoothError
from engine.pass_names import MOST_NAMES, WORDS, new_names


def test_no_word_is_listed_twice():
    words = [word for each in WORDS for word in each]
    assert len(set(words)) == len(words)


def test_a_name_fits_a_sticker_and_a_line_of_the_tv():
    assert all(len(name) <= 32 and name.isascii() and name.istitle() for name in new_names(10_000, ()))


def test_a_laptop_repeats_the_words_of_no_name_that_it_knows():
    released = {name[:-3] for name in new_names(5000, ())}  # they had no number
    first = new_names(5000, released)
    second = new_names(5000, {*released, *first})
    assert len(released | {name[:-3] for name in first + second}) == 15_000


def test_laptops_that_are_apart_share_a_name_or_two_at_worst():
    laptops = [set(new_names(1000, ())) for _ in range(100)]
    shared = [len(one & other) for one, other in combinations(laptops, 2)]
    assert max(shared) <= 2 and sum(shared) < len(shared) / 20


def test_running_out_of_names_is_refused():
    with pytest.raises(BoothError, match="at most 200,000 passes"):
        new_names(MOST_NAMES + 1, ())
