import pytest

from engine.cards import Team
from engine.teams import STANDARD_TEAMS
from kiosk.features.desk.desk import PASS_WAITS_S
from kiosk.features.desk.states import Ready
from kiosk.features.passes.making import make_passes
from kiosk.features.passes.voiding import set_void
from tests.support.desk import Hall
from tests.support.kiosk import sighting


def test_a_pass_picks_the_team_and_credits_one_visit_only(hall, cards, passes):
    hall.see(passes[1], cards[0])
    assert (hall.f5(), hall.credited) == ("√ Counted", (passes[1], Team.VILLAINS))
    hall.see(seconds=5)  # its wearer turns away, and lingers
    hall.see(passes[1], cards[1])
    assert "which team?" in hall.f5()


def test_a_team_key_outranks_a_pass_that_was_just_scanned_which_is_still_credited(hall, cards, passes):
    hall.scan(passes[0])
    hall.visit(Team.VILLAINS, cards[0])
    assert hall.credited == (passes[0], Team.VILLAINS)


def test_passes_of_both_teams_in_view_stop_the_count_until_one_is_scanned(hall, cards, passes):
    hall.see(*passes, cards[0])
    assert "which team?" in hall.f5()
    hall.scan(passes[1])
    hall.see(*passes, cards[0])
    hall.f5()
    assert hall.credited == (passes[1], Team.VILLAINS)


@pytest.mark.parametrize("picked", [None, 0, 1])
def test_of_two_passes_of_one_team_f5_credits_neither_and_f6_the_picked_one(hall, booth, cards, picked):
    both = make_passes(booth, Team.HEROES, 2)
    hall.see(*both, cards[0])
    assert "2 passes: whose visit" in hall.f5()
    player = None if picked is None else both[picked]
    hall.f6(player) if player else hall.f5()
    assert hall.credited == (player, Team.HEROES)


def test_a_pass_with_no_cards_lapses_and_one_with_cards_survives_a_restart(hall, booth, cards, passes):
    hall.scan(passes[0])
    assert Hall(booth).desk.state == Ready()
    hall.wait(30)
    assert hall.desk.state == Ready()
    hall.scan(passes[0], cards[0])
    later = Hall(booth, hall.now)
    later.f5()
    assert later.credited == (passes[0], Team.HEROES)


@pytest.mark.parametrize("seconds", [5, PASS_WAITS_S + 1])
def test_a_badge_waits_behind_the_order_to_punch_but_not_for_long_out_of_view(hall, cards, passes, seconds):
    hall.visit(Team.HEROES, cards[0])
    hall.see(passes[1])
    hall.see(seconds=seconds)
    assert hall.to_punch
    hall.scan(cards[1])
    assert hall.desk.stack.player == (passes[1] if seconds < PASS_WAITS_S else None)


def test_an_undo_brings_the_pass_back_and_a_void_takes_it_away(hall, booth, cards, passes):
    hall.scan(passes[0], cards[0])
    hall.f5()
    hall.undo()
    assert hall.desk.stack.player == passes[0]
    set_void(booth, passes[0].code, void=True)
    hall.desk.follow_log()
    assert "pass is void" in hall.headline
    hall.scan(passes[0])
    assert "which team?" in hall.f5()


async def test_a_bystanders_pass_can_be_taken_out(kiosk, booth, cards, passes):
    hero, villain = passes
    async with kiosk() as driver:
        await driver.scan(hero.code, cards[0].code)
        await driver.see(sighting(villain.code, 400))
        await driver.shows("A pass of the other team is in view")
        await driver.press("up", "delete")
        await driver.shows(f"Took out {villain.name}")
        await driver.press("f5")
        await driver.shows("PUNCH 1 card")
    assert [(each.name, each.points) for each in booth.passes.collectors()] == [(hero.name, 1)]


async def test_the_order_to_punch_tells_of_a_first_legendary_card(kiosk, cards, passes):
    async with kiosk() as driver:
        await driver.scan(passes[0].code, cards[-1].code)
        await driver.press("f5")
        await driver.shows("First legendary card")
        await driver.scan(cards[0].code)
        await driver.press("f2", "f5")
        await driver.until(lambda: "PUNCH" in driver.text and "legendary" not in driver.text)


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
            said = [each for each in segments if "PUNCH" in each.text or player.name[:20] in each.text]  # it may wrap
            assert [each.style.bgcolor.name for each in said] == [STANDARD_TEAMS[player.team].fill] * 2


async def test_a_good_card_that_is_scanned_during_punch_is_listed_as_not_counted(kiosk, cards, passes):
    async with kiosk() as driver:
        now = driver.desk.clock()
        driver.desk.clock = lambda: now
        await driver.scan(passes[0].code, cards[0].code)
        await driver.press("f5")
        await driver.scan(cards[1].code)
        await driver.shows(f"X Not counted {cards[1].design.name}")
