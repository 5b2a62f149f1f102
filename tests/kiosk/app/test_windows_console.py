"""The kiosk on Textual's Windows driver, with the console beneath it simulated."""

import asyncio

import pyperclip
import pytest

from engine.cards import Team
from engine.tally.standing import Score
from kiosk.app.terminal_input import AHEAD, KITTY_KEYS_ON
from kiosk.core.logs import ERRORS
from kiosk.ui.path_dialog import PathDialog
from tests.support.windows_console import CTRL_V, ESC, F5, SHIFT, WindowsConsole

# Under one keyboard layout, "outlookbutton" is 13 of a code's letters.
PATHS = [r"C:\Users\Zoë\My Cards (2)\list.csv", r"D:\outlookbutton\list.csv", r"\\server\カード\list.csv"]


@pytest.fixture
def console(monkeypatch):
    return WindowsConsole(monkeypatch)


async def path_field(driver):
    await driver.app.push_screen(PathDialog("Card list", suffixes=[".csv"]))
    await driver.shows("Pick with")
    return driver.app.screen.query_one("Input")


async def test_shift_breaks_no_scan_and_swallows_no_key(console, kiosk, cards):
    async with kiosk(headless=False) as driver:
        console.burst("".join(f"{card.code}\r" for card in cards[:12]))
        await driver.until(lambda: len(driver.desk.stack.lines) == 12)
        await asyncio.sleep(0.1)
        console.send(SHIFT * 3 * AHEAD + ESC)  # somebody leans on it
        await driver.until(lambda: not driver.app.at_home, "Esc to ask about cancelling")
    assert "\x1b[?1049h" in console.screen.getvalue() and KITTY_KEYS_ON not in console.screen.getvalue()


async def test_a_reader_that_types_with_alt_and_the_keypad_is_read(console, kiosk, cards):
    async with kiosk(headless=False) as driver:
        console.alt_keypad(f"{cards[0].code}\r{cards[1].code}\r")
        await driver.until(lambda: len(driver.desk.stack.lines) == 2)


async def test_a_pasted_or_dragged_path_reaches_its_field_and_a_scan_does_not(console, kiosk, cards):
    async with kiosk(headless=False) as driver:
        field = await path_field(driver)
        for form in ("{}", '"{}"', "{}\r"):
            for path in PATHS:
                console.burst(form.format(path))
                await driver.until(lambda path=path: field.value == path, path)
        assert "Scan not used" not in driver.text
        code = cards[0].code
        for scan in (code, code[:-2], f"/{code[:-2]}", f"C:\\{code}", "https://example.org/a/b"):
            driver.app.screen.query_one(".dialog").border_subtitle = ""
            console.burst(f"{scan}\r")
            await driver.shows("Scan not used")
            assert field.value == PATHS[-1]


async def test_ctrl_v_pastes_into_a_field_though_the_console_passes_it_on(console, kiosk, cards, monkeypatch):
    async with kiosk(headless=False) as driver:
        field = await path_field(driver)
        monkeypatch.setattr(pyperclip, "paste", lambda: f'"{PATHS[0]}"')
        console.send(CTRL_V)
        await driver.until(lambda: field.value == PATHS[0])
        monkeypatch.setattr(pyperclip, "paste", lambda: cards[0].code)
        console.send(CTRL_V)
        await driver.shows("Scan not used")
        assert field.value == PATHS[0]


async def test_a_dead_input_thread_is_replaced_and_the_keys_that_waited_are_read(console, kiosk, booth, cards, home):
    async with kiosk(headless=False, recover=True) as driver:
        console.burst(f"{cards[0].code}\r")
        console.send("\ud83d")  # half an emoji
        console.burst(f"{cards[1].code}\r")
        await driver.until(lambda: len(driver.desk.stack.lines) == 2)
        await driver.press("f2")
        await asyncio.sleep(0.1)
        console.send(F5)
        await driver.shows("PUNCH")
    assert booth.score() == Score(heroes=2) and "input stopped" in (home / ERRORS).read_text()


async def test_input_that_keeps_dying_ends_the_kiosk_for_its_launcher_and_keeps_the_stack(console, kiosk, cards):
    async with kiosk(headless=False, recover=True) as driver:
        await driver.scan(cards[0].code)
        await driver.press("f3")
        console.broken = True
        await driver.until(lambda: driver.app.return_code == 1)
    async with kiosk() as driver:
        assert len(driver.desk.stack.lines) == 1 and driver.desk.stack.team is Team.VILLAINS
