from engine.cards import Team
from engine.games.tf2.board import RED
from engine.games.tf2.roles import Role
from kiosk.features.games.tf2.ui.setup import GAMES
from kiosk.features.games.tf2.ui.teams import SUGGESTED
from kiosk.features.passes.making import make_passes
from tests.support.tables import open_options


async def test_each_player_picks_three_classes_by_keys_or_clicks(kiosk):
    async with kiosk() as driver:
        await open_options(driver, "TF2")
        await driver.shows("Scout, Soldier, Demoman")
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
        await driver.shows("Scout, Soldier, Demoman")
        await driver.pilot.click(driver.app.screen.query("TeamPicker").last(), (25, 0))
        await driver.shows("BLU, pick three classes")
        await driver.press("escape")
        await driver.shows("Scout, Soldier, Demoman")
        await driver.press("right", "f5")
        await driver.shows("Put aside")
        assert driver.app.screen.referee.setup.teams == ((Role.SCOUT, Role.SOLDIER, Role.DEMOMAN), SUGGESTED[0])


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


async def test_a_player_picks_a_loadout_on_the_screen_and_is_dealt_from_it(kiosk):
    async with kiosk() as driver:
        await open_options(driver, "TF2")
        await driver.shows("Pick a loadout")
        await driver.press("f4")
        await driver.shows("RED's loadout: 27 of 40")
        await driver.press("f8", "f5")
        await driver.shows("It has no weapon or maneuver")
        await driver.press("right", "right")
        await driver.shows("There is no other Arc Welder")
        await driver.press("down", "right", "right", "left", "f5")
        await driver.shows("RED's own")
        await driver.press("f5")
        await driver.shows("Put aside")
        assert [card.name for card in driver.app.screen.referee.setup.deck(RED).loadout] == [
            "Arc Welder",
            "Barrel Mortar",
        ]


async def test_red_can_be_picked_to_attack_in_payload(kiosk):
    async with kiosk() as driver:
        await open_options(driver, "TF2")
        await driver.press("left")
        await driver.shows("BLU pushes the cart")
        await driver.press("down", "down", "right")
        await driver.shows("RED pushes the cart to BLU's base")
        await driver.press("f5")
        await driver.shows("Put aside")
        assert driver.app.screen.referee.state.board.attacker is RED
