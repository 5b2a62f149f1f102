from engine.cards import Team
from engine.tally.entries import DuelResult, Visit
from tests.support.card_screens import give_path
from tests.support.lead import give_pin, open_lead
from tests.support.printing import words_in


async def test_a_new_batch_is_made_and_printed_without_the_earlier_ones(kiosk, booth, passes, tmp_path):
    async with kiosk() as driver:
        await driver.open("Passes")
        await driver.press("down", "f2", "right", "down", "f5")
        await driver.shows("Type how many")
        await driver.type("3")
        await driver.until(lambda: driver.app.focused.value == "3")
        await driver.press("f5")
        await driver.shows("Made 3 passes for Villains")
        await driver.press("f5")
        await give_path(driver, tmp_path / "new.pdf")
        await driver.shows("Saved new.pdf")
    assert [each.name in words_in(tmp_path / "new.pdf") for each in booth.passes.all()] == [False] * 2 + [True] * 3


async def test_a_lead_reads_the_ladder_and_finds_voids_and_restores_a_pass(kiosk, booth, cards, passes):
    hero, villain = passes
    give_pin(booth)
    booth.record(Visit(team=Team.HEROES, codes=(cards[12].code,), player=hero.code))
    booth.record(DuelResult(players=(hero.code, villain.code), hands_won=(0, 1)))
    async with kiosk() as driver:

        async def void_or_restore():
            await driver.press("f2")
            await driver.shows("unchanged")
            driver.app.screen.query_one("Input").value = "Lost"
            await driver.press("f6")

        await open_lead(driver, "Ladder")
        await driver.shows(hero.name[:24])  # the table cuts the longest names
        assert villain.name[:24] not in driver.text
        await driver.press("f3")
        await driver.shows(villain.name[:24])
        await driver.press("f5")
        await driver.shows("Status")
        await driver.press("f5")
        await driver.shows("5 points in 1 visit, in place 1 on the ladder")
        await void_or_restore()
        await driver.shows("Void: it credits nothing")
        assert (booth.passes.collectors(), booth.score().heroes) == ([], 5)
        await void_or_restore()
        await driver.shows("Duels: won 0, lost 1")
        await driver.scan(villain.code)
        await driver.shows("Duels: won 1, lost 0")


async def test_practice_lays_two_passes_for_the_real_decoder_to_seat(kiosk):
    async with kiosk(practice=True) as driver:
        await driver.open("Duel")
        await driver.press("f12")
        await driver.shows("This duel is for the ladder")
        assert sum(each.name in driver.text for each in driver.app.session.booth.passes.all()) == 2
