"""A disk that is full or read-only, and a database that is locked: never a false order to punch."""

import shutil

import psutil
import pytest

from engine.tally.standing import Score
from tests.support.faults import held_by_another_program, linux_only, small_disk
from tests.support.terminal import Terminal

NO_DEVICES = ("--camera", "off", "--serial", "off")


@pytest.fixture
def disk(tmp_path, booth, cards, home):
    """With the event and the laptop's own folder on it."""
    booth.close()
    with small_disk(tmp_path / "disk") as disk:
        shutil.copytree(booth.folder, disk.outside / "event")
        shutil.copytree(home, disk.outside / "home")
        disk.laptop = disk.shell(disk.path / "event", disk.path / "home")
        yield disk


def refused_then_counted(terminal, card, fault, fix, cause):
    terminal.shows("Next player")
    fault()
    terminal.burst(f"{card.code}\r")
    terminal.shows("GOOD")
    terminal.press("F2")
    terminal.shows("Count 1 card for Heroes")
    terminal.press("F5")
    terminal.shows("NOT COUNTED: do not punch")
    terminal.shows(cause)
    assert "Heroes 0" in terminal.screen
    fix()
    terminal.press("F5")
    terminal.shows("PUNCH 1 card")


def test_on_a_full_disk_the_desk_says_do_not_punch_and_counts_once_there_is_room(disk, cards):
    with Terminal(disk.laptop, *NO_DEVICES) as terminal:
        refused_then_counted(terminal, cards[0], disk.fill, disk.free, "Free some space")
    assert disk.laptop.json("score")["heroes"] == 1


@linux_only
def test_so_it_does_when_no_file_may_grow(shell, booth, cards):
    with Terminal(shell, *NO_DEVICES) as terminal:

        def limit(size):
            psutil.Process(terminal.pid).rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

        refused_then_counted(terminal, cards[0], lambda: limit(0), lambda: limit(psutil.RLIM_INFINITY), "free space")
    assert booth.score() == Score(heroes=1)


@pytest.mark.parametrize(("fault", "advice"), [("fill", "space"), ("lock", "writable")])
def test_no_command_claims_what_the_disk_did_not_take(disk, cards, tmp_path, fault, advice):
    (tmp_path / "more.csv").write_text("name,team,symbol,points\nLate,hero,rock,1")
    getattr(disk, fault)()
    for command in (
        ("count", "--team", "heroes", cards[0].code),
        ("cards", "import", tmp_path / "more.csv"),
        NO_DEVICES,
    ):
        done = disk.laptop.run(*command, exits=1)
        assert not done.stdout and (advice in done.stderr or command is NO_DEVICES), done.stderr
    shutil.copytree(disk.outside / "event", tmp_path / "after")
    after = disk.shell(tmp_path / "after").json("cards", "list")
    assert {card["status"] for card in after} == {"unused"} and "Late" not in str(after)


@pytest.mark.parametrize(("fault", "advice"), [("fill", "Free some space"), ("lock", "not locked")])
def test_a_stick_that_takes_nothing_is_named_and_counting_goes_on(booth, cards, tmp_path, fault, advice):
    with small_disk(tmp_path / "stick") as stick:
        shell = stick.shell(booth.folder)
        shell.run("sync", stick.path)
        getattr(stick, fault)()
        assert shell.json("count", "--team", "heroes", cards[0].code)["points"] == 1
        assert advice in shell.run("sync", stick.path, exits=1).stderr
        assert len([path for path in stick.outside.glob("*/*/*") if path.is_file()]) == 2


async def test_under_another_programs_lock_the_desk_says_do_not_punch_and_keeps_the_stack(
    kiosk, booth, cards, monkeypatch
):
    monkeypatch.setattr("kiosk.app.app.DESK_LOCK_TIMEOUT_S", 0.1)
    with held_by_another_program(booth.folder / "event.db"):
        async with kiosk() as driver:
            await driver.scan(cards[0].code)
            await driver.press("f2", "f5")
            await driver.shows("NOT COUNTED: do not punch")
            assert "Another program" in driver.text and booth.score() == Score()
    async with kiosk() as driver:
        await driver.press("f5")
        await driver.shows("PUNCH 1 card")
    assert booth.score() == Score(heroes=1)
