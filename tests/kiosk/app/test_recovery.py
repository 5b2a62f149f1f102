"""Unexpected errors, put into the real screens and commands."""

import asyncio
import os
import signal
import subprocess
import sys
import threading
from functools import partial
from types import SimpleNamespace

import pytest
import serial

from engine.cards import Team
from engine.store.database import Busy
from engine.tally.entries import Visit
from kiosk.cli.main import main
from kiosk.core import logs
from kiosk.core.booth import Booth
from kiosk.features.access.pin import hash_pin, set_pin
from kiosk.features.access.service import PinService
from kiosk.features.backup.service import BackupService
from kiosk.features.desk.ui.screen import DeskScreen
from kiosk.features.doctor.ui.screen import DoctorScreen
from kiosk.features.players.mode import leave_to_players
from kiosk.features.players.ui.screen import PlayersScreen
from kiosk.ui.widgets.banner import Banner
from scanner.camera.feeds import VideoFile
from scanner.camera.tracker import Tracker
from tests.support.system import posix_only
from tests.support.terminal import Terminal

SAID = "Something went wrong"


def bug(*_, **__):
    raise ZeroDivisionError("a bug")


async def bug_in_a_task():
    bug()


def logged(home):
    return (home / logs.ERRORS).read_text(encoding="utf-8")


FAULTS = {
    "the app's handler": lambda app: app.call_later(bug),
    "a screen's handler": lambda app: app.screen.call_later(bug),
    "a widget's handler": lambda app: app.screen.query_one(Banner).call_later(bug),
    "a screen's timer": lambda app: app.screen.call_later(app.screen.set_interval, 0.01, bug),
    "the app's timer": lambda app: app.call_later(app.set_interval, 0.01, bug),
    "a worker": lambda app: app.screen.run_worker(bug, thread=True),
    "a task": lambda app: asyncio.ensure_future(bug_in_a_task()) and None,
    "a thread": lambda app: threading.Thread(target=bug).start(),
}


@pytest.mark.parametrize("where", FAULTS)
async def test_an_error_is_logged_and_told_and_the_visit_goes_on(kiosk, booth, cards, home, where):
    async with kiosk(recover=True) as driver:
        await driver.scan(cards[0].code)
        with driver.app.recovery.watching_threads():
            FAULTS[where](driver.app)
            await driver.shows(SAID)
        await driver.scan(cards[1].code)
        await driver.press("f2", "f5")
        await driver.shows("PUNCH")
    assert booth.score().heroes == 2
    assert logged(home).count("ZeroDivisionError: a bug") == 1 and "in bug" in logged(home)


@pytest.mark.parametrize("part", ["__init__", "body", "on_mount"])
async def test_a_screen_that_cannot_open_leads_back_to_the_desk_every_time(kiosk, cards, monkeypatch, part):
    monkeypatch.setattr(DoctorScreen, part, bug)
    async with kiosk(recover=True) as driver:
        for card in cards[:2]:
            await driver.scan(card.code)
            await driver.open("Devices")
            await driver.until(lambda: isinstance(driver.app.screen, DeskScreen) and SAID in driver.text)
        assert len(driver.desk.stack.lines) == 2


async def test_a_fault_in_every_frame_leaves_the_readers_working(kiosk, cards, monkeypatch):
    monkeypatch.setattr(DeskScreen, "looked", bug)
    async with kiosk(recover=True) as driver:
        await driver.scan(cards[0].code)
        await driver.press("f2", "f5")
        for _ in range(6):
            await driver.see(cards[1].code)
        assert SAID in driver.text and "PUNCH" in driver.text


class Blank:
    live = False

    def frames(self, wanted):
        from scanner.camera.vision import np

        yield np.zeros((48, 64), np.uint8)


@pytest.mark.parametrize(
    ("owner", "name", "launch"),
    [
        (serial, "serial_for_url", {"serial": "loop://"}),
        (VideoFile, "frames", {"camera": "film.avi"}),
        (Tracker, "look", {"camera": Blank()}),
    ],
)
async def test_a_devices_error_reaches_the_log(kiosk, home, monkeypatch, owner, name, launch):
    monkeypatch.setattr(owner, name, bug)
    async with kiosk(recover=True, **launch) as driver:
        await driver.shows(SAID)
    assert "in bug" in logged(home)


@pytest.mark.parametrize("part", ["on_mount", "body"])
async def test_a_desk_that_always_fails_ends_the_kiosk_instead_of_looping(kiosk, monkeypatch, part):
    async with kiosk(recover=True) as driver:
        monkeypatch.setattr(DeskScreen, part, bug)
        driver.app.call_later(bug)
        await asyncio.wait_for(asyncio.shield(driver.app._task), 30)
    assert driver.app.return_code == 1


@pytest.mark.parametrize("error", [ZeroDivisionError(), Busy(None)], ids=["unexpected", "foreseen"])
async def test_totals_that_could_not_be_read_say_so_and_catch_up(kiosk, booth, cards, error):
    def fail(_):
        raise error

    async with kiosk(recover=True) as driver:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Booth, "score", fail)
            booth.record(Visit(team=Team.HEROES, codes=(cards[12].code,)))
            await driver.shows("Totals: stale")
        await driver.until(lambda: driver.app.score.heroes == 5 and "stale" not in driver.text)


@pytest.mark.parametrize("part", ["__init__", "tick", "log_changed"])
async def test_one_services_error_stops_no_other(kiosk, booth, monkeypatch, part):
    ticks = []
    monkeypatch.setattr(BackupService, part, bug)
    monkeypatch.setattr(PinService, "tick", lambda _: ticks.append(1))
    async with kiosk(recover=True) as driver:
        await driver.shows(SAID)
        await driver.shows("PIN: none")
        set_pin(booth, "hash", replacing=None)
        await driver.until(lambda: "PIN: none" not in driver.text and len(ticks) > 1)


async def test_an_error_does_not_end_players_mode(kiosk, booth):
    set_pin(booth, hash_pin("4821"), replacing=None)
    leave_to_players(booth)
    async with kiosk(recover=True) as driver:
        await driver.open("Duel")
        driver.app.screen.call_later(bug)
        await driver.shows(SAID)
        assert isinstance(driver.app.screen, PlayersScreen) and driver.app.players_only


def test_a_dead_keyboard_ends_the_kiosk_as_a_crash_with_a_plain_message(shell, booth, home):
    broken = "import textual._xterm_parser as p; p.XTermParser.feed = lambda *_: 1 / 0\n"
    broken += "from kiosk.__main__ import main; main()"
    kiosk = [sys.executable, "-c", broken, "--event", str(shell.event)]
    script = '"$@" --camera off --serial off; echo "exit $?"; read -r _'
    in_sh = SimpleNamespace(command=lambda: ["sh", "-c", script, "sh", *kiosk], environment=shell.environment)
    with Terminal(in_sh) as terminal:
        terminal.shows("Counting desk")
        terminal.tmux("send-keys", "x")
        terminal.shows("exit 1")
        assert SAID in terminal.screen and "Traceback" not in terminal.screen
    assert "ZeroDivisionError" in logged(home)


async def test_an_error_still_fails_any_other_test(kiosk):
    with pytest.raises(ZeroDivisionError):
        async with kiosk() as driver:
            driver.app.call_later(bug)
            await driver.until(lambda: driver.app.return_code)


def test_the_log_holds_no_code_or_pin_and_stays_small(tmp_path, cards, monkeypatch):
    monkeypatch.setattr(logs, "QUIET", 0)
    logs.start_logging(tmp_path)
    code, pin = cards[0].code, str(69 * 70)
    for _ in range(150):
        try:
            raise KeyError(code, code.lower(), pin, "padding " * 5000)
        except KeyError as error:
            logs.log_error(error)
    texts = [path.read_text(encoding="utf-8") for path in tmp_path.glob("errors*")]
    assert len(texts) == 2 and all(len(text) < 1.1 * logs.LARGEST for text in texts)
    assert "KeyError" in texts[0] and code not in texts[0].upper() and f"'{pin}'" not in texts[0]


def test_a_command_names_the_log_instead_of_showing_a_traceback(booth, home, monkeypatch):
    monkeypatch.setattr(Booth, "open", bug)
    monkeypatch.setattr(sys, "argv", ["cardbooth", "--event", str(booth.folder), "score"])
    with pytest.raises(SystemExit) as stop:
        main()
    assert str(home / logs.ERRORS) in stop.value.code and "in bug" in logged(home)


@pytest.mark.parametrize("command", [["score"], ["cards", "list"]])
def test_a_closed_pipe_is_quiet(shell, booth, command):
    posix_only("a broken pipe")
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(shell.command(*command), stdout=writing, stderr=subprocess.PIPE, env=shell.environment)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


def test_ctrl_c_is_quiet(shell, booth):
    posix_only("signals")
    command = shell.command("count", "--team", "heroes", "-")
    # A shell ignores Ctrl+C in what it starts in the background, and the command would inherit that from the tests.
    as_in_foreground = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, env=shell.environment, preexec_fn=as_in_foreground
    ) as running:
        running.stdin.write(b"\n" * 200_000)  # more than a pipe holds, so it is reading by now
        running.send_signal(signal.SIGINT)
        assert (running.communicate()[1], running.returncode) == (b"", 130)


def test_opening_the_kiosk_loads_no_other_command_and_no_heavy_library(shell):
    script = "import sys, kiosk.cli.main, kiosk.app.app; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], env=shell.environment, text=True).split())
    assert not loaded & {
        "kiosk.features.cards.cli",
        "kiosk.features.doctor.cli",
        "numpy",
        "wakepy",
        "miniaudio",
        "typst",
        "uvicorn",
    }
