from hypothesis import given
from hypothesis import strategies as st

from engine.tally.series import Head, Link, branches


@st.composite
def clones(draw):
    """Each laptop's links, from the first. A clone starts from some point of an earlier laptop."""
    laptops = []
    for name in "abc"[: draw(st.integers(1, 3))]:
        original = draw(st.sampled_from(laptops)) if laptops else []
        links = original[: draw(st.integers(0, max(0, len(original) - 1)))]
        for _ in range(draw(st.integers(1, 5))):
            links = [*links, Link(len(links) + 1, f"{name}{len(links)}", links[-1].id if links else None)]
        laptops.append(links)
    return laptops


@given(clones())
def test_with_every_entry_each_laptop_has_just_its_own_branch(laptops):
    found = branches({link for links in laptops for link in links}, Head(*laptops[0][-1][:2]))
    expected = [(tuple(link.id for link in links), 0, links is laptops[0]) for links in laptops]
    assert sorted((branch.ids, branch.missing, branch.own) for branch in found) == sorted(expected)


@given(clones(), st.data())
def test_a_gap_before_an_entry_that_is_here_is_never_overlooked(laptops, data):
    held = data.draw(st.sets(st.sampled_from(sorted({link for links in laptops for link in links}))))
    ids = {link.id for link in held}
    found = branches(held)
    assert any(branch.missing for branch in found) == any(link.previous and link.previous not in ids for link in held)
    assert {each for branch in found for each in branch.ids} == ids


@given(st.sets(st.integers(1, 12)))
def test_gaps_never_make_one_laptop_two(numbers):
    held = [Link(n, f"a{n}", f"a{n - 1}" if n > 1 else None) for n in numbers]
    [branch] = branches(held, Head(12, "a12"))
    assert (branch.missing, branch.own) == (12 - len(numbers), True)
