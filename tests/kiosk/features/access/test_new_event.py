import os
import subprocess

import pytest

from engine.errors import BoothError
from engine.store.log import holds_event
from kiosk.core.booth import Booth
from kiosk.features.access import pin
from tests.support.kiosk import running
from tests.support.lead import PIN
from tests.support.system import posix_only


def unlock(folder, laptop, digits):
    with Booth.open(folder, laptop) as booth:
        pin.PinLock(laptop).open(digits, pin.stored_pin(booth))


def test_init_in_a_script_makes_up_a_pin_and_shows_it(shell, laptop):
    made = shell.json("init", "Con")
    unlock(shell.event, laptop, made["pin"])
    with pytest.raises(BoothError, match="Wrong PIN"):
        unlock(shell.event, laptop, made["pin"] + "0")


def test_init_on_a_terminal_asks_until_it_has_a_pin(shell, laptop):
    posix_only("a pty")
    keyboard, terminal = os.openpty()
    pipes = {"stdin": terminal, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = shell.command("init", "Con", "--json")
    with subprocess.Popen(command, env=shell.environment, start_new_session=True, **pipes) as init:
        for typed in ("12", "12", PIN, PIN):
            asked = b""
            while not asked.endswith(b": "):
                more = os.read(init.stderr.fileno(), 1000)
                assert more, asked
                asked += more
            os.write(keyboard, f"{typed}\n".encode())
        assert b'"pin"' not in init.communicate(timeout=30)[0]
    os.close(keyboard)
    os.close(terminal)
    unlock(shell.event, laptop, PIN)


async def test_the_welcome_screen_creates_no_event_until_it_has_a_pin(tmp_path, laptop):
    async with running(tmp_path / "new", laptop) as driver:
        await driver.type("Con")
        await driver.press("f5")
        await driver.shows("Choose the lead's PIN")
        await driver.press("escape")
        assert not holds_event(tmp_path / "new")
        await driver.press("f5")
        await driver.type(f"{PIN}\t{PIN}")
        await driver.press("f5")
        await driver.shows("Cards · Con")
    unlock(tmp_path / "new", laptop, PIN)
