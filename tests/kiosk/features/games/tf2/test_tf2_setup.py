from engine.cards import Team
from engine.games.tf2.designs import Role
from kiosk.features.games.tf2.ui.setup import GAMES
from kiosk.features.games.tf2.ui.teams import SUGGESTED
from kiosk.features.passes.making import make_passes
from tests.support.tables import open_options


async def test_each_player_picks_three_classes_by_keys_or_clicks(kiosk):
    async with kiosk() as driver:
        await open_options(driver, "TF2")
        await driver.shows("Scout, Soldier, Pyro")
        await driver.press("f3")
        await driver.shows("RED, pick three classes")
        await driver.press("f5", "f5", "up", "f5", "up", "f5", "up", "f5")  # the Scout is dropped again
        await driver.shows("BLU, pick three classes")
        for row in (4, 0, 5):
            await driver.pilot.click("OptionList", (8, row))
        await driver.shows("Scout, Heavy, Engineer")
        await driver.press("f5")
        await driver.shows("Put aside")
        assert driver.app.screen.referee.setup.teams == (
            (Role.MEDIC, Role.SNIPER, Role.SPY),
            (Role.SCOUT, Role.HEAVY, Role.ENGINEER),
        )


async def test_the_arrows_offer_teams_and_a_click_on_one_opens_the_classes(kiosk):
    async with kiosk() as driver:
        await open_options(driver, "TF2")
        await driver.shows("Scout, Soldier, Pyro")
        await driver.pilot.click(driver.app.screen.query("TeamPicker").last(), (25, 0))
        await driver.shows("BLU, pick three classes")
        await driver.press("escape")
        await driver.shows("Scout, Soldier, Pyro")
        await driver.press("right", "f5")
        await driver.shows("Put aside")
        assert driver.app.screen.referee.setup.teams == (SUGGESTED[0], SUGGESTED[1])


async def test_the_fullest_form_fits_the_smallest_terminal_for_every_game(kiosk, booth):
    make_passes(booth, Team.HEROES, 1)
    (booth.folder / "tf2-maps").mkdir()
    (booth.folder / "tf2-maps" / "a map whose refusal takes two lines.txt").write_text("mode: arena\nRB")
    async with kiosk() as driver:
        await open_options(driver, "TF2")
        await driver.shows("is left out")
        await driver.press("down", "down", "right", "up", "up")
        for game in GAMES:
            await driver.shows(game.blurb)
            assert all(words in driver.text for words in (game.title, "Show a pass", "Kiosk's level", "Start the"))
            assert ("house rule" in driver.text) == ("BLU's team" in driver.text) == game.value.short
            await driver.press("right")
