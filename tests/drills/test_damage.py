"""Files that a disk has damaged."""

import random
import shutil
import sqlite3
from contextlib import suppress
from itertools import product

import pytest

from engine.cards import Team
from engine.errors import BoothError
from engine.store.audit import audit
from engine.store.database import Damaged
from engine.store.drafts import KEPT_ASIDE
from engine.store.event_folder import PAGE
from engine.tally.entries import FORMAT
from engine.tally.standing import Score
from kiosk.core import corrections
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.features.backup import syncing
from kiosk.features.closing import closing
from kiosk.features.desk import refusals
from kiosk.features.desk.counting import count
from kiosk.features.desk.desk import Desk
from kiosk.features.desk.stack import Stack
from kiosk.features.integrity.service import quick_check
from scanner.camera.presence import Presence
from scanner.scans import Scan, Source
from tests.support.format_1 import FORMAT_1
from tests.support.laptops import YEAR, exchange, extra, joined, visit
from tests.support.shell import INPUTS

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


def forget_the_copy(booth):
    (booth.folder / "event.copy").unlink()


@pytest.mark.parametrize("how", SPOILERS)
def test_whichever_page_is_damaged_no_punch_is_false_and_no_visit_is_lost_without_any_backup(
    booth, cards, tmp_path, how
):
    visit(booth, Team.HEROES, cards[0], cards[1])
    booth.close()
    whole = (booth.folder / "event.db").read_bytes()
    for at in range(0, len(whole), PAGE * (7 if how == "cut" else 1)):
        event, punched = shutil.copytree(booth.folder, tmp_path / str(at)), []
        (event / "event.db").write_bytes(SPOILERS[how](whole, at))
        with suppress(Damaged), Booth.open(event, booth.laptop) as opened:
            quick_check(opened)
            punched = count(opened, Team.VILLAINS, [Scan(card.code, Source.TYPED) for card in cards[1:3]]).counted
            assert [verdict.card for verdict in punched] == [cards[2]]
        with Booth.open(event, booth.laptop) as repaired:
            audit(repaired.log)
            assert repaired.score() == Score(heroes=2, villains=len(punched)), at
            repaired.log.check()
        assert [*event.glob("damaged-*/event.db")]


@pytest.mark.parametrize("spoil", [lambda b: b"", lambda b: b[:1], lambda b: b[:-100], lambda b: b[:8192], None])
def test_a_database_that_is_cut_short_or_gone_comes_back_and_the_old_one_is_kept(booth, cards, spoil):
    visit(booth, Team.HEROES, cards[0])
    booth.close()
    database = booth.folder / "event.db"
    if spoil:
        database.write_bytes(spoilt := spoil(database.read_bytes()))
    else:
        database.unlink()
    with Booth.open(booth.folder, booth.laptop) as repaired:
        assert repaired.score() == Score(heroes=1) and not closing.not_ready(repaired)
        assert not spoil or (repaired.log.repaired.kept_aside / "event.db").read_bytes()[100:] == spoilt[100:]


def test_a_command_that_meets_a_bad_index_repairs_it_and_counts_once_beside_an_open_kiosk(booth, cards, shell):
    visit(booth, Team.HEROES, cards[0])
    spoil_table(booth, "holds_by_visit")
    with Booth.open(booth.folder, booth.laptop) as beside:
        done = shell.run("count", "--team", "villains", "-", stdin=f"{cards[1].code}\n")
        assert "has been repaired" in done.stderr
        visit(beside, Team.HEROES, cards[2])
        assert beside.score() == Score(heroes=2, villains=1)


def change_stored(booth, sql):
    booth.close()
    with sqlite3.connect(booth.folder / "event.db") as raw:
        raw.executescript(sql)
    raw.close()


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE totals SET points = points + 64",
        "UPDATE standings SET team = 'villains'",
        "UPDATE designs SET points = 9",
        "DELETE FROM extras",
        "UPDATE entries SET json = replace(json, '\"points\":20', '\"points\":28')",
        "UPDATE entries SET kind = 'close' WHERE kind = 'visit'",
        "DELETE FROM entries WHERE kind = 'visit'",
        "PRAGMA writable_schema=ON; UPDATE sqlite_master SET sql = replace(sql, 'IS NOT NULL AS', 'IS NULL AS')",
    ],
)
def test_the_seal_is_of_the_entries_whatever_has_changed_in_the_database(booth, cards, sql):
    visit(booth, Team.HEROES, cards[12])
    extra(booth, Team.VILLAINS, 20)
    change_stored(booth, sql)
    with Booth.open(booth.folder, booth.laptop) as opened:
        closing.seal(opened)
        assert opened.score() == opened.ledger.score() == Score(5, 20)


def test_the_reveal_shows_the_ladder_of_the_entries_whatever_has_changed_since_the_seal(booth, cards, passes):
    count(booth, Team.HEROES, [Scan(cards[12].code, Source.TYPED)], passes[0])
    closing.seal(booth)
    booth.log.db.run("UPDATE collected SET points = points + 64")
    closing.reveal(booth)
    assert [each.points for each in booth.passes.collectors()] == [5]


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE standings SET void = 0",
        "UPDATE standings SET flagged = 0",
        "UPDATE standings SET owner = NULL",
        "UPDATE designs SET points = points + 64",
        """UPDATE designs SET json = replace(json, '"points": 1', '"points": 3')""",
    ],
)
def test_a_changed_status_or_value_never_leads_to_a_punch(booth, cards, sql):
    visit(other := joined(booth, "Fast", YEAR), Team.VILLAINS, cards[0])
    exchange(booth, other)
    corrections.void(booth, [cards[1].code])
    corrections.flag(booth, [cards[2].code])
    booth.log.db.run(sql)
    with pytest.raises(Damaged):
        visit(booth, Team.HEROES, *cards[:4])
    assert visit(booth, Team.HEROES, *cards[:4]) and booth.score() == Score(heroes=1, villains=1)


@pytest.mark.parametrize(
    "change", ["points = 69", "extra = 84", "conflicts = 1", "proof = 0", "team = 'heroer'", "points = 'x'"]
)
def test_a_changed_total_is_never_read_even_after_further_counts(booth, cards, change):
    visit(booth, Team.HEROES, cards[12])
    extra(booth, Team.HEROES, 20)
    booth.log.db.run(f"UPDATE totals SET {change} WHERE team = 'heroes'")
    visit(booth, Team.HEROES, cards[0])
    extra(booth, Team.HEROES, 3)
    with pytest.raises(Damaged):
        booth.score()
    with Booth.open(booth.folder, booth.laptop) as repaired:
        assert repaired.score() == Score(heroes=29)


def test_score_in_a_shell_repairs_a_changed_total_and_takes_no_changed_bonus(booth, shell):
    extra(booth, Team.VILLAINS, 20)
    for table in ("extras", "totals"):
        change_stored(booth, f"UPDATE {table} SET points = points + 64")
        assert shell.json("score") == {"heroes": 0, "villains": 20, "conflicts": 0}


@pytest.mark.parametrize(("version", "bit"), [*product([1, 2, 3], [0, 1, 2, 31])])
def test_a_flipped_bit_in_the_format_is_repaired_and_not_taken_for_a_newer_one(booth, cards, tmp_path, version, bit):
    visit(booth, Team.HEROES, cards[0])
    change_stored(booth, "UPDATE fingerprints SET cache = cache || ', by another release of this format'")
    source = booth.folder if version == FORMAT else INPUTS / f"format-{version}" / "event"
    sound, event = (shutil.copytree(source, tmp_path / name) for name in ("sound", "flipped"))
    data = bytearray((event / "event.db").read_bytes())
    data[63 - bit // 8] ^= 1 << bit % 8
    (event / "event.db").write_bytes(data)
    with Booth.open(sound, booth.laptop) as expected, Booth.open(event, booth.laptop) as repaired:
        assert repaired.log.repaired and repaired.score() == expected.score() != Score()
        assert repaired.log.ids() == expected.log.ids()


def test_a_changed_digit_never_reaches_a_stick_and_a_stick_repairs_what_both_copies_lost(booth, cards, stick, tmp_path):
    extra(booth, Team.VILLAINS, 20)
    syncing.sync(booth.folder, booth.laptop, stick)
    booth.close()
    for path in (booth.folder / "event.db", booth.folder / "event.copy"):
        path.write_bytes(path.read_bytes().replace(b'"points":20,"cards"', b'"points":28,"cards"'))
    synced = syncing.sync(booth.folder, booth.laptop, tmp_path / "next")
    assert [(laptop.station, laptop.missing) for laptop in synced.missing] == [("Desk 1", 1)]
    assert not any(b":28," in path.read_bytes() for path in (tmp_path / "next").rglob("*.entry"))
    assert not syncing.sync(booth.folder, booth.laptop, stick).missing
    with Booth.open(booth.folder, booth.laptop) as repaired:
        assert repaired.score() == Score(2, 20)


def test_a_damaged_second_copy_is_written_again(booth, cards):
    visit(booth, Team.HEROES, cards[0])
    copy = booth.folder / "event.copy"
    whole = copy.read_bytes()
    for at in (10, len(whole) // 2, len(whole) - 80, len(whole) - 50, len(whole) - 1):
        copy.write_bytes(whole[:at] + b"0" * (whole[at : at + 1] != b"0") + whole[at + 1 :])
        with Booth.open(booth.folder, booth.laptop) as opened:
            audit(opened.log)
            assert opened.score() == Score(heroes=1)
        assert copy.read_bytes() == whole


def test_visits_that_only_a_lost_journal_held_come_back(booth, cards, tmp_path):
    booth.log.db.run("PRAGMA wal_checkpoint(FULL)")
    visit(booth, Team.HEROES, cards[0])
    event = shutil.copytree(booth.folder, tmp_path / "without", ignore=shutil.ignore_patterns("*-wal", "*-shm"))
    with Booth.open(event, booth.laptop) as opened:
        assert opened.score() == Score(heroes=1) and not closing.not_ready(opened)


@pytest.fixture
def last_years_stick(tmp_path, laptop):
    Booth.found(tmp_path / "last-year", laptop, "Last Year").close()
    return syncing.sync(tmp_path / "last-year", laptop, tmp_path / "old-stick").folder


@pytest.mark.parametrize("left", ["the copy", "no copy", "format 1"])
def test_with_a_bad_first_page_this_years_event_comes_back_and_not_the_sticks(booth, last_years_stick, tmp_path, left):
    extra(booth, Team.HEROES, 80)
    booth.close()
    event = shutil.copytree(FORMAT_1 / "event", tmp_path / "old") if left == "format 1" else booth.folder
    if left == "no copy":
        forget_the_copy(booth)
    (event / "event.db").write_bytes(SPOILERS["noise"]((event / "event.db").read_bytes(), 0))
    assert syncing.sync(event, booth.laptop, last_years_stick).name in ("Test Con", "Fixture Con")
    with Booth.open(event, booth.laptop) as repaired:
        assert repaired.ledger.score().heroes == 80


def test_an_event_with_nothing_left_is_rebuilt_only_from_its_own_backup(booth, stick, last_years_stick, tmp_path):
    booth.close()
    forget_the_copy(booth)
    (booth.folder / "event.db").write_bytes(b"")
    unknown = shutil.copytree(booth.folder, tmp_path / "unknown")
    for use in (lambda: Booth.open(booth.folder, booth.laptop), lambda: Booth.found(booth.folder, booth.laptop, "New")):
        with pytest.raises(Damaged, match="cardbooth sync"):
            use()
    with pytest.raises(BoothError, match="holds only others"):
        syncing.sync(booth.folder, booth.laptop, last_years_stick)
    with pytest.raises(BoothError, match="--join"):
        syncing.sync(unknown, booth.laptop, last_years_stick)
    for event, name in ((booth.folder, None), (unknown, "Test Con")):
        assert syncing.sync(event, booth.laptop, stick, join=name).repaired
        assert len([*event.glob("damaged-*")]) == 1
        with Booth.open(event, booth.laptop) as rebuilt:
            assert rebuilt.score() == Score(heroes=2)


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


def test_once_damage_is_found_it_is_repaired_before_anything_is_written(booth, cards):
    booth.log.db.damage()
    visit(booth, Team.HEROES, cards[0])
    assert booth.log.repaired and booth.score() == Score(heroes=1)


@pytest.mark.parametrize("table", ["totals", "cards", "mentions"])
async def test_damage_met_at_the_start_by_a_scan_or_in_the_background_is_repaired_and_the_desk_goes_on(
    kiosk, booth, cards, table, monkeypatch
):
    monkeypatch.setattr("kiosk.features.integrity.service.FIRST", 0 if table == "mentions" else 600)
    visit(booth, Team.HEROES, cards[0], cards[1])
    spoil_table(booth, table)
    async with kiosk() as driver:
        await driver.scan(cards[2].code)
        await driver.shows("Event: repaired")
        await driver.scan(cards[2].code)
        await driver.press("f3", "f5")
        await driver.shows("PUNCH 1 card")
        await driver.until(lambda: driver.app.score == Score(heroes=2, villains=1))


async def test_a_wrong_total_is_put_right_behind_the_desk(kiosk, booth, monkeypatch):
    monkeypatch.setattr("kiosk.features.integrity.service.FIRST", 0)
    change_stored(booth, "UPDATE totals SET points = 64, proof = 64")
    async with kiosk() as driver:
        await driver.until(lambda: driver.app.score == Score())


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
