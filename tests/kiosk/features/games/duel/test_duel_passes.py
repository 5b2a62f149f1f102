import re

from engine.cards import Team
from engine.games.game import Seat
from engine.pass_names import LONGEST_PASS_NAME
from kiosk.features.games.duel import AGAINST_KIOSK
from kiosk.features.games.seating import seat_pass
from kiosk.features.passes.making import make_passes
from kiosk.features.passes.voiding import set_void
from tests.support.kiosk import sighting
from tests.support.laptops import visit

ONE_HAND = ("down", "down", *["left"] * 4)


def duels(booth):
    return {each.name: (each.wins, each.losses) for each in booth.passes.duellists()}


async def test_two_passes_name_a_duel_and_only_its_final_result_is_on_the_ladder(kiosk, booth, cards, passes):
    (hero, villain), (rock, paper, scissors) = passes, (card.code for card in cards[:3])
    async with kiosk() as driver:
        await driver.open("Duel")
        await driver.scan(villain.code, villain.code, hero.code)
        await driver.press(*ONE_HAND, "f5")
        assert driver.app.screen.table.duel.terms.teams == (villain.team, hero.team)
        await driver.scan(hero.code)
        await driver.shows("That is a pass")
        await driver.scan(rock, paper)
        await driver.shows(f"{hero.name.upper()} WINS THE DUEL")
        assert "Won 1 card, worth 1 point" in driver.text and "on the ladder" in driver.text
        assert duels(booth) == {hero.name: (1, 0), villain.name: (0, 1)}
        await driver.press("f7", "f6")
        assert duels(booth) == {}
        await driver.scan(rock, scissors)
        assert duels(booth) == {hero.name: (0, 1), villain.name: (1, 0)}
        await driver.press("f5")
        await driver.scan(rock, scissors)
        assert duels(booth)[villain.name] == (2, 0)
        await driver.press("escape")
        await driver.shows("Show a pass")
        assert hero.name not in driver.text
    assert booth.score().heroes == booth.score().villains == 0


async def test_the_camera_seats_a_pass_on_its_side_and_the_table_lets_everything_stay_in_view(kiosk, cards, passes):
    badges = sighting(passes[0].code, 900), sighting(passes[1].code, 100)
    async with kiosk() as driver:
        await driver.open("Duel")
        await driver.see(*badges)
        await driver.press("f5")
        assert driver.app.screen.table.duel.terms.names == (passes[1].name, passes[0].name)
        for _ in range(2):
            await driver.see(*badges, sighting(cards[0].code, 300), sighting(cards[1].code, 700))
        await driver.shows("Paper beats rock")
        assert not any(word in driver.text.lower() for word in ("refused", "remove", "away"))


async def test_a_resumed_duel_keeps_its_passes_and_a_void_one_keeps_it_off_the_ladder(kiosk, booth, cards, passes):
    async with kiosk() as driver:
        await driver.open("Duel")
        await driver.scan(*(each.code for each in passes))
        await driver.press(*ONE_HAND, "f5")
        await driver.scan(cards[0].code)
    set_void(booth, passes[0].code, void=True)
    async with kiosk() as driver:
        await driver.open("Duel")
        await driver.scan(passes[0].code)
        await driver.shows("pass is void")
        await driver.press("f6")
        await driver.scan(cards[1].code)
        await driver.shows(f"{passes[1].name.upper()} WINS THE DUEL")
        assert "Not on the ladder" in driver.text and duels(booth) == {}


async def test_a_used_card_that_is_won_is_worth_no_points(kiosk, booth, cards, passes):
    visit(booth, passes[0].team, cards[0])
    async with kiosk() as driver:
        await driver.open("Duel")
        await driver.press(*ONE_HAND, "down", "left", "f5")
        await driver.scan(cards[0].code, cards[1].code)
        await driver.shows("Won 1 card, worth 0 points")


def test_a_third_pass_begins_a_new_pair(booth, passes):
    [third] = make_passes(booth, passes[0].team, 1)
    assert seat_pass(dict(zip(Seat, passes, strict=True)), third) == {Seat.FIRST: third}


async def test_the_longest_name_cuts_no_headline_at_80_columns(kiosk, booth, cards, monkeypatch):
    name = "N" * 32
    monkeypatch.setattr("kiosk.features.passes.making.new_names", lambda *_: [name])
    [player] = make_passes(booth, cards[0].design.team, 1)
    async with kiosk() as driver:
        await driver.open("Duel")
        await driver.scan(player.code)
        await driver.press("down", "right", "f5")  # both play for the Heroes
        await driver.shows(f"{name}: show your card")
        assert "No picture" not in driver.text
        await driver.scan(cards[0].code, cards[3].code)
        await driver.shows(f"{name} takes both cards")
        assert f"only {name} played a card from their own team." in " ".join(driver.text.split())


async def test_the_longest_names_hide_neither_a_team_nor_what_a_player_keeps(kiosk, booth, cards, monkeypatch):
    names = [words.ljust(LONGEST_PASS_NAME, "x") for words in ("Captain Otter", "Acrobat Heron")]
    unused = iter(names)
    monkeypatch.setattr("kiosk.features.passes.making.new_names", lambda *_: [next(unused)])
    hero, villain = (make_passes(booth, team, 1)[0].code for team in Team)
    teams = "☼ Heroes +▼ Villains"
    async with kiosk() as driver:
        await driver.open("Duel")
        await driver.scan(hero, villain)
        await driver.press(*ONE_HAND, "f5")
        await driver.until(lambda: re.search(f"{names[0]} +{names[1]} *\n *{teams}", driver.text))
        await driver.scan(cards[1].code, cards[2].code)
        await driver.shows("Keeps 0 cards, hands over 1")
        assert "Scissors beat paper" in driver.text
        assert "…" not in driver.text
        await driver.app.guard.visit(AGAINST_KIOSK)
        await driver.shows("Show any card")
        await driver.scan(hero)
        await driver.until(lambda: re.search(f"{names[0]} +The kiosk *\n *{teams}", driver.text))
