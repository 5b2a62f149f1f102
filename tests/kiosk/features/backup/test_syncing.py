import errno
import hashlib
import json
import os
import shutil
import tracemalloc

import pytest

from engine.cards import Team
from engine.errors import BoothError, NewerFormat
from engine.store.exchange import Flaw
from engine.store.log import holds_event
from engine.store.sync_folder import SyncFolder
from engine.tally.entries import Setting, Visit
from engine.tally.result import RESULT
from kiosk.core import sticks
from kiosk.core.booth import Booth
from kiosk.features.backup.choice import chosen_backup, last_backup
from kiosk.features.backup.service import BackupService
from kiosk.features.backup.syncing import NoFolder, sync
from kiosk.features.closing import closing
from tests.support.laptops import visit
from tests.support.shell import Shell


@pytest.fixture
def stick(tmp_path):
    return tmp_path / "stick"


@pytest.fixture
def visit_file(booth, cards, stick):
    """The file of a backed-up visit, worth 1 point."""
    visit = booth.record(Visit(team=Team.HEROES, codes=(cards[0].code,)))
    sync(booth.folder, booth.laptop, stick)
    return SyncFolder.of(stick, booth.log.event_id).place_for(visit.id)


def heroes(folder, laptop):
    with Booth.open(folder, laptop) as booth:
        return booth.ledger.score().heroes


def rewrite(path, change):
    """Changes a file's three JSON lines, and gives it a good checksum."""
    lines = [json.loads(line) for line in path.read_bytes().splitlines()[1:]]
    change(*lines)
    body = "".join(json.dumps(line) + "\n" for line in lines).encode()
    path.write_bytes(hashlib.sha256(body).hexdigest().encode() + b"\n" + body)


def test_a_new_laptop_joins_from_the_folder_alone_and_its_counts_come_back(booth, cards, shell, stick, tmp_path):
    booth.record(Setting(name="motto", value="Excelsior"))
    assert shell.json("sync", stick)["sent"] == 3
    other = Shell(tmp_path / "other", tmp_path / "other-home")
    assert other.json("sync", stick)["joined"]
    other.run("count", "--team", "villains", cards[0].code)
    other.run("close")
    other.run("sync", stick)
    assert shell.json("sync", stick)["received"] == 3
    assert [each.closed for each in booth.laptops.listed() if each.id != booth.laptop.id] == [True]
    assert booth.ledger.score().villains == 1
    with Booth.open(other.event, booth.laptop) as joined:
        assert joined.ledger.setting("motto") == "Excelsior"


def test_several_events_are_listed_and_never_mixed(booth, visit_file, stick, tmp_path, laptop):
    with Booth.found(tmp_path / "other", laptop, "Other Con") as other:
        sync(other.folder, laptop, stick)
        stray = SyncFolder.of(stick, other.log.event_id).place_for(visit_file.stem)
        stray.parent.mkdir(exist_ok=True)
        shutil.copy(visit_file, stray)
        assert [bad.flaw for bad in sync(other.folder, laptop, stick).bad] == [Flaw.FOREIGN]
        assert other.log.length() == 1
    with pytest.raises(BoothError, match=r"(?s)--join.*Test Con"):
        sync(tmp_path / "new", laptop, stick)
    assert sync(tmp_path / "new", laptop, stick, join=" test con").event_id == booth.log.event_id
    with pytest.raises(BoothError, match="already holds Test Con"):
        sync(tmp_path / "new", laptop, stick, join="Other Con")


@pytest.mark.parametrize(
    "spoil",
    [lambda b: b[:-1], lambda b: b"", lambda b: b.replace(b"heroes", b"zeroes"), lambda b: b.replace(b": 3,", b": 4,")],
)
def test_a_damaged_file_is_named_skipped_and_then_replaced(booth, visit_file, stick, tmp_path, laptop, spoil):
    whole, before = visit_file.read_bytes(), visit_file.stat()
    visit_file.write_bytes(spoil(whole))
    os.utime(visit_file, ns=(before.st_atime_ns, before.st_mtime_ns))
    for _ in range(2):
        assert [(b.path, b.flaw) for b in sync(tmp_path / "new", laptop, stick).bad] == [(visit_file, Flaw.DAMAGED)]
    assert [(b.path, b.flaw) for b in sync(booth.folder, laptop, stick).bad] == [(visit_file, Flaw.REPLACED)]
    assert visit_file.read_bytes() == whole
    assert sync(tmp_path / "new", laptop, stick).bad == []
    assert heroes(tmp_path / "new", laptop) == 1


def test_the_command_names_a_damaged_file_and_joins_even_without_the_creation(booth, visit_file, stick, tmp_path):
    creation = SyncFolder.of(stick, booth.log.event_id).place_for(booth.log.event_id)
    creation.write_bytes(b"")
    assert str(creation) in Shell(tmp_path / "new").run("sync", stick).stderr
    assert heroes(tmp_path / "new", booth.laptop) == 1


def test_what_other_programs_leave_is_passed_over_and_a_renamed_copy_is_read(visit_file, stick, tmp_path, laptop):
    for name in ("._{}", ".syncthing.{}.tmp", "~syncthing~{}.tmp", "{}.part", ".DS_Store"):
        visit_file.with_name(name.format(visit_file.name)).write_bytes(b"\0\5junk")
    visit_file.rename(visit_file.with_name(f"{visit_file.stem.upper()}.sync-conflict-20270101-120000-ABCDEFG.ENTRY"))
    assert sync(tmp_path / "new", laptop, visit_file.parents[1]).bad == []
    assert heroes(tmp_path / "new", laptop) == 1
    assert sync(tmp_path / "new", laptop, stick).sent == 0


def test_a_newer_format_is_refused_and_leaves_no_event(booth, visit_file, stick, tmp_path, laptop):
    rewrite(visit_file, lambda header, *_: header.update(format=4))
    for event in (tmp_path / "new", booth.folder):
        with pytest.raises(NewerFormat, match="Update Cardbooth"):
            sync(event, laptop, stick)
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize("met_by", ["a command", "the kiosk"])
async def test_a_laptop_that_meets_a_newer_entry_stops_counting_for_good_and_says_why(
    booth, cards, visit_file, stick, kiosk, met_by
):
    if met_by == "a command":
        rewrite(visit_file, lambda header, *_: header.update(format=4))
        with pytest.raises(NewerFormat):
            sync(booth.folder, booth.laptop, stick)
    async with kiosk() as driver:
        await driver.scan(cards[1].code)
        rewrite(visit_file, lambda header, *_: header.update(format=4))
        driver.app.session.service(BackupService)._backup._checked_at = float("-inf")
        driver.app.session.service(BackupService).log_changed()
        await driver.shows("STOPPED, update Cardbooth")
        await driver.press("f2", "f5")
        await driver.shows("Another laptop has a newer Cardbooth")
    shutil.rmtree(stick)
    booth.log.db.damage()
    with Booth.open(booth.folder, booth.laptop) as repaired:
        for refused in (lambda: visit(repaired, Team.HEROES, cards[1]), lambda: closing.seal(repaired, anyway=True)):
            with pytest.raises(BoothError, match="newer Cardbooth"):
                refused()
        assert repaired.log.repaired and repaired.score().heroes == 1


def test_a_newer_file_of_another_event_stops_nothing(booth, cards, visit_file, stick):
    rewrite(visit_file, lambda header, *_: header.update(format=4, event="f" * 32))
    assert [bad.flaw for bad in sync(booth.folder, booth.laptop, stick).bad] == [Flaw.FOREIGN]
    assert visit(booth, Team.HEROES, cards[1])


def test_huge_files_are_named_and_skipped_unread(booth, visit_file, stick, tmp_path, laptop):
    huge = [visit_file.parents[1] / "huge.manifest", visit_file]
    for path in huge:
        with path.open("ab") as file:
            file.truncate(2 * 10**9)
    tracemalloc.start()
    try:
        joined = sync(tmp_path / "new", laptop, stick)
        assert tracemalloc.get_traced_memory()[1] < 10**8
    finally:
        tracemalloc.stop()
    assert [(bad.path, bad.flaw) for bad in joined.bad] == [(path, Flaw.TOO_LARGE) for path in huge]
    assert [bad.flaw for bad in sync(booth.folder, booth.laptop, stick).bad] == [Flaw.TOO_LARGE, Flaw.REPLACED]
    assert not sync(tmp_path / "new", laptop, stick).missing and heroes(tmp_path / "new", laptop) == 1


def test_an_entry_too_large_to_sync_is_never_written(booth, monkeypatch):
    monkeypatch.setattr("engine.store.log.MAX_ENTRY_BYTES", 1000)
    with pytest.raises(BoothError, match="too much to sync"):
        booth.record(Visit(team=Team.HEROES, codes=("x" * 1000,)))


def batch(game, **design):
    design = {"name": "X", "team": "heroes", "symbol": "rock", "points": 1} | design
    return {"deed": {"kind": "batch", "game": game, "digest": "", "rows": [{"design": design, "codes": ["x"]}]}}


@pytest.mark.parametrize(
    "change",
    [
        {"deed": {"kind": "raffle"}},
        {"deed": {"kind": "founding", "name": "Second"}},
        {"deed": {"kind": "setting", "name": RESULT + "0" * 32, "value": "{}"}},
        {"stamp": 2**62 - 1},
        {"wall": 2**61},
        batch("chess"),
        batch("heroes", symbol="lizard"),
        batch("heroes", points="1 000 000"),
    ],
)
def test_an_entry_that_cannot_be_used_is_named_and_kept_out(visit_file, stick, tmp_path, laptop, change):
    rewrite(visit_file, lambda header, creation, entry: entry.update(change))
    assert [bad.flaw for bad in sync(tmp_path / "new", laptop, stick).bad] == [Flaw.UNUSABLE]
    with Booth.open(tmp_path / "new", laptop) as joined:
        joined.record(Visit(team=Team.HEROES, codes=(next(joined.ledger.cards())[0].code,)))
    assert sync(tmp_path / "new", laptop, stick).sent == 1


def test_a_join_that_fails_midway_leaves_no_event(visit_file, stick, tmp_path, laptop, monkeypatch):
    def no_space(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr("engine.store.building.derive", no_space)
        sync(tmp_path / "new", laptop, stick)
    assert not holds_event(tmp_path / "new")
    assert sync(tmp_path / "new", laptop, stick).joined


def test_nothing_is_written_where_a_stick_used_to_be(booth, stick, tmp_path, laptop, monkeypatch):
    with monkeypatch.context() as plugged_in:
        plugged_in.setattr(os.path, "ismount", lambda path: path == stick)
        sync(booth.folder, laptop, stick)
    shutil.rmtree(stick)
    stick.mkdir()
    (tmp_path / "media").mkdir()
    monkeypatch.setattr(sticks, "docks", lambda: [tmp_path / "media"])
    for folder in (stick, stick / "backup", tmp_path / "gone" / "backup", tmp_path / "media" / "STICK"):
        with pytest.raises(NoFolder, match="Plug the stick in"):
            sync(booth.folder, laptop, folder)
    assert not [*stick.iterdir(), *(tmp_path / "media").iterdir()]


def test_the_backup_folder_belongs_to_one_event_in_one_folder(booth, stick, tmp_path, laptop):
    with Booth.found(tmp_path / "a", laptop, "A"):
        assert sync(tmp_path / "a", laptop, stick).chosen
    assert not sync(tmp_path / "a", laptop, tmp_path / "borrowed").chosen
    with Booth.open(tmp_path / "a", laptop) as first:
        assert chosen_backup(first).folder == stick
        assert last_backup(first)
    shutil.copytree(tmp_path / "a", tmp_path / "copy")
    shutil.rmtree(tmp_path / "a")
    with Booth.open(tmp_path / "copy", laptop) as copy, Booth.found(tmp_path / "a", laptop, "Next year") as later:
        assert [chosen_backup(each).folder for each in (booth, copy, later)] == [None] * 3


def test_an_event_of_a_newer_format_does_not_stop_joining_another(booth, visit_file, stick, tmp_path, laptop):
    Booth.found(tmp_path / "other", laptop, "Other Con").close()
    other = sync(tmp_path / "other", laptop, stick)
    assert other.other_events == 1
    rewrite(SyncFolder.of(stick, other.event_id).place_for(other.event_id), lambda header, *_: header.update(format=4))
    with pytest.raises(NewerFormat):
        sync(tmp_path / "new", laptop, stick)
    assert sync(tmp_path / "new", laptop, stick, join="Test Con").joined


def test_a_copied_event_folder_is_not_taken_for_a_stick(booth, tmp_path, laptop):
    shutil.copytree(booth.folder, tmp_path / "copy")
    with pytest.raises(BoothError, match="event's own folder"):
        sync(booth.folder, laptop, tmp_path / "copy")
