"""What release 0.2.0 wrote. Every later one must read it the same: never change these files."""

import json
import shutil
import sqlite3
from io import BytesIO

import pytest
from PIL import Image

from engine.errors import BoothError
from engine.games.duel.rules import RULES as DUEL
from engine.games.game import Outcome, Seat
from engine.games.match import Match
from engine.games.powerverse.rules import RULES as POWERVERSE
from engine.games.tf2.rules import RULES as TF2
from engine.store.audit import audit
from engine.store.exchange import Exchange
from engine.store.sync_folder import sync_folders_in
from engine.tally.entries import FORMAT, Setting
from engine.tally.standing import Score
from kiosk.core import lookup
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.features.access import pin
from kiosk.features.backup import syncing
from kiosk.features.closing import closing
from kiosk.features.tv.picture import picture
from tests.support.shell import INPUTS

CARDS = {
    "CGLJSNPRDKNNKTFX": ("Captain Comet", 5, "counted"),  # on two laptops, and still in conflict
    "CXHDLFKPTJDVPFDJ": ("Captain Comet", 5, "counted"),  # then moved
    "CDPLCSKLNFJRBDTG": ("Captain Comet", 5, "unused"),  # its visit was undone
    "CNSPNGVJTLKRJGVT": ("Captain Comet", 5, "flagged"),
    "CKGBBPNBRSRTXBFN": ("Captain Comet", 5, "counted"),  # after its flag was lifted, and its laptop reopened
    "CSTGJCSCNBJGPRXR": ("Doctor Dawn", 20, "counted"),  # awarded; a revision overrules a value from a wrong clock
    "CHVHTGHGLDPLVJDP": ("Doctor Dawn", 20, "void"),  # counted, then struck
    "CXPHSLNTGTHFSHPT": ("Doctor Dawn", 20, "void"),  # dropped by the revision
    "CDVPVJXJNSRHRPBX": ("Doctor Dawn", 20, "unused"),  # restored
    "CTVDJSHLFFGFVSRJ": ("Doctor Dawn", 20, "counted"),  # added by the revision, and counted late on a clone
    "00123": ("Zoë Zenith", 100, "counted"),  # imported on two laptops, and amended on the second
}


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(INPUTS / "format-2", tmp_path / "copy")


@pytest.fixture
def north(copy):
    return Laptop(copy / "north", "a" * 32, "North Desk")


def test_the_upgrade_keeps_each_entry_and_its_file_and_new_entries_are_of_the_new_format(copy, north):
    with Booth.open(copy / "event", north) as booth:
        assert (booth.log.db.format, booth.log.repaired) == (FORMAT, None)
        assert {entry.format for entry in booth.log.entries()} == {2}
        new = booth.record(Setting(name="motto", value="Onward"))
    syncing.sync(copy / "event", north, copy / "fresh")
    for old in (copy / "stick").rglob("*.entry"):
        assert (copy / "fresh" / old.relative_to(copy / "stick")).read_bytes() == old.read_bytes()
    [file] = (copy / "fresh").rglob(f"{new.id}.entry")
    assert json.loads(file.read_bytes().splitlines()[1])["format"] == new.format == FORMAT


def test_a_kiosk_of_that_release_that_is_still_open_cannot_write_to_the_upgraded_event(copy, north):
    Booth.open(copy / "event", north).close()
    insert = "INSERT OR IGNORE INTO entries (id, stamp, laptop, kind, json, checksum) VALUES ('a', 1, 'b', 'c', '', '')"
    with sqlite3.connect(copy / "event" / "event.db") as db, pytest.raises(sqlite3.Error, match="newer Cardbooth"):
        db.execute(insert)
    db.close()


def test_the_results_of_games_are_told_as_they_were(copy, laptop, tmp_path):
    assert syncing.sync(tmp_path / "new", laptop, copy / "games-stick").bad == []
    with Booth.open(tmp_path / "new", laptop) as booth:
        assert [(line.game, line.who, line.against) for line in picture(booth).games] == [
            ("PowerVerse", "Captain Ember Otter", "the expert kiosk"),  # its first result was reopened
            ("TF2", "Ranger Nova Lynx", "Captain Ember Otter"),
        ]


@pytest.mark.parametrize("source", ["database", "second copy", "stick"])
def test_the_event_its_second_copy_and_its_sync_folder_hold_what_they_did(copy, north, source):
    if source != "second copy":
        (copy / "event" / "event.copy").unlink()
    if source != "database":
        (copy / "event" / "event.db").unlink()
    if source == "stick":
        assert syncing.sync(copy / "event", north, copy / "stick").bad == []
    with Booth.open(copy / "event", north) as booth:
        ledger = booth.ledger
        assert not audit(booth.log) and bool(booth.log.repaired) == (source == "second copy")
        assert (ledger.name, ledger.batches()[0].label) == ("Fixture Con", "Vendor Hall")
        assert {card.code: (card.design.name, card.design.worth, now.status) for card, now in ledger.cards()} == CARDS
        assert booth.score() == Score(heroes=5 + 5 + 50, villains=20 + 100 + 5 + 6, conflicts=1)
        assert ledger.score() == Score(heroes=80, villains=131, conflicts=1)
        assert [(each.name, each.void) for each in booth.passes.all()] == [
            ("Captain Ember Otter", False),
            ("Ranger Nova Lynx", True),
            ("Agent Dusk Raven", False),
        ]
        ladder = booth.passes.ladder()
        assert [(each.name, each.points) for each in ladder.collectors] == [("Captain Ember Otter", 5)]
        assert [(each.name, each.wins, each.losses) for each in ladder.duellists] == [
            ("Agent Dusk Raven", 1, 0),  # their first result was reopened
            ("Captain Ember Otter", 0, 1),
        ]
        stage = closing.stage(booth)
        assert [(each.station, each.closed, each.missing, each.cloned) for each in stage.laptops] == [
            ("East Desk", False, 0, True),
            ("North Desk", True, 0, False),
            ("South Desk", True, 0, True),
        ]
        assert (stage.closed, stage.sealed.revealed, stage.sealed.late) == (True, True, 1)
        assert Image.open(BytesIO(ledger.artwork(ledger.card("CGLJSNPRDKNNKTFX").design.art))).size == (8, 8)
        pin.PinLock(north).open("2468", pin.stored_pin(booth))


def test_its_manifest_names_what_a_stick_has_lost(copy, laptop, tmp_path):
    [sync_folder] = sync_folders_in(copy / "stick")
    for entry in Exchange(sync_folder).read(set()).new.values():
        if entry.laptop == "b" * 32:
            sync_folder.place_for(entry.id).unlink()
    assert [each.id for each in syncing.sync(tmp_path / "new", laptop, copy / "stick").missing] == ["b" * 32]


def test_a_saved_match_of_each_game_replays_to_the_same_end(copy):
    saved = (
        Match.resume(rules, (copy / "matches" / f"{rules.game}.json").read_text(encoding="utf-8"))
        for rules in (DUEL, POWERVERSE, TF2)
    )
    assert [(len(each.moves), each.prompt(), each.final, each.lineup.players[Seat.FIRST].name) for each in saved] == [
        (2, Outcome(Seat.FIRST, "conceded"), 2, "Captain Ember Otter"),
        (40, Outcome(Seat.SECOND, "went_out"), 4, "Captain Ember Otter"),
        (41, Outcome(Seat.SECOND, "payload"), 4, "Captain Ember Otter"),
    ]


def test_the_number_that_two_laptops_each_printed_on_a_sheet_is_refused(copy, laptop, tmp_path):
    syncing.sync(tmp_path / "new", laptop, copy / "sheets-stick")
    with Booth.open(tmp_path / "new", laptop) as booth:
        hall = lookup.find_batch(booth, "Hall")
        with pytest.raises(BoothError, match=r"made on North Desk\) or .*made on South Desk"):
            lookup.codes_in(booth, hall, "2")
        for code in ("CKRLPLVFXGSTRCXJ", "CLSFBJBKBBGLPXKN"):  # each is alone on its "Sheet 2 of 2"
            assert lookup.codes_in(booth, hall, booth.ledger.card(code).sheet_name) == [code]
