"""Every laptop that may have counted is waited for, and no laptop is waited for that does not exist."""

import shutil
import socket
import time
from dataclasses import replace

import pytest

from engine.cards import Team
from engine.store.sync_folder import SyncFolder
from engine.tally.entries import Batch, BatchRow
from engine.tally.standing import Score, Status
from kiosk.core import corrections, lookup
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.features.backup.syncing import CannotWrite, sync
from kiosk.features.closing import closing
from tests.support.format_1 import FORMAT_1
from tests.support.laptops import YEAR, exchange, extra, joined, visit
from tests.support.shell import Shell

HEROES, VILLAINS = Team


class Place:
    """A laptop with its event inside its data folder, as by default. It has the event open only while it works."""

    def __init__(self, home, station):
        self.home, self.event, self.station = home, home / "event", station

    def open(self):
        return Booth.open(self.event, Laptop.this(self.station, self.home))

    def sync(self, stick):
        return sync(self.event, Laptop.this(self.station, self.home), stick)

    def count(self, team, card):
        with self.open() as booth:
            return visit(booth, team, card)

    def close(self):
        with self.open() as booth:
            closing.close(booth)

    @property
    def waits_for(self):
        with self.open() as booth:
            return [(each.station, each.closed, each.missing) for each in closing.not_ready(booth)]

    @property
    def latest_visit(self):
        with self.open() as booth:
            latest = booth.laptops.own_latest_visit()
            return latest and latest.id


@pytest.fixture
def stick(tmp_path):
    return tmp_path / "stick"


@pytest.fixture
def a(booth, cards, home, stick):
    booth.close()
    shutil.move(booth.folder, home / "event")
    place = Place(home, "A")
    place.count(HEROES, cards[5])
    place.sync(stick)
    return place


@pytest.fixture
def b(tmp_path):
    return Place(tmp_path / "b", "B")


def test_a_laptop_that_joined_and_took_its_own_stick_has_not_closed(a, b, stick, cards, tmp_path):
    b.sync(stick)
    b.count(VILLAINS, cards[12])
    b.sync(tmp_path / "own")
    a.sync(stick)
    assert a.waits_for == [("B", False, 0)]
    b.close()
    b.sync(stick)
    a.sync(stick)
    assert a.waits_for == []


def test_a_join_from_a_locked_stick_says_that_nobody_knows_of_it(a, b, stick, monkeypatch):
    def locked(*_):
        raise PermissionError(13, "Read-only file system")

    monkeypatch.setattr(SyncFolder, "write", locked)
    assert b.sync(stick).unannounced


def test_a_laptop_that_was_given_the_events_folder_announces_itself_at_its_first_sync(a, b, stick):
    shutil.copytree(a.event, b.event)
    b.sync(stick)
    a.sync(stick)
    assert a.waits_for == [("B", False, 0)]


@pytest.mark.parametrize("a_counts_too", [False, True])
@pytest.mark.parametrize("image", [False, True])
def test_a_clone_is_a_second_laptop(a, b, stick, cards, image, a_counts_too, monkeypatch, tmp_path):
    if image:  # nothing on the disk tells the two apart
        monkeypatch.setattr("kiosk.core.laptop._inode", lambda home: "same")
        a.count(HEROES, cards[4])
    shutil.copytree(a.home, b.home)
    own = a.count(HEROES, cards[0]) if a_counts_too else a.latest_visit
    theirs = b.count(VILLAINS, cards[12])
    for place in (b, a, b):
        place.sync(stick)
    assert (a.latest_visit, b.latest_visit) == (own, theirs)
    assert (a.waits_for, b.waits_for) == ([("B", False, 0)], [("A", False, 0)])

    b.close()
    third = Place(tmp_path / "c", "C")
    for place in (b, third, a):
        place.sync(stick)
    assert third.waits_for == [("A", False, 0), ("B", True, 0)]  # it holds the seal, as its original does
    assert a.count(HEROES, cards[1])  # the clone's close is not this laptop's
    assert a.waits_for == [("B", True, 0), ("C", False, 0)]


def test_a_copied_data_folder_is_waited_for_before_it_counts_and_cannot_undo_the_originals_visit(a, b, stick):
    shutil.copytree(a.home, b.home)
    b.sync(stick)
    a.sync(stick)
    assert (a.waits_for, b.latest_visit) == ([("B", False, 0)], None)


def test_a_copy_on_another_machine_waits_for_the_original_at_once(a, b, monkeypatch):
    shutil.copytree(a.home, b.home)
    monkeypatch.setattr(socket, "gethostname", lambda: "borrowed")
    assert b.waits_for == [("A", False, 0)]


def test_clones_from_before_the_event_are_two_laptops(a, b, stick):
    b.home.mkdir()
    shutil.copy(a.home / "laptop-id", b.home)
    b.sync(stick)
    a.sync(stick)
    assert (a.waits_for, b.waits_for) == ([("B", False, 0)], [("A", False, 0)])


def test_clones_of_format_1_show_once_either_has_written(tmp_path, stick):
    north, clone = (Place(tmp_path / name, name) for name in ("North", "Clone"))
    for place in (north, clone):
        shutil.copytree(FORMAT_1 / "event", place.event)
        (place.home / "laptop-id").write_text("a" * 32)
    with clone.open() as booth:
        closing.reopen(booth, "More players")
    clone.sync(stick)
    north.sync(stick)
    assert ("Clone", False, 0) in north.waits_for


@pytest.mark.parametrize("change", ["event moved", "home moved", "home copied back", "hostname", "joined again"])
def test_one_laptop_stays_one(a, stick, cards, change, tmp_path, monkeypatch):
    match change:
        case "event moved":
            a.event = a.event.rename(tmp_path / "renamed")
        case "home moved":
            a = Place(a.home.rename(tmp_path / "renamed"), "A")
        case "home copied back":
            shutil.copytree(a.home.rename(tmp_path / "saved"), a.home)
        case "hostname":
            monkeypatch.setattr(socket, "gethostname", lambda: "renamed")
        case "joined again":
            shutil.rmtree(a.event)
    a.sync(stick)
    own = a.count(HEROES, cards[0])
    a.sync(stick)
    with a.open() as booth:
        assert len(booth.laptops.listed()) == 1
    assert (a.waits_for, a.latest_visit) == ([], own)


def test_a_restored_folder_knows_what_it_lacks_until_a_sync_brings_it(a, stick, cards, tmp_path):
    saved = shutil.copytree(a.event, tmp_path / "saved")
    a.count(HEROES, cards[0])
    a.count(HEROES, cards[1])
    a.sync(stick)
    shutil.rmtree(a.event)
    saved.rename(a.event)
    assert (a.waits_for, a.latest_visit) == ([("A", True, 2)], None)
    a.count(HEROES, cards[2])
    assert a.waits_for == [("A", True, 2)]
    a.sync(stick)
    assert a.waits_for == []


def test_two_folders_on_one_laptop_are_one_laptop_whose_entries_must_all_be_there(a, stick, cards, tmp_path):
    second = Place(a.home, "A")
    second.event = tmp_path / "second"
    second.sync(stick)
    assert a.waits_for == second.waits_for == []
    for place, card in zip((a, second, a, second), cards, strict=False):
        place.count(HEROES, card)
    assert a.waits_for == [("A", True, 2)]
    second.sync(stick)
    a.sync(stick)
    assert a.waits_for == []


@pytest.mark.parametrize("written", [1, 4])
def test_a_join_from_a_sync_that_was_cut_off_names_what_is_missing(a, b, cards, tmp_path, monkeypatch, written):
    for card in cards[6:12]:
        a.count(HEROES, card)
    a.close()
    write, room = SyncFolder.write, iter(range(written))

    def until_pulled(*arguments):
        if next(room, None) is None:
            raise OSError(5, "Input/output error")
        write(*arguments)

    with monkeypatch.context() as patch, pytest.raises(CannotWrite):
        patch.setattr(SyncFolder, "write", until_pulled)
        a.sync(tmp_path / "partial")
    creation = len([*tmp_path.glob(f"partial/*/*/{next(tmp_path.glob('partial/*')).name[-32:]}.entry")])
    missing = 10 - written - (1 - creation)  # every file carries the creation
    shell = Shell(b.event, b.home)
    done = shell.run("sync", tmp_path / "partial", "--json")
    assert f"Still missing: {missing} entries of " in done.stderr and f'"entries": {missing}' in done.stdout
    assert f"{missing} entries missing" in shell.run("seal", exits=1).stderr
    a.sync(tmp_path / "partial")
    assert not b.sync(tmp_path / "partial").missing and b.waits_for == [("A", True, 0)]


def test_an_entry_whose_only_file_is_damaged_is_waited_for(a, b, stick):
    b.sync(stick)
    with b.open() as booth:
        SyncFolder.of(stick, booth.log.event_id).place_for(booth.laptops.head().id).write_bytes(b"")
    a.sync(stick)
    assert a.waits_for == [("An unknown laptop", True, 1)]
    b.sync(stick)
    a.sync(stick)
    assert a.waits_for == [("B", False, 0)]


def test_after_an_entry_from_the_future_a_conflict_still_goes_to_the_earlier_visit(booth, cards):
    future, other = joined(booth, "Future", 5 * YEAR), joined(booth, "Desk 2")
    extra(future, HEROES, 0)
    exchange(booth, future, other)
    for card in cards[:3]:  # the busier desk's stamps run ahead
        visit(booth, HEROES, card)
    earlier = visit(booth, HEROES, cards[12])
    other.author = replace(other.author, clock=lambda: time.time() + 60)
    visit(other, VILLAINS, cards[12])
    exchange(booth, other)
    assert booth.ledger.standing(cards[12].code).owner == other.ledger.standing(cards[12].code).owner == earlier


def test_corrections_reach_a_card_that_two_laptops_imported(empty_booth):
    first, second = empty_booth, joined(empty_booth, "Desk 2", 60)
    design = {"name": "Comet", "team": "heroes", "symbol": "rock", "points": 5}
    rows = tuple(BatchRow(design=design | {"name": code}, codes=(code,), own_code=True) for code in ("A1", "A2"))
    for booth, label in ((first, "First"), (second, "Second")):
        booth.record(Batch(game="heroes", label=label, digest="", rows=rows))
    corrections.amend(second, lookup.find_design(second, "A1"), "Comet", 50)
    visit(first, HEROES, first.ledger.card("A1"))
    exchange(first, second)
    for booth in (first, second):
        card = booth.ledger.card("A1")
        assert (booth.score(), card.design.name) == (Score(heroes=50), "Comet")
        assert "amendment" in [entry.payload.kind for entry in lookup.story_of(booth, card)]
    corrections.withdraw(second, lookup.codes_in(second, lookup.find_batch(second, "Second")))
    assert second.ledger.standing("A2").status is Status.VOID


def test_after_an_entry_from_the_future_the_later_ruling_holds_and_any_clock_can_overrule_what_it_knows(booth, cards):
    future, other = joined(booth, "Future", 5 * YEAR), joined(booth, "Desk 2", 60)
    design = lookup.find_design(booth, cards[0].code)
    visit(future, HEROES, cards[0])
    exchange(booth, future, other)
    for points in (10, 20, 30):
        corrections.amend(booth, design, None, points)
    corrections.amend(other, design, None, 40)
    exchange(booth, other)
    assert booth.score() == other.score() == Score(heroes=40)
    corrections.amend(future, design, "Renamed", 50)
    exchange(booth, future)
    corrections.amend(booth, design, "Named again", 60)
    exchange(booth, future, other)
    assert {(each.score(), each.ledger.card(cards[0].code).design.name) for each in (booth, future, other)} == {
        (Score(heroes=60), "Named again")
    }
