import pytest

from engine.card_sets import card_set
from engine.catalog.card_list import starter_list
from engine.games.game import Seat
from engine.games.levels import Level
from kiosk.features.cards.importing import import_cards
from kiosk.features.games.ui.table import TableScreen

GAMES = pytest.mark.parametrize(("game", "title"), [("powerverse", "PowerVerse"), ("tf2", "TF2")])


async def open_game(driver, title):
    await driver.open(title)
    await driver.shows("F5 plays the kiosk")


async def play_a_move_and_leave(driver):
    await driver.shows("Put aside")
    referee = driver.app.screen.referee
    while not referee.steps:
        await driver.press("f5")
    await driver.press("escape")
    await driver.shows("Resume")


@GAMES
async def test_one_key_starts_a_game_against_the_kiosk_with_cards_on_screen(kiosk, booth, game, title):
    import_cards(booth, starter_list(card_set(game)))
    async with kiosk() as driver:
        await open_game(driver, title)
        assert "Two players" not in driver.text
        await driver.press("right", "down", "right", "f2")
        await driver.shows("Two players")
        await driver.press("down", "down", "right", "up", "right", "escape", "f5")  # options do not reach Play now
        await driver.shows("Put aside")
        referee = driver.app.screen.referee
        assert (referee.kiosk_seat, referee.level, referee.hints) == (Seat.SECOND, Level.NOVICE, True)
        assert referee.hand


@GAMES
async def test_play_now_asks_before_it_replaces_a_game_only_if_that_was_somebodys_own(kiosk, passes, game, title):
    async with kiosk() as driver:
        await open_game(driver, title)
        await driver.press("f5")
        await play_a_move_and_leave(driver)
        await driver.scan(passes[0].code)
        await driver.press("f5")
        await driver.shows(passes[0].name[:12])
        await play_a_move_and_leave(driver)
        await driver.press("f5")
        await driver.shows("Start a new")
        await driver.press("f5")
        assert not isinstance(driver.app.screen, TableScreen)


async def test_enter_says_which_key_to_press(kiosk):
    async with kiosk() as driver:
        await open_game(driver, "TF2")
        await driver.keys("\r")
        await driver.shows("Enter does nothing here. Press F5 for “Play now”")
        assert "reader" not in driver.text
