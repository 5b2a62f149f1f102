import errno
import threading

import pytest
from textual import events

from engine.store.database import Busy
from engine.store.exchange import Exchange
from engine.store.sync_folder import SyncFolder
from kiosk.core.booth import Booth
from kiosk.features.backup import auto_backup
from kiosk.features.backup.choice import chosen_backup
from kiosk.features.backup.syncing import sync
from kiosk.features.backup.ui.screen import BackupScreen
from tests.support.kiosk import running


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(auto_backup, "INTERVAL_S", 0.1)


@pytest.fixture
def stick(booth, tmp_path):
    sync(booth.folder, booth.laptop, tmp_path / "stick")
    return tmp_path / "stick"


async def pick(driver, folder):
    await driver.shows("Pick with")
    driver.app.post_message(events.Paste(str(folder)))
    await driver.press("f5")


async def count(driver, card):
    await driver.scan(card.code)
    await driver.press("f2", "f5")
    await driver.shows("PUNCH")


def files(folder):
    return len(list(folder.rglob("*.entry")))


async def test_once_a_folder_is_chosen_every_visit_goes_to_it(kiosk, cards, tmp_path):
    async with kiosk() as driver:
        await driver.shows("Backup: none")
        await driver.app.go(BackupScreen())
        await driver.press("f5")
        await pick(driver, tmp_path / "backup")
        await driver.shows("Synced Test Con")
        await driver.press("escape")
        await count(driver, cards[0])
        await driver.until(lambda: files(tmp_path / "backup") == 3)
        await driver.shows("Backup: now, own disk")


async def test_merging_once_never_makes_the_stick_the_backup(kiosk, booth, tmp_path):
    async with kiosk() as driver:
        await driver.app.go(BackupScreen())
        await driver.press("f2")
        await pick(driver, tmp_path / "borrowed")
        await driver.shows("Synced Test Con")
    assert files(tmp_path / "borrowed") and chosen_backup(booth).folder is None


async def test_an_unplugged_stick_is_a_warning_until_it_is_back(kiosk, cards, stick, tmp_path):
    stick.rename(tmp_path / "pocket")
    stick.mkdir()
    async with kiosk() as driver:
        await count(driver, cards[0])
        await driver.shows("Backup: missing")
        stick.rmdir()  # fails if anything was written there
        (tmp_path / "pocket").rename(stick)
        await driver.shows("Backup: now")
    assert files(stick) == 3


async def test_a_full_stick_is_a_warning(kiosk, cards, stick, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(SyncFolder, "write", full)
    async with kiosk() as driver:
        await count(driver, cards[0])
        await driver.shows("Backup: full")


@pytest.mark.parametrize(
    ("error", "status"), [(ZeroDivisionError(), "Cardbooth error"), (Busy(None), "event unreadable")]
)
async def test_an_error_that_is_not_the_sticks_is_not_blamed_on_it_and_passes(kiosk, cards, stick, error, status):
    def fail(*_):
        raise error

    before = files(stick)
    async with kiosk() as driver:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Exchange, "give", fail)
            await count(driver, cards[0])
            await driver.shows(f"Backup: {status}")
        await driver.shows("Backup: now")
    assert files(stick) == before + 1


async def test_a_stick_that_hangs_stops_neither_counting_nor_quitting(kiosk, booth, cards, stick, monkeypatch):
    hung, released = threading.Event(), threading.Event()
    monkeypatch.setattr(SyncFolder, "write", lambda *_: (hung.set(), released.wait()))
    monkeypatch.setattr(auto_backup, "SLOW_S", 0.1)
    async with kiosk() as driver:
        await count(driver, cards[0])
        await driver.until(hung.is_set)
        await count(driver, cards[1])
        await driver.shows("Backup: slow")
    assert booth.ledger.score().heroes == 2
    released.set()


async def test_the_welcome_screen_joins_one_of_a_sticks_events(stick, laptop, tmp_path):
    Booth.found(tmp_path / "other", laptop, "[/] Con").close()
    sync(tmp_path / "other", laptop, stick)
    async with running(tmp_path / "new", laptop) as driver:
        await driver.press("f3")
        await pick(driver, stick)
        await driver.shows("Which event?")
        if driver.text.index("Test Con") < driver.text.index("[/] Con"):
            await driver.press("down")
        await driver.press("f5")
        await driver.shows("Joined [/] Con")


async def test_the_kiosk_offers_to_rebuild_an_event_that_it_cannot_repair(booth, stick, laptop):
    booth.close()
    for name in ("event.db", "event.copy"):
        (booth.folder / name).write_bytes(b"")
    async with running(booth.folder, laptop) as driver:
        await driver.shows("is damaged")
        await driver.press("f5")
        await pick(driver, stick)
        await driver.shows("Rebuilt Test Con")
