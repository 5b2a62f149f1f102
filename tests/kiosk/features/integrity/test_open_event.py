"""What happens to an event's folder while a kiosk has it open."""

import shutil

import pytest

from engine.cards import Team
from engine.errors import BoothError
from engine.store.exchange import Exchange, OtherEvent
from engine.store.log import Replaced
from engine.store.sync_folder import SyncFolder
from engine.tally.standing import Score
from kiosk.app.app import KioskApp
from kiosk.app.one_kiosk import only_kiosk
from kiosk.core.booth import Booth
from kiosk.core.session import Launch
from kiosk.features.backup.syncing import sync
from tests.support.laptops import extra, visit
from tests.support.system import posix_only


async def test_a_second_kiosk_is_told_that_the_event_is_open_and_a_command_is_not(kiosk, booth, cards, shell):
    async with kiosk():
        with pytest.raises(BoothError, match="already open in another kiosk"):
            KioskApp(Launch(booth.folder, booth.laptop))
        shell.run("count", "--team", "heroes", cards[0].code)
    async with kiosk() as driver:
        await driver.shows("Counting desk")


async def test_a_kiosk_that_comes_back_from_practice_to_an_open_event_says_so_and_can_try_again(kiosk, booth):
    async with kiosk() as driver:
        await driver.app.start_practice()
        with only_kiosk(booth.folder):
            await driver.app.open_event()
            await driver.shows("The event did not open")
        await driver.press("f5")
        await driver.shows("Counting desk")


def replace_folder(old, new, how):
    if how == "deleted":
        shutil.rmtree(old)
    shutil.copytree(new, old, dirs_exist_ok=True)


@pytest.fixture
def real(tmp_path, laptop):
    posix_only("a system that can replace an open file")
    with Booth.found(tmp_path / "real", laptop, "Real Con") as booth:
        extra(booth, Team.VILLAINS, 7)
    return booth.folder


@pytest.mark.parametrize("how", ["deleted", "copied over"])
async def test_a_new_event_in_a_rehearsals_folder_is_opened_and_never_mixed(
    booth, kiosk, cards, real, tmp_path, how, monkeypatch
):
    monkeypatch.setattr("kiosk.features.integrity.service.HELD_FOR", 2)
    visit(booth, Team.HEROES, cards[0])
    stick = sync(booth.folder, booth.laptop, tmp_path / "stick").folder
    booth.close()
    async with kiosk() as driver:
        await driver.scan(cards[1].code)
        await driver.press("f2", "f5")
        await driver.shows("PUNCH 1 card")
        await driver.until(lambda: len([*stick.rglob("*.entry")]) == 4)
        replace_folder(booth.folder, real, how)
        await driver.shows("Event: replaced")
        assert "PUNCH 1 card" in driver.text
        await driver.shows("Real Con")
    with Booth.open(booth.folder, booth.laptop) as now:
        assert (now.score(), now.log.length()) == (Score(villains=7), 2)
    assert len([*stick.rglob("*.entry")]) == 4


async def test_an_event_that_is_made_a_while_after_the_rehearsals_folder_went_is_opened(booth, kiosk, real, tmp_path):
    booth.close()
    async with kiosk() as driver:
        booth.folder.rename(tmp_path / "rehearsal")
        await driver.shows("There is no event on this laptop yet")
        real.rename(booth.folder)
        await driver.shows("Real Con")


@pytest.mark.parametrize("how", ["deleted", "copied over"])
def test_nothing_is_counted_into_a_folder_that_was_replaced(booth, cards, real, how):
    replace_folder(booth.folder, real, how)
    with pytest.raises(Replaced):
        visit(booth, Team.HEROES, cards[0])


def test_no_log_takes_or_gives_another_events_entries(booth, real, tmp_path):
    stick = sync(booth.folder, booth.laptop, tmp_path / "stick").folder
    exchange = Exchange(SyncFolder.of(stick, booth.log.event_id))
    with Booth.open(real, booth.laptop) as other:
        for way in (exchange.take, exchange.give):
            with pytest.raises(OtherEvent):
                way(other.log, exchange.read(other.log.ids()))
        with pytest.raises(BoothError, match="never mixed"):
            other.log.merge(booth.log.entries())
        assert other.log.length() == 2


def test_check_repairs_a_wrong_total_from_a_shell(booth, shell):
    booth.log.db.run("UPDATE totals SET points = 64")
    assert [shell.json("check")["mended"] for _ in range(2)] == [True, False]
    assert booth.score() == Score()
