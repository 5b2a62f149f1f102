import pytest

from engine.cards import Team
from kiosk.features.desk.answers import NotCounted
from kiosk.features.desk.desk import PASS_WAITS
from kiosk.features.desk.states import Heap, Punching, Ready
from kiosk.features.passes.voiding import set_void
from kiosk.ui.palette import TEAM_FILL
from tests.kiosk.features.desk.test_desk import Hall
from tests.support.kiosk import sighting


@pytest.fixture
def hall(booth):
    return Hall(booth)


def credited(hall):
    hall.now += 2
    count = hall.desk.confirm().count
    return hall.booth.passes.player_of(count.visit), hall.booth.ledger.visit(count.visit).team


def test_a_pass_picks_the_team_and_credits_one_visit_only(hall, cards, passes):
    hall.see(passes[1], cards[0])
    assert credited(hall) == (passes[1], Team.VILLAINS)
    assert not hall.desk.state.count.apart and hall.desk.heap_of(passes[1].code) is Heap.PASS
    for _ in range(10):  # its wearer turns away, and lingers
        hall.now += 0.5
        hall.see()
    hall.see(passes[1], cards[1])
    hall.now += 2
    assert hall.desk.confirm() is NotCounted.NO_TEAM


@pytest.mark.parametrize("key_first", [True, False])
def test_a_team_key_outranks_the_pass_which_is_still_credited(hall, cards, passes, key_first):
    steps = [lambda: hall.desk.pick_team(Team.VILLAINS), lambda: hall.scan(passes[0], cards[0])]
    for step in steps if key_first else steps[::-1]:
        step()
    assert credited(hall) == (passes[0], Team.VILLAINS)


def test_two_in_view_stop_the_count_until_one_is_scanned(hall, cards, passes):
    hall.see(*passes, cards[0])
    assert hall.desk.stack.team is None and hall.desk.confirm() is NotCounted.WHOSE_PASS
    hall.scan(passes[1])
    hall.presence.release(passes[0].code)
    hall.see(*passes, cards[0])
    assert credited(hall) == (passes[1], Team.VILLAINS)


def test_a_pass_with_no_cards_lapses_and_one_with_cards_survives_a_restart(hall, booth, cards, passes):
    hall.scan(passes[0])
    assert Hall(booth).desk.state == Ready()
    hall.now += PASS_WAITS
    assert hall.desk.state == Ready()
    hall.scan(passes[0], cards[0])
    hall.now += 10 * PASS_WAITS
    assert hall.desk.stack.passes.player == passes[0]
    assert credited(Hall(booth)) == (passes[0], Team.HEROES)


def test_the_next_players_badge_waits_behind_the_order_to_punch(hall, cards, passes):
    hall.visit(Team.HEROES, cards[0])
    hall.see(passes[1])
    assert isinstance(hall.desk.state, Punching)
    hall.scan(cards[1])
    assert credited(hall) == (passes[1], Team.VILLAINS)


def test_a_badge_that_shows_only_as_its_wearer_leaves_does_not_credit_the_next_player(hall, cards, passes):
    hall.visit(Team.HEROES, cards[0])
    hall.see(passes[0])
    hall.now += 5
    hall.scan(cards[1])
    assert hall.desk.confirm() is NotCounted.NO_TEAM


def test_an_undo_brings_the_pass_back_and_a_void_takes_it_away(hall, booth, cards, passes):
    hall.scan(passes[0], cards[0])
    credited(hall)
    hall.undo()
    assert hall.desk.stack.passes.player == passes[0]
    set_void(booth, passes[0].code, void=True)
    hall.desk.follow_log()
    hall.scan(passes[0])
    assert hall.desk.confirm() is NotCounted.NO_TEAM


async def test_the_desk_asks_whose_pass_it_is_and_a_wrong_one_can_be_taken_out(kiosk, booth, cards, passes):
    hero, villain = passes
    async with kiosk() as driver:
        now = [0]
        driver.desk.clock = lambda: now[0]
        await driver.scan(hero.code)
        await driver.shows(f"Counting for Heroes: {hero.name}")
        await driver.press("f4", "f6", "delete")
        await driver.shows("Took out")
        await driver.scan(hero.code)
        now[0] += PASS_WAITS
        await driver.shows("Next player")
        await driver.see(sighting(hero.code, 100), sighting(villain.code, 400), sighting(cards[0].code, 700))
        await driver.shows("2 passes: whose visit")
        await driver.press("f5", "down", "down", "f5")
        await driver.shows(f"Counting for Villains: {villain.name}")
        now[0] += 2
        await driver.press("f5")
        await driver.shows("PUNCH 1 card")
    assert [(each.name, each.points) for each in booth.passes.collectors()] == [(villain.name, 1)]


def test_the_shell_takes_a_pass_as_an_option_or_among_the_cards(shell, booth, cards, passes):
    (hero, villain), (a, b, c, d) = passes, (card.code for card in cards[:4])
    counted = shell.json("count", "--pass", villain.code, a)
    assert (counted["player"], counted["team"]) == (villain.name, "villains")
    assert shell.json("count", "--pass", villain.code, "--team", "heroes", b)["team"] == "heroes"
    counted = shell.json("count", "-", stdin=f"{hero.code}\n{c}\n")
    assert (counted["player"], [each["code"] for each in counted["cards"]]) == (hero.name, [c])
    assert "--pass" in shell.run("count", hero.code, villain.code, d, exits=1).stderr
    shell.run("count", d, exits=2)
    set_void(booth, hero.code, void=True)
    assert "void" in shell.run("count", "--pass", hero.code, d, exits=1).stderr
    assert not booth.ledger.standing(d).used


async def test_each_order_to_punch_is_all_in_its_own_teams_colour(kiosk, cards, passes):
    async with kiosk() as driver:
        for player, card in zip(passes, cards, strict=False):
            await driver.scan(player.code, card.code)
            await driver.press("f5")
            await driver.shows("PUNCH 1 card")
            segments = [segment for strip in driver.app.screen._compositor.render_strips() for segment in strip]
            said = [each for each in segments if "PUNCH" in each.text or player.name in each.text]
            assert [each.style.bgcolor.name for each in said] == [TEAM_FILL[player.team]] * 2
