import asyncio
import time

import pytest
from textual import events
from textual.widgets import Static

from engine import codes
from kiosk.app import guard
from kiosk.app.registry import DESTINATIONS
from kiosk.core.feature import Destination
from kiosk.features.access import pin
from kiosk.features.backup import syncing
from kiosk.features.doctor import laptop as doctor
from kiosk.features.players.mode import PlayersMode, leave_to_players, left_to_players
from scanner.scans import Health
from tests.support.lead import PIN, choose, enter_pin, give_pin, open_lead
from tests.support.own_codes import import_own_codes


@pytest.fixture(autouse=True)
def quick_hash(monkeypatch):
    monkeypatch.setattr(pin, "ROUNDS", 10)


@pytest.fixture
def own_codes(booth, tmp_path):
    import_own_codes(booth, tmp_path, "00123", "HV-7788", "No. 7 b")


@pytest.fixture
def players(booth):
    give_pin(booth)
    leave_to_players(booth)


def walk_away(driver, seconds):
    driver.app.guard.clock = lambda: time.time() + seconds + 1


def in_front(driver):
    return type(driver.app.screen).__name__


async def test_the_leads_desk_has_a_pin_chosen_first_and_asks_for_it_at_each_visit(kiosk, booth):
    async with kiosk() as driver:
        await driver.open("Lead's desk")
        for again, answer in (("9999", "The two differ"), (PIN, "Scanned cards")):
            assert pin.stored_pin(booth) is None
            await driver.type(f"{PIN}\t{again}")
            await driver.press("f5")
            await driver.shows(answer)
        await driver.press("escape")
        await driver.open("Lead's desk")
        for _ in range(3):
            await enter_pin(driver, "1111")
            await driver.until(lambda: "Wrong PIN" in driver.text or "Too many" in driver.text)
        await driver.shows("Too many wrong tries")
        assert in_front(driver) == "AskPin"


async def test_other_screens_of_the_lead_are_open_until_there_is_a_pin(kiosk, booth):
    place = Destination("Elsewhere", "", "kiosk.features.games.duel.ui.setup:DuelSetupScreen", for_lead=True)
    async with kiosk() as driver:
        await driver.app.guard.visit(place)
        assert in_front(driver) == "DuelSetupScreen"
        await driver.press("escape")
        give_pin(booth)
        await driver.app.guard.visit(place)
        assert in_front(driver) == "AskPin"


async def test_the_desk_locks_when_the_lead_walks_away(kiosk, booth):
    give_pin(booth)
    async with kiosk() as driver:
        await open_lead(driver, "Extra points")
        await driver.press("f2")
        assert not driver.app.guard.lapsed()
        walk_away(driver, guard.LEAD_GONE)
        await driver.until(lambda: in_front(driver) == "DeskScreen")
        await driver.open("Duel")
        walk_away(driver, 10 * guard.LEAD_GONE)
        assert not driver.app.guard.lapsed()


async def test_no_card_fills_or_answers_the_pin_field(kiosk, booth, cards, own_codes):
    give_pin(booth, "00123")
    async with kiosk() as driver:
        await driver.open("Lead's desk")
        field = driver.app.focused
        for send in (driver.keys, driver.type):
            for scan in ("00123\r", "HV-7788\r", f"{cards[0].code}\r"):
                await send(scan)
                assert field.value == "", scan
        await driver.type("HV-7788")
        driver.app.post_message(events.Paste("4006381333931"))
        await driver.scan("00123")
        assert (field.value, in_front(driver)) == ("", "AskPin")


async def test_players_mode_outlasts_a_restart_and_only_the_pin_ends_it(kiosk, booth, cards):
    give_pin(booth)
    async with kiosk() as driver:
        await open_lead(driver, "Players' mode")
        await driver.press("f6")
        await driver.shows("Pick a game")
    length = booth.log.length()
    async with kiosk() as driver:
        await driver.scan(cards[0].code)
        await driver.press("escape", "f2", "f7", "f8", "f12")
        for place in DESTINATIONS:
            if not place.for_players:
                await driver.app.guard.visit(place)
        assert (in_front(driver), driver.desk.stack.lines, booth.log.length()) == ("PlayersScreen", {}, length)
        assert "Heroes 0" not in driver.text
        await driver.press("ctrl+q", "ctrl+q")
        assert in_front(driver) == "AskPin"
        await driver.press("escape", "f9")
        offered = [option.prompt.plain.split("  ")[0] for option in driver.app.screen.query_one("Choices").options]
        assert offered == [*(d.title for d in DESTINATIONS if d.for_players), "Start screen", "End players' mode"]
        await choose(driver, "End players' mode")
        await enter_pin(driver, "1111")
        await driver.shows("Wrong PIN")
        assert left_to_players(booth)
        await enter_pin(driver)
        await driver.shows("Counting desk")
        assert not left_to_players(booth)


def ruin(booth):
    """Beyond what the laptop can repair by itself."""
    booth.close()
    for path in (*booth.folder.rglob("*"), *booth.laptop.home.rglob("*")):
        if path.is_file() and path.suffix != ".json" and not path.name.startswith("laptop-id"):
            path.write_bytes(b"\xff" * 8192)


async def test_damage_never_ends_players_mode_and_the_rebuild_needs_the_pin(kiosk, booth, players, tmp_path):
    syncing.sync(booth.folder, booth.laptop, tmp_path / "stick")
    ruin(booth)
    async with kiosk() as driver:
        await driver.shows("Please tell the staff")
        await driver.press("escape", "f2", "f3", "ctrl+q")
        assert in_front(driver) == "AskPin"
        await driver.press("escape", "f9")
        assert "Practice" not in driver.text
        await driver.press("escape", "f5")
        await enter_pin(driver)
        await driver.shows("Rebuild the event from its backup")
        await driver.press("f5")
        await driver.shows(str(tmp_path / "stick")[-20:])
        await driver.press("f5")
        await driver.until(lambda: in_front(driver) == "PlayersScreen")


async def test_with_no_pin_to_read_players_are_not_asked_to_choose_one_and_a_shell_ends_the_mode(kiosk, booth, shell):
    booth.laptop.remember(PlayersMode(events={booth.log.event_id}))  # all that the first release stored
    ruin(booth)
    async with kiosk() as driver:
        await driver.press("f5")
        await driver.shows("cardbooth players off")
        assert in_front(driver) == "OutOfOrderScreen"
    shell.run("players", "off")
    async with kiosk() as driver:
        await driver.shows("Rebuild the event from its backup")


async def test_an_event_with_no_pin_says_so_until_it_has_one(kiosk, booth):
    async with kiosk() as driver:
        await driver.shows("▲ PIN: none")
        assert doctor.pin(booth).health is Health.TROUBLE
        give_pin(booth)
        await driver.until(lambda: "PIN: none" not in driver.text)
        assert doctor.pin(booth).health is Health.GOOD


async def test_players_see_no_code_whatever_draws_it(kiosk, cards, own_codes, players):
    code, stranger = cards[0].code, codes.new_code()
    misread = code[:-1] + ("B" if code[-1] != "B" else "C")
    async with kiosk() as driver:
        await driver.press("down", "f5", "f5")
        for text in (misread, stranger, "BOX2 0099", "https://example.org/" + "card" * 9):
            await driver.scan(text)
            await driver.shows("•" * min(len(text), 40))
            assert text[:9] not in driver.text
        await driver.scan("No. 7 b")
        await driver.type(code[:6])
        await driver.shows("Code ••••••")
        any_widget = Static(
            f"[b]{code[:8]}[/]{code[8:]} {codes.grouped(code).lower()} (hv-7788), 00123 for 12345, No. 7 b"
        )
        await driver.app.screen.query_one("#body").mount(any_widget, before=0)
        await driver.shows(f"{'•' * 16} {'•' * 19} (•••••••), ••••• for 12345, •••••••")


async def test_an_abandoned_game_goes_back_to_the_start_and_can_be_resumed(kiosk, cards, players):
    async with kiosk() as driver:
        await driver.press("down", "f5", "f5")
        await driver.scan(cards[0].code)
        await driver.see("left lying")
        walk_away(driver, guard.GAME_ABANDONED)
        async with asyncio.timeout(30):
            while in_front(driver) != "PlayersScreen":
                driver.app.guard.see(["left lying"])
                await asyncio.sleep(0.05)
        await driver.press("down", "f5")
        await driver.shows("Resume")
        await driver.press("f6")
        await driver.shows("Player 2: show your card")


@pytest.mark.parametrize("game", [place for place in DESTINATIONS if place.for_players], ids=lambda game: game.title)
async def test_every_game_opens_for_players_and_leads_back_only_to_the_start_screen(kiosk, players, game):
    async with kiosk() as driver:
        await choose(driver, game.title)
        await driver.until(lambda: in_front(driver) == game.screen.partition(":")[2])
        await driver.press("escape", "escape")
        assert in_front(driver) == "PlayersScreen"
