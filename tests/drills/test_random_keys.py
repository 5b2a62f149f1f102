"""Random keys, scans and resizes on every screen. An error that nobody expected ends the kiosk, and so the test."""

import random
import socket
from pathlib import Path
from pkgutil import resolve_name
from unittest.mock import Mock

import pytest
from textual import events

from engine.card_sets import GAMES, card_set
from engine.cards import Team
from engine.catalog.card_list import starter_list
from kiosk.app.app import SMALLEST
from kiosk.app.messages import Scanned
from kiosk.app.registry import DESTINATIONS
from kiosk.features.backup.live.link import LiveLink
from kiosk.features.backup.live.syncthing import Syncthing
from kiosk.features.backup.ui import pairing
from kiosk.features.cards.importing import import_cards
from kiosk.features.players.mode import leave_to_players
from kiosk.features.tv.service import TvService
from kiosk.ui import path_dialog
from kiosk.ui.dialogs import Question
from scanner.scans import Scan, Source
from tests.support.kiosk import running
from tests.support.laptops import visit
from tests.support.lead import give_pin

STEPS, STEPS_A_VISIT = 60, 20
KEYS = [f"f{number}" for number in (1, 2, 3, 4, 5, 5, 5, 5, 6, 6, 7, 8, 9, 12)]
KEYS += ["up", "down", "down", "down", "left", "right", "pageup", "pagedown", "home", "end", "escape", "escape"]
KEYS += ["backspace", "delete", "shift+tab"]
CHARACTERS = {"1": "1", "4": "4", "a": "a", "space": " ", "enter": "\r", "tab": "\t"}
SIZES = [(80, 24), (80, 24), (160, 45), tuple(SMALLEST)]
PLACES = {"Counting desk": None} | {place.title: place.screen for place in DESTINATIONS}


@pytest.fixture(autouse=True)
def confined(tmp_path, monkeypatch, cameras, usb_ports):
    """Whatever is pressed, nothing pairs, uses the network, opens a program or leaves the test's folder."""

    def no_pairing():
        return Question("Pairing is left out", "", "Yes")

    for module in (pairing.__name__, "kiosk.features.backup.ui.screen"):
        monkeypatch.setattr(f"{module}.PairingScreen", no_pairing)
    monkeypatch.setattr(TvService, "_start", Mock())
    monkeypatch.setattr("kiosk.core.desktop.subprocess", Mock())
    monkeypatch.setattr("os.startfile", Mock(), raising=False)
    forbidden = Mock(side_effect=AssertionError("a key reached the network"))
    for owner, name in ((LiveLink, "__init__"), (Syncthing, "__init__")):
        monkeypatch.setattr(owner, name, forbidden)
    monkeypatch.setattr(socket, "create_connection", forbidden)

    (files := tmp_path.resolve() / "files").mkdir()
    (files / "list.csv").write_text(card_set("heroes").starter().replace(",1,", ",3,"), encoding="utf-8")

    def inside(path):
        return path if path and path.resolve().is_relative_to(files) else files

    typed_path, list_folder = path_dialog.typed_path, path_dialog.PathDialog._list
    monkeypatch.setattr(path_dialog, "typed_path", lambda *typed: inside(typed_path(*typed)))
    monkeypatch.setattr(path_dialog.PathDialog, "_list", lambda dialog, folder: list_folder(dialog, inside(folder)))
    monkeypatch.setattr("kiosk.core.sticks.mounted", list)
    monkeypatch.setattr(Path, "home", lambda: files)
    monkeypatch.chdir(files)
    yield
    forbidden.assert_not_called()


@pytest.fixture
def codes(booth, cards, passes):
    """Of an event with every game's cards, and a visit."""
    for game in list(GAMES)[1:]:
        import_cards(booth, starter_list(card_set(game)))
    visit(booth, Team.HEROES, *cards[:2])
    some = [card.code for game in GAMES for card, _ in list(booth.ledger.cards(game))[:40:4]]
    return [*some, *(player.code for player in passes), "no card"]


async def act_at_random(driver, chance, codes):
    app, kind = driver.app, chance.random()
    if kind < 0.05:
        await driver.pilot.resize_terminal(*(done := chance.choice(SIZES)))
    elif kind < 0.2:
        app.post_message(Scanned(Scan(done := chance.choice(codes), Source.SERIAL)))
    else:
        done = chance.choices([*KEYS, *CHARACTERS], k=chance.choice([1, 1, 1, 3]))  # several, before a screen is ready
        for key in done:
            app.post_message(events.Key(key, CHARACTERS.get(key)))
    print(type(app.screen).__name__, done)  # pytest shows this if the test fails
    await driver.pilot.pause(0.015)


async def wander(driver, screen, seed, codes, steps=STEPS):
    app, chance = driver.app, random.Random(seed)
    app.action_quit = no_quit

    async def go_back():
        if app.has_booth and not app.players_only:
            await app.go(screen and resolve_name(screen)())

    for step in range(steps):
        if step % STEPS_A_VISIT == 0:
            await driver.pilot.pause(0.1)
            app.call_later(go_back)  # in turn with the keys, as the menu does it
        await act_at_random(driver, chance, codes)
        assert app.is_running and app.return_code is None


async def no_quit():
    pass


@pytest.mark.parametrize("title", PLACES)
async def test_no_run_of_keys_breaks_a_screen(kiosk, codes, title):
    async with kiosk() as driver:
        await wander(driver, PLACES[title], title, codes)


async def test_no_run_of_keys_breaks_players_mode(kiosk, booth, codes):
    give_pin(booth)
    leave_to_players(booth)
    async with kiosk() as driver:
        await wander(driver, None, "Players", codes)


async def test_no_run_of_keys_breaks_the_welcome(tmp_path, laptop):
    async with running(tmp_path / "new", laptop) as driver:
        await wander(driver, None, "Welcome", ["no card"])


@pytest.mark.parametrize("title", ["Devices", "Cards"])
async def test_paging_a_list_that_has_no_room_does_nothing(kiosk, title):
    async with kiosk() as driver:
        await driver.open(title)
        await driver.press("end")
        driver.app.screen.query_one("OptionList").styles.max_height = 0
        await driver.pilot.resize_terminal(*SMALLEST)
        await driver.press("pagedown", "pageup")
        assert driver.app.return_code is None
