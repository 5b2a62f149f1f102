from rich.style import Style
from textual.events import Click

from engine.tally.standing import Score
from tests.support.terminal import Terminal


def test_the_second_half_of_a_double_press_does_not_reach_the_next_screen(shell, booth, cards):
    with Terminal(shell, "--camera", "off", "--serial", "off") as terminal:
        terminal.shows("Next player")
        terminal.press("F2")
        terminal.burst(f"{cards[0].code}\r")
        terminal.shows("Count 1 card for Heroes")
        terminal.open("Name this desk")
        terminal.shows("On shift")
        terminal.type("Sam")
        terminal.tmux("send-keys", "F5", "F5")
        terminal.shows("F4 More")
        terminal.press("F3")
        terminal.shows("Count 1 card for Villains")
        assert booth.ledger.score() == Score()

        terminal.press("F5")
        terminal.shows("PUNCH 1 card")
        terminal.press("F4")
        terminal.shows("Move the last visit")
        terminal.tmux("send-keys", "Down", "F5", "F5")
        terminal.shows("point for Heroes")
        terminal.shows("PUNCH 1 card")
        assert booth.ledger.score() == Score(heroes=cards[0].design.points)


async def test_the_second_half_of_a_double_click_presses_no_button(kiosk, booth, cards):
    async with kiosk() as driver:
        await driver.scan(cards[0].code)
        await driver.press("f2")
        count = next(button for button in driver.app.screen.query("KeyButton") if "Count 1" in str(button.label))
        count.post_message(Click(count, 0, 0, 0, 0, 1, False, False, False, chain=2))
        await driver.press("f3")
        await driver.pilot.click(count)
        await driver.shows("PUNCH")
    assert booth.ledger.score() == Score(villains=cards[0].design.points)


async def test_a_double_click_opens_a_list_and_picks_nothing_from_it(kiosk):
    async with kiosk() as driver:
        await driver.open("Cards")
        await driver.shows("Import a list")
        await driver.pilot.click("Choices", offset=(4, 0))
        await driver.shows("For which game?")
        dialog = driver.app.screen
        games = dialog.query_one("Choices")
        games.post_message(Click(games, 4, 0, 0, 0, 1, False, False, False, style=Style(meta={"option": 0}), chain=2))
        await driver.press("down")
        assert driver.app.screen is dialog
