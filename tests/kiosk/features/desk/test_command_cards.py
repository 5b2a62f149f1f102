import time

import pytest

from engine import codes
from kiosk.features.desk.command_cards import Command, command_code
from kiosk.features.desk.desk import SLOW_REPEAT_S
from tests.support.kiosk import sighting


@pytest.fixture
def commands(booth):
    return [command_code(booth.log.event_id, command) for command in Command]


def test_the_codes_never_change_belong_to_one_event_and_suit_any_keyboard():
    assert command_code("0" * 32, Command.CONFIRM) == "SDHGKVRFNSCPFVH"
    made = {command_code(f"{event:032x}", command) for event in range(100) for command in Command}
    assert len(made) == 300 and set("".join(made)) <= set(codes.LETTERS) and not any(map(codes.shaped, made))


async def test_a_desk_runs_from_either_reader_and_a_double_read_counts_once(kiosk, booth, cards, commands):
    heroes, villains, confirm = commands
    async with kiosk() as driver:
        await driver.scan(heroes, cards[0].code, confirm, confirm)
        await driver.shows("PUNCH 1 card")
        await driver.scan(cards[6].code, confirm)  # the next player has named no team
        assert (booth.score().heroes, booth.score().villains) == (1, 0)
        await driver.keys(f"{villains.lower()}\r{confirm}\r{confirm}\r")
        await driver.shows("2 points for Villains")
        assert (booth.score().heroes, booth.score().villains) == (1, 2)


async def test_they_do_nothing_typed_seen_in_a_dialog_or_from_another_event(kiosk, booth, cards, commands):
    heroes, villains, confirm = commands
    async with kiosk() as driver:
        await driver.scan(heroes, cards[0].code)
        await driver.see(villains, confirm)
        await driver.hunt_and_peck(f"{confirm}\r")
        await driver.shows("only from a reader")
        assert list(driver.desk.stack.lines) == [codes.key(cards[0].code)]
        await driver.scan(command_code("0" * 32, Command.CONFIRM))
        await driver.press("escape")
        await driver.scan(villains, confirm)
        await driver.shows("Cancel this visit?")
        await driver.press("escape")
        await driver.open("Duel")
        await driver.scan(villains, confirm)
        assert driver.desk.stack.team == "heroes" and booth.score().heroes == 0


@pytest.mark.parametrize("warning", ["unread", "punched"])
async def test_only_the_key_answers_a_warning(kiosk, booth, cards, commands, monkeypatch, warning):
    heroes, _, confirm = commands
    async with kiosk() as driver:
        now = [time.monotonic()]
        monkeypatch.setattr(driver.desk, "clock", lambda: now[0])
        await driver.scan(heroes, cards[0].code)
        if warning == "unread":
            await driver.scan("C" * 16)
        else:
            await driver.see(sighting(cards[1].code, punched=True))
        for _ in range(3):
            await driver.scan(confirm)
            now[0] += SLOW_REPEAT_S
        await driver.shows("A command card answers no question")
        assert booth.score().heroes == 0
        await driver.press("f5")
        await driver.shows("PUNCH")
        now[0] += 10
        before = booth.score().heroes
        await driver.scan(heroes, cards[6].code, confirm)  # and the next visit needs no key
        assert booth.score().heroes == before + 2
