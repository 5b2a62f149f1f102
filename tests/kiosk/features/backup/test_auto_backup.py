"""Which stick the kiosk backs up to, and when it says "now"."""

import shutil
import threading

import pytest

from engine.cards import Team
from engine.store.sync_folder import SyncFolder
from engine.tally.entries import Visit
from kiosk.core import sticks
from kiosk.features.backup import auto_backup
from kiosk.features.backup.choice import NoFolder, chosen_backup, find_backup
from kiosk.features.backup.from_commands import send_to_backup
from kiosk.features.backup.syncing import sync
from kiosk.features.doctor.laptop import backup as doctors_finding


@pytest.fixture
def media(booth, tmp_path, monkeypatch):
    """Each folder in it is a stick. The backup is in a folder of the one called BACKUP."""
    (media := tmp_path / "media").mkdir()
    (media / "BACKUP").mkdir()
    monkeypatch.setattr(auto_backup, "INTERVAL_S", 0.1)
    monkeypatch.setattr(sticks, "mounted", lambda: sorted(media.iterdir()))
    monkeypatch.setattr(sticks, "mount_of", lambda path: media / path.relative_to(media).parts[0])
    monkeypatch.setattr(sticks, "on_own_disk", lambda *_: False)
    sync(booth.folder, booth.laptop, media / "BACKUP/Con")
    return media


def holds(stick, entry):
    return any(stick.rglob(f"{entry.id}.entry"))


def count(booth, card):
    return booth.record(Visit(team=Team.HEROES, codes=(card.code,)))


async def test_the_kiosk_follows_a_stick_that_comes_back_under_another_name(kiosk, booth, cards, media, tmp_path):
    for marker in media.rglob("*.marker"):  # as release 0.2.0 left it
        marker.unlink()
    async with kiosk() as driver:
        await driver.shows("Backup: now")
        (media / "BACKUP").rename(tmp_path / "pocket")
        await driver.shows("Backup: missing")
        visit = count(booth, cards[0])
        (tmp_path / "pocket").rename(media / "BACKUP1")
        await driver.shows("Backup: now")
        await driver.until(lambda: holds(media / "BACKUP1", visit))


def test_commands_follow_it_too(booth, cards, media):
    (media / "BACKUP").rename(media / "BACKUP1")
    visit = count(booth, cards[0])
    send_to_backup(booth.folder, booth.laptop)
    assert holds(media / "BACKUP1", visit)
    assert doctors_finding(booth).found == f"up to date in {media / 'BACKUP1/Con'}"
    assert sync(booth.folder, booth.laptop, media / "BACKUP1/Con").chosen


def test_another_desks_stick_is_not_taken_for_it_even_under_its_name(booth, media, tmp_path):
    shutil.copytree(media / "BACKUP", media / "OTHER", ignore=shutil.ignore_patterns("*.marker"))
    sync(tmp_path / "other event folder", booth.laptop, media / "OTHER/Con")
    (media / "BACKUP").rename(tmp_path / "pocket")
    with pytest.raises(NoFolder):
        find_backup(booth, chosen_backup(booth))
    (media / "OTHER").rename(media / "BACKUP")
    (tmp_path / "pocket").rename(media / "BACKUP1")
    assert find_backup(booth, chosen_backup(booth)).path.parent == media / "BACKUP1/Con"


async def test_the_desk_does_not_say_now_until_the_visit_is_on_the_stick(kiosk, cards, media, monkeypatch):
    written, write = threading.Event(), SyncFolder.write
    monkeypatch.setattr(SyncFolder, "write", lambda *arguments: (written.wait(30), write(*arguments)))
    async with kiosk() as driver:
        await driver.press("f2")
        await driver.scan(cards[0].code)
        await driver.shows("Backup: now")
        await driver.press("f5")
        await driver.shows("PUNCH")
        assert "Backup: saving" in driver.text
        written.set()
        await driver.shows("Backup: now")
