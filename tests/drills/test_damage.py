"""Files that a disk has damaged."""

import random
import shutil
from contextlib import suppress

import pytest

from engine.cards import Team
from engine.store.database import Damaged
from engine.store.drafts import KEPT_ASIDE
from engine.store.log import PAGE
from engine.tally.standing import Score
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.features.backup import syncing
from kiosk.features.backup.integrity import quick_check
from kiosk.features.desk import refusals
from kiosk.features.desk.counting import count
from kiosk.features.desk.desk import Desk
from kiosk.features.desk.stack import Stack
from scanner.camera.presence import Presence
from scanner.scans import Scan, Source
from tests.support.laptops import visit

SPOILERS = {
    "noise": lambda whole, at: whole[:at] + random.Random(at).randbytes(PAGE) + whole[at + PAGE :],
    "cut": lambda whole, at: whole[:at],
}


@pytest.fixture
def stick(booth, cards, tmp_path):
    """It holds one visit, worth 2."""
    visit(booth, Team.HEROES, cards[0], cards[1])
    return syncing.sync(booth.folder, booth.laptop, tmp_path / "stick").folder


def spoil_table(booth, table):
    page = booth.log.db.value("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
    booth.close()
    path = booth.folder / "event.db"
    path.write_bytes(SPOILERS["noise"](path.read_bytes(), (page - 1) * PAGE))


@pytest.mark.parametrize("how", SPOILERS)
def test_whichever_page_is_damaged_no_punch_is_false_and_the_rebuild_has_every_visit(
    booth, cards, stick, tmp_path, how
):
    booth.close()
    whole = (booth.folder / "event.db").read_bytes()
    for at in range(0, len(whole), PAGE * (5 if how == "cut" else 1)):
        event, punched = tmp_path / str(at) / "event", []
        own_stick = shutil.copytree(stick, event.with_name("stick"))
        event.mkdir()
        (event / "event.db").write_bytes(SPOILERS[how](whole, at))
        with suppress(Damaged), Booth.open(event, booth.laptop) as opened:
            quick_check(opened)
            punched = count(opened, Team.VILLAINS, [Scan(card.code, Source.TYPED) for card in cards[1:3]]).counted
            assert [verdict.card for verdict in punched] == [cards[2]]
        assert (syncing.sync(event, booth.laptop, own_stick).kept_aside / "event.db").exists()
        with Booth.open(event, booth.laptop) as rebuilt:
            assert rebuilt.score() == Score(heroes=2, villains=len(punched)), at


def test_a_page_that_the_disk_put_back_never_gets_a_card_punched_twice(booth, cards):
    path = booth.folder / "event.db"
    at = (booth.log.db.value("SELECT rootpage FROM sqlite_master WHERE name = 'standings'") - 1) * PAGE
    booth.log.db.run("PRAGMA wal_checkpoint(FULL)")
    stale = path.read_bytes()[at : at + PAGE]
    visit(booth, Team.HEROES, cards[0])
    booth.close()
    path.write_bytes(path.read_bytes()[:at] + stale + path.read_bytes()[at + PAGE :])
    with Booth.open(booth.folder, booth.laptop) as opened, pytest.raises(Damaged):
        visit(opened, Team.VILLAINS, cards[0])


@pytest.mark.parametrize("spoilt", [b'"symbol"; ', b'"symbol"\xff '])
def test_damage_inside_a_row_is_damage_too(booth, cards, spoilt):
    booth.close()
    path = booth.folder / "event.db"
    path.write_bytes(path.read_bytes().replace(b'"symbol": ', spoilt))
    with Booth.open(booth.folder, booth.laptop) as opened, pytest.raises(Damaged):
        visit(opened, Team.HEROES, cards[0])


def test_once_damage_is_found_no_program_writes(booth, cards, shell):
    booth.log.db.damage()
    with pytest.raises(Damaged):
        visit(booth, Team.HEROES, cards[0])
    assert "cardbooth sync" in shell.run("count", "--team", "heroes", cards[0].code, exits=1).stderr


@pytest.mark.parametrize("table", ["rulings", "totals", "visits", "standings", "cards", "mentions"])
async def test_damage_met_at_the_start_by_a_scan_or_in_the_background_leads_to_the_rebuild(
    kiosk, booth, cards, stick, table, monkeypatch
):
    monkeypatch.setattr("kiosk.features.backup.integrity.FIRST", 0 if table == "mentions" else 600)
    spoil_table(booth, table)
    async with kiosk() as driver:
        await driver.scan(cards[2].code)
        await driver.shows("Rebuild the event from its backup")
        await driver.press("f5")
        await driver.shows("Rebuild from")
        await driver.press("f5")
        await driver.shows("Rebuilt Test Con")
        assert driver.app.score == Score(heroes=2)


async def test_an_order_to_punch_stays_until_the_next_visit_and_that_stack_survives_the_rebuild(kiosk, booth, cards):
    async with kiosk() as driver:
        await driver.scan(cards[0].code)
        await driver.press("f2", "f5")
        booth.log.db.damage()
        await driver.shows("Event: damaged")
        assert "PUNCH 1 card" in driver.text
        await driver.scan(cards[1].code)
        await driver.shows("Rebuild the event from its backup")
    assert cards[1].code in booth.drafts.get("desk")


@pytest.mark.parametrize("how", SPOILERS)
@pytest.mark.parametrize("page", [0, 1, 2])
def test_damaged_drafts_are_set_aside_and_new_ones_are_kept(booth, how, page):
    booth.drafts.put("desk", "{}")
    booth.drafts.close()
    path = booth.folder / "drafts.db"
    path.write_bytes(spoilt := SPOILERS[how](path.read_bytes(), page * PAGE))
    assert booth.drafts.get("desk") is None
    booth.drafts.put("desk", "new")
    booth.drafts.close()
    assert booth.drafts.get("desk") == "new"
    assert not spoilt or (booth.folder / KEPT_ASIDE).read_bytes() == spoilt


@pytest.mark.parametrize("content", [b"", b"\0\xff" * 16])
async def test_the_kiosk_starts_and_counts_with_every_other_file_damaged(kiosk, booth, cards, stick, home, content):
    for topic in ("camera", "reader", "sound", "players", "tv", "pin-tries"):
        (home / f"{topic}.json").touch()
    for path in [home / "laptop-id", booth.folder / "drafts.db", *home.rglob("*.json")]:
        path.write_bytes(content)
    laptop = Laptop.this("Desk 1")
    assert len(laptop.id) == 32 and laptop == Laptop.this("Desk 1")
    async with kiosk.func(booth.folder, laptop) as driver:
        await driver.scan(cards[2].code)
        assert "not saved" not in driver.text
        await driver.press("f3", "f5")
        await driver.shows("PUNCH 1 card")
    assert booth.score() == Score(heroes=2, villains=1)


@pytest.mark.parametrize("text", ["", '{"format": 1, "lines": [[{"te', '{"format": 1, "team": 7}', "null"])
def test_a_damaged_stack_is_dropped(booth, text):
    booth.drafts.put("desk", text)
    assert Desk(booth, Presence()).stack == Stack()


def test_a_damaged_tally_of_refusals_starts_again(booth):
    booth.drafts.put(refusals.DRAFT, '{"format": 1, "hours": [')
    assert refusals.refusals(booth) == {}
