"""Readers and cameras that come and go or go mad, and a clock that jumps."""

import asyncio
import os
import time
from dataclasses import replace

import pytest
from textual import events

from engine import codes
from engine.card_sets import card_set
from engine.cards import Team
from engine.catalog.card_list import starter_list
from engine.tally.standing import Score
from harness import noise
from harness.drill import Checks
from harness.rig import Rig
from kiosk.features.backup import syncing
from kiosk.features.backup.service import BackupService
from kiosk.features.cards.importing import import_cards
from scanner.camera.feeds import VideoFile
from scanner.reader.noise import BURST, RATE, RateLimiter
from tests.support.faults import linux_only
from tests.support.pictures import film
from tests.support.terminal import SerialPort

TIMES = 100
DAY = 86_400


def on_stack(driver):
    return [verdict.code for verdict in driver.desk.stack.cards.values()]


async def becomes(driver, device, words):
    deadline = time.monotonic() + 30
    while (state := driver.app.statuses.get(device)) is None or state.words != words:
        assert time.monotonic() < deadline, state
        await asyncio.sleep(0.001)


@linux_only
async def test_a_reader_unplugged_100_times_in_mid_code_loses_no_card_and_invents_none(
    kiosk, booth, tmp_path, monkeypatch
):
    monkeypatch.setattr("scanner.reader.serial_reader.RETRY", 0.005)
    monkeypatch.setattr("serial.tools.list_ports.comports", list)
    import_cards(booth, starter_list(card_set("heroes")), again=True)
    wanted = [card.code for card, _ in booth.ledger.cards()][:TIMES]
    with SerialPort(tmp_path / "port") as port:
        async with kiosk(serial=str(port.path)) as driver:
            await becomes(driver, "Reader", "ready")
            descriptors = len(os.listdir("/proc/self/fd"))  # noqa: PTH208
            for number, code in enumerate(wanted):
                port.send(f"{code}\r{code[: number % codes.LENGTH]}")
                await driver.until(lambda code=code: code in on_stack(driver))
                port.unplug()
                await becomes(driver, "Reader", "unplugged")
                port.plug_in()
                await becomes(driver, "Reader", "ready")
            assert on_stack(driver) == wanted and len(wanted) == TIMES
            assert len(os.listdir("/proc/self/fd")) < descriptors + 10  # noqa: PTH208


@linux_only
async def test_a_reader_unplugged_in_mid_code_says_not_read(kiosk, cards, tmp_path):
    with SerialPort(tmp_path / "port") as port:
        async with kiosk(serial=str(port.path)) as driver:
            await becomes(driver, "Reader", "ready")
            port.send(f"{cards[0].code}\r{cards[1].code[:9]}")
            await driver.shows(cards[0].design.name)
            port.unplug()
            await driver.shows("NOT READ")


class Cable:
    """A camera whose picture is a video, for as long as it is plugged in."""

    live = True

    def __init__(self, video):
        self.video, self.plugged_in = VideoFile(video), True

    def frames(self, wanted):
        for frame in self.video.frames(wanted) if self.plugged_in else ():
            yield frame
            if not self.plugged_in:
                return


async def test_a_camera_unplugged_100_times_never_counts_a_card_twice(kiosk, booth, cards, tmp_path, monkeypatch):
    import numpy as np
    import qrcode

    monkeypatch.setattr("scanner.camera.camera.RETRY", 0.005)
    monkeypatch.setattr("scanner.camera.camera.REST", 0)
    picture = np.array(qrcode.make(cards[0].code, box_size=5, border=7).convert("L"))[:174, :174]
    cable = Cable(film(tmp_path / "table.avi", [(picture, 10)], rate=60))
    async with kiosk(camera=cable) as driver:
        await driver.until(lambda: on_stack(driver) == [cards[0].code])
        for number in range(TIMES):
            if number == TIMES // 2:
                assert on_stack(driver) == [cards[0].code]
                await driver.press("f2")
                while "PUNCH" not in driver.text:  # it asks again about a card that it has only just seen
                    await driver.press("f5")
            cable.plugged_in = False
            await becomes(driver, "Camera", "unplugged")
            cable.plugged_in = True
            await becomes(driver, "Camera", "174p")
        assert "PUNCH 1 card" in driver.text
    assert booth.score() == Score(heroes=1)


def test_a_flood_becomes_a_trickle_that_a_real_card_passes_once():
    limiter, card = RateLimiter(), codes.new_code()
    assert sum(limiter.admits(f"noise {n}", n / 1000, checked=False) for n in range(10_000)) <= BURST + 10 * RATE
    assert sum(limiter.admits(card, 9.999, checked=True) for _ in range(100)) == 1
    assert limiter.admits("a card's own code", 10.2, checked=False)


def test_a_reader_may_send_all_the_cards_that_it_has_stored():
    limiter = RateLimiter()
    assert all(limiter.admits(codes.new_code(), 0, checked=True) for _ in range(5_000))


async def test_noise_leaves_the_last_visits_list_within_reach(kiosk, cards):
    async with kiosk() as driver:
        await driver.scan(cards[0].code)
        await driver.press("f2", "f5")
        await driver.scan("\ufffdq", "x7")
        await driver.shows("UNKNOWN")
        await driver.more("List")
        assert cards[0].design.name in driver.text and not on_stack(driver)


async def test_a_readers_stray_keys_press_nothing(kiosk, cards):
    async with kiosk() as driver:
        await driver.scan(cards[0].code)
        await driver.press("f2")
        names = ["x", "ctrl+q", *["x"] * 4, *["ctrl+a"] * 8, "enter", "delete", "escape", "f5"]
        keys = [events.Key(name, "x" if name == "x" else None) for name in names]
        for key in keys:
            key.time = keys[0].time
            driver.app.post_message(key)
        await driver.shows("NOT READ")
        await driver.pilot.pause()
        assert driver.app.is_running and "Count 1 card for Heroes" in driver.text and len(driver.app.screen_stack) == 2


@linux_only
@pytest.mark.parametrize("reader", ["Serial", "Wedge"])
def test_a_flood_of_random_bytes_neither_ends_nor_buries_the_kiosk(tmp_path, monkeypatch, reader):
    monkeypatch.setattr(noise, "MOST_WAIT", 30)
    (bench := Rig(tmp_path)).stock(100, copies=10)
    noise.drill(bench, reader, "random bytes", 0.3, check := Checks())
    assert not check.failed


async def test_a_clock_that_jumps_a_day_each_way_changes_no_count_and_stops_no_backup(
    kiosk, booth, cards, tmp_path, monkeypatch
):
    syncing.sync(booth.folder, booth.laptop, tmp_path / "stick")
    true_time, error = time.time, 0

    def clock():
        return true_time() + error

    monkeypatch.setattr(time, "time", clock)
    async with kiosk() as driver:
        driver.app.session.booth.author, driver.app.guard.clock = replace(booth.author, clock=clock), clock
        for jump, card in zip((DAY, -DAY, 0, -DAY), (cards[0], cards[6], cards[12], cards[7]), strict=True):
            await driver.scan(card.code)
            error = jump
            await driver.press("f2", "f5")
            await driver.shows("PUNCH 1 card")
            await driver.more("Move")  # it must move this visit, not the one with the latest clock
            await driver.shows("visit to Villains")
            assert booth.ledger.visit(booth.ledger.standing(card.code).owner).team is Team.VILLAINS
        await driver.more("Undo")
        await driver.press("f6")
        assert on_stack(driver) == [cards[7].code] and booth.score() == Score(villains=1 + 2 + 5)
        await driver.until(lambda: len([*tmp_path.glob("stick/*/*/*.entry")]) == booth.log.length())
        assert not driver.app.session.service(BackupService).state.trouble
