import shutil
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cards import Team
from engine.errors import BoothError
from engine.store.log import Author, Log
from engine.store.queries.ledger import Ledger
from engine.tally.entries import EventCreated
from engine.tally.series import Head
from engine.tally.standing import Score
from kiosk.core import corrections
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.features.backup.syncing import sync
from kiosk.features.closing import closing
from tests.support.laptops import YEAR, exchange, extra, joined, visit
from tests.support.shell import Shell

HEROES, VILLAINS = Team


def settle(*laptops):
    """A stick goes round twice."""
    for _ in range(2):
        for laptop in laptops:
            laptop.announce()
        exchange(*laptops)


def holders(booth):
    return [laptop.station for laptop in booth.laptops.listed() if laptop.holds_seal]


def test_a_closed_laptop_without_the_seal_takes_nothing_that_could_change_the_result(booth, cards):
    other = joined(booth, "Desk 2")
    counted = visit(other, HEROES, cards[0])
    closing.close(other)
    exchange(booth, other)
    for change in (
        lambda: extra(other, VILLAINS, 50),
        lambda: corrections.move(other, counted, VILLAINS),
        lambda: corrections.undo(other, counted),
        lambda: corrections.void(other, [cards[0].code], strike=True),
        lambda: closing.take_seal(other),
    ):
        with pytest.raises(BoothError, match="on Desk 1"):
            change()
    assert closing.seal(booth) and other.score() == booth.score() == Score(heroes=1)


def test_a_seal_waits_for_a_closed_holder_until_it_hands_the_seal_over(booth, shell, tmp_path):
    stick, other = tmp_path / "stick", Shell(tmp_path / "other", tmp_path / "other-home")
    shell.run("sync", stick)
    other.run("--station", "TV", "sync", stick)
    for each in (shell, other, shell, other):
        each.run(*(["--station", "TV"] if each is other else []), "close")
        each.run("sync", stick)
    shell.run("bonus", 50, "--team", "villains", "--reason", "Cosplay")
    assert "closed (holds the seal)" in other.run("seal", exits=1).stderr
    assert "TV (" in shell.run("give-seal", "Nobody", exits=1).stderr
    shell.run("give-seal", "tv")
    shell.run("bonus", 1, "--team", "villains", "--reason", "Too late", exits=1)
    for each in (shell, other):
        each.run("sync", stick)
    other.run("bonus", 7, "--team", "heroes", "--reason", "Quiz")
    sealed = other.json("seal")
    assert (sealed["heroes"], sealed["villains"], sealed["without"]) == (7, 50, [])
    assert "held by TV" in shell.run("reopen", "--reason", "One more", exits=1).stderr


def test_a_closed_laptop_is_reopened_by_the_holder_whose_seal_then_waits_for_it(booth, cards):
    other = joined(booth, "Desk 2")
    closing.close(other)
    exchange(booth, other)
    for all_laptops in (False, True):
        with pytest.raises(BoothError, match="held by Desk 1"):
            closing.reopen(other, "One more", all_laptops=all_laptops)
    closing.reopen(booth, "One more", all_laptops=True)
    exchange(booth, other)
    visit(other, HEROES, cards[0])
    with pytest.raises(closing.NotReady, match="Desk 2 has not closed"):
        closing.seal(booth)


def test_reopening_without_the_lost_holder_takes_the_seal(booth):
    other = joined(booth, "Desk 2")
    closing.seal(other, anyway=True)
    closing.reopen(other, "A prize", taking_seal=True)
    closing.close(other)
    extra(other, VILLAINS, 50)
    settle(booth, other)
    assert holders(booth) == ["Desk 2"] and booth.score() == Score(villains=50)


def test_two_laptops_that_take_the_seal_of_a_lost_one_while_apart_wait_for_each_other(booth):
    first, second = joined(booth, "First"), joined(booth, "Second", YEAR)
    for laptop in (first, second):
        closing.take_seal(laptop)
        closing.close(laptop)
    exchange(first, second)
    extra(first, HEROES, 50)
    assert [each.station for each in closing.not_ready(second)] == ["Desk 1", "First"]
    settle(first, second)
    assert holders(first) == holders(second) == ["Desk 1", "Second"]
    with pytest.raises(BoothError, match="is closed"):
        extra(first, HEROES, 1)
    closing.seal(second, anyway=True)
    assert (second.score(), closing.stage(second).sealed.without) == (Score(heroes=50), ("Desk 1",))


@pytest.mark.parametrize("way", ["given", "taken"])
def test_a_clone_of_the_holder_holds_the_seal_too_until_one_of_them_is_chosen(booth, tmp_path, way):
    home = shutil.copytree(booth.laptop.home, tmp_path / "cloned-home")
    twin = Laptop(home, booth.laptop.id, "Clone")
    with Booth.open(shutil.copytree(booth.folder, tmp_path / "cloned"), twin) as clone:

        def carry_stick():
            for each in (booth, clone) * 2:
                sync(each.folder, each.laptop, tmp_path / "stick")

        for each in (booth, clone):
            closing.close(each)
        carry_stick()
        assert [each.station for each in closing.not_ready(booth)] == ["Clone"]
        closing.give_seal(clone, closing.find_laptop(clone, "Desk 1")) if way == "given" else closing.take_seal(booth)
        carry_stick()
        assert holders(booth) == holders(clone) == ["Desk 1"] and closing.not_ready(booth) == []
        with pytest.raises(BoothError, match="is closed"):
            extra(clone, HEROES, 1)


STEPS = st.sampled_from(["bonus", "take", "give", "reopen", "hear part", *["close"] * 3, *["hear"] * 4])


@settings(max_examples=150)
@given(st.lists(st.tuples(STEPS, st.integers(0, 2), st.integers(1, 2)), min_size=25, max_size=40), st.randoms())
def test_once_a_seal_would_ask_nothing_no_other_laptop_has_or_takes_anything_more(laptop, tmp_path, steps, chance):
    log = Log.create(None, [Author("L0", "L0").sign(EventCreated(name="Con"), head=Head())])
    seed = Booth(tmp_path, laptop, log)
    log.db.run("UPDATE entries SET born_here = 1")
    laptops = [
        Booth(tmp_path, Laptop(laptop.home, "L0", "L0"), log),
        joined(seed, "L1", YEAR),
        joined(seed, "L2", -YEAR),
    ]
    settle(*laptops)
    for step, who, offset in steps:
        here, there = laptops[who], laptops[(who + offset) % 3]
        with suppress(BoothError):
            if step == "bonus":
                extra(here, HEROES, 1)
            elif step == "close":
                closing.close(here)
            elif step == "reopen":
                closing.reopen(here, "More players", all_laptops=offset == 1)
            elif step == "take":
                closing.take_seal(here)
            elif step == "give":
                closing.give_seal(here, closing.find_laptop(here, there.laptop.station))
            else:
                here.log.merge(entry for entry in there.log.entries() if step == "hear" or chance.random() < 0.6)
                here.announce()
        for sealer in laptops:
            if not closing.not_ready(sealer):
                everything = Log.create(None, [entry for each in laptops for entry in each.log.entries()])
                assert sealer.score() == Ledger(everything).score()
                others = [each for each in laptops if each is not sealer]
                assert all(each.counting_closed and not each.laptops.own_grants() for each in others)
    settle(*laptops)
    assert len(holders(laptops[0])) == 1
