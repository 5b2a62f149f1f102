"""What the first release wrote and printed. Every later one must read it the same: never change these files."""

import json
import shutil
import sqlite3
from contextlib import suppress
from io import BytesIO

import pytest
from PIL import Image

from engine.cards import Team
from engine.games.duel.rules import RULES as DUEL
from engine.games.game import Outcome, Seat
from engine.games.match import Match
from engine.games.powerverse.rules import RULES as POWERVERSE
from engine.games.tf2.rules import RULES as TF2
from engine.store.audit import audit
from engine.store.event_folder import PAGE
from engine.store.exchange import Flaw
from engine.store.repair import BeyondRepair
from engine.tally.entries import FORMAT
from engine.tally.standing import Score
from harness.format_1 import OldLog
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.features.access import pin
from kiosk.features.backup import syncing
from kiosk.features.closing import closing
from kiosk.features.desk.command_cards import Command, command_code
from kiosk.features.desk.desk import Desk
from kiosk.features.desk.refusals import refusals
from kiosk.features.desk.rows import Why
from kiosk.features.games.matches import KeptMatch
from kiosk.features.games.tf2.decks import DeckBuilder
from kiosk.features.tv import tv_score
from kiosk.printing.look import look_of
from scanner.camera.presence import Presence
from tests.support.format_1 import FORMAT_1, fixture_entries
from tests.support.laptops import visit
from tests.support.shell import Shell

EVENT_ID = "c1ed67da534a6976ab391ba82640a54a"
KINDS = "amendment artwork award batch close extra flag founding lift move reopen restore seal setting undo visit void"
CARDS = [
    ("CGLJSNPRDKNNKTFX", "Captain Comet", 5, "counted"),  # on two laptops, and still in conflict
    ("CXHDLFKPTJDVPFDJ", "Captain Comet", 5, "counted"),  # then moved
    ("CDPLCSKLNFJRBDTG", "Captain Comet", 5, "unused"),  # its visit was undone
    ("CNSPNGVJTLKRJGVT", "Captain Comet", 5, "flagged"),
    ("CKGBBPNBRSRTXBFN", "Captain Comet", 5, "counted"),  # after its flag was lifted, and the event reopened
    ("CSTGJCSCNBJGPRXR", "Doctor Dawn", 20, "counted"),  # awarded to the later visit
    ("CHVHTGHGLDPLVJDP", "Doctor Dawn", 20, "void"),  # counted, then struck
    ("CXPHSLNTGTHFSHPT", "Doctor Dawn", 20, "void"),
    ("CDVPVJXJNSRHRPBX", "Doctor Dawn", 20, "unused"),  # restored
    ("CTVDJSHLFFGFVSRJ", "Doctor Dawn", 20, "counted"),  # late
    ("00123", "Zoë Zenith", 100, "counted"),
    ("CGGNXVHJSPBVJDBN", "Inspector Drizzle", None, "unused"),
    ("CVLLCSVPLGJRLTFV", "Scout", None, "unused"),
]


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(FORMAT_1, tmp_path / "copy")


@pytest.fixture
def north(tmp_path):
    """The laptop that wrote the drafts."""
    return Laptop(tmp_path, "a" * 32, "North Desk")


@pytest.mark.parametrize("source", ["event", "stick"])
def test_the_event_and_its_sync_folder_hold_what_they_did(copy, north, source):
    if source == "stick":
        shutil.rmtree(copy / "event")
    synced = syncing.sync(copy / "event", north, copy / "stick")
    assert (synced.event_id, synced.bad, synced.repaired, synced.missing) == (EVENT_ID, [], None, [])
    assert synced.sent == 2  # its join, and the close that stops the East Desk
    with Booth.open(copy / "event", north) as booth:
        ledger, entries = (
            booth.ledger,
            booth.log.select("WHERE id IN (SELECT id FROM entries ORDER BY seq LIMIT 36) ORDER BY stamp, id"),
        )
        assert entries == fixture_entries() and len(entries) == 36
        assert sorted({entry.payload.kind for entry in entries}) == KINDS.split()
        assert (ledger.name, ledger.batches()[0].label) == ("Fixture Con", "Vendor Hall")
        assert [(card.code, card.design.name, card.design.worth, now.status) for card, now in ledger.cards()] == CARDS
        assert booth.score() == Score(heroes=5 + 5 + 50, villains=5 + 100 + 20 + 6, conflicts=1)
        assert ledger.score() == Score(heroes=80, villains=131, conflicts=1)
        stage = closing.stage(booth)
        closed = {laptop.station: laptop.closed for laptop in stage.laptops}
        assert (closed, stage.sealed.late) == ({"East Desk": False, "North Desk": True, "South Desk": True}, 1)
        assert tv_score.score_on_tv(booth).winner is Team.VILLAINS
        assert tv_score.showing(booth).frozen.totals == {Team.HEROES: 55, Team.VILLAINS: 131}
        assert look_of(ledger).colours == {"main": "#008080"}
        assert Image.open(BytesIO(ledger.artwork(ledger.card(CARDS[0][0]).design.art))).size == (8, 8)
        pin.PinLock(north).open("2468", pin.stored_pin(booth))


def test_its_drafts_come_back(copy, north):
    with Booth.open(copy / "event", north) as booth:
        stack = Desk(booth, Presence()).stack
        held = [(row.subject.code, row.why) for row in stack.rows.values()]
        assert (stack.team, held) == (Team.VILLAINS, [(CARDS[8][0], None), (CARDS[2][0], Why.WHOSE_CARD)])
        assert [len(KeptMatch.resume(booth, rules).match.moves) for rules in (DUEL, POWERVERSE, TF2)] == [2, 12, 12]
        assert [card.code for card in DeckBuilder(booth).cards] == [CARDS[-1][0]]
        assert list(refusals(booth).values()) == [{"unknown": 1}]


def saved(rules):
    return Match.resume(rules, (FORMAT_1 / "matches" / f"{rules.game}.json").read_text(encoding="utf-8"))


def test_a_saved_match_of_each_game_replays_to_the_same_end():
    [hand] = saved(DUEL).state.hands
    assert (hand.winner, hand.by, hand.plays[1].design.name) == (Seat.FIRST, "symbol", "Doctor Dusk")
    ends = [(len(match.moves), match.state.prompt()) for match in map(saved, (POWERVERSE, TF2))]
    assert ends == [(42, Outcome(Seat.FIRST, "knockout")), (186, Outcome(Seat.SECOND, "last_standing"))]


def test_what_was_printed_still_scans(shell):
    assert shell.json("scan", FORMAT_1 / "card.png")[0]["codes"] == [{"text": CARDS[0][0], "punched": False}]
    commands = [command_code(EVENT_ID, command) for command in Command]
    assert commands == ["HFRFKNBTHSPXCNR", "NGCCSPDDVDNGLLT", "JJDPVNDVPHKVDPL"]


def stored(event):
    with sqlite3.connect(event / "event.db") as db:
        found = db.execute("PRAGMA user_version").fetchone()[0], db.execute("SELECT id, json FROM entries").fetchall()
    db.close()
    return found


def test_an_upgrade_shows_its_progress_and_one_that_is_cut_off_changes_nothing(copy, north):
    version, entries = stored(copy / "event")
    steps = []
    Booth.open(
        shutil.copytree(copy / "event", copy / "other"), north, progress=lambda *step: steps.append(step)
    ).close()
    shares = [done / total for done, total in steps]
    assert shares == sorted(shares) and (shares[0], shares[-1]) == (0, 1) and len(set(shares)) > 2
    for last in steps[:-1]:

        def interrupt(*step, last=last):
            if step == last:
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            Booth.open(copy / "event", north, progress=interrupt)
        assert stored(copy / "event") == (version, entries)
    assert stored(copy / "other") == (FORMAT, entries)


def test_a_command_says_that_it_upgrades_and_its_answer_is_still_json(copy):
    shell = Shell(copy / "event")
    first, second = (shell.run("score", "--json") for _ in range(2))
    assert "Upgrading" in first.stderr and not second.stderr
    assert json.loads(first.stdout) == {"heroes": 60, "villains": 131, "conflicts": 1}


def test_a_stick_holds_both_formats_and_old_entries_keep_their_old_files(copy, north, laptop, tmp_path):
    with Booth.open(copy / "event", north) as booth:
        assert booth.laptops.own_latest_visit().laptop == north.id
        closing.reopen(booth, "One more")
        visit(booth, Team.HEROES, booth.ledger.card(CARDS[2][0]))
    for stick in ("stick", "fresh"):
        syncing.sync(copy / "event", north, copy / stick)
    for old in (FORMAT_1 / "stick").rglob("*.entry"):
        assert (copy / "fresh" / old.relative_to(FORMAT_1 / "stick")).read_bytes() == old.read_bytes()
    assert syncing.sync(tmp_path / "new", laptop, copy / "stick").received == 39
    with Booth.open(tmp_path / "new", laptop) as joined:
        assert joined.score() == Score(heroes=85, villains=131, conflicts=1)


def test_a_digit_that_changed_before_the_upgrade_is_repaired_from_the_stick_or_named(copy, north):
    database = copy / "event" / "event.db"
    whole = database.read_bytes()
    database.write_bytes(whole.replace(b'"points":50,', b'"points":58,'))
    assert database.read_bytes() != whole
    syncing.sync(shutil.copytree(copy / "event", copy / "other"), north, copy / "spoilt")
    assert not syncing.sync(copy / "event", north, copy / "stick").bad
    assert [bad.flaw for bad in syncing.sync(copy / "event", north, copy / "spoilt").bad] == [Flaw.DIFFERS]
    with Booth.open(copy / "event", north) as booth:
        assert not audit(booth.log) and booth.ledger.score().heroes == 80


def test_a_kiosk_of_the_first_release_that_is_still_open_cannot_write_to_the_upgraded_event(copy, north):
    Booth.open(copy / "event", north).close()
    with sqlite3.connect(copy / "event" / "event.db") as db, pytest.raises(sqlite3.Error, match="newer Cardbooth"):
        db.execute("INSERT OR IGNORE INTO entries (id, stamp, laptop, kind, json) VALUES ('a', 1, 'b', 'visit', '{}')")
    db.close()


def test_whichever_page_of_an_old_event_is_bad_it_opens_whole_or_names_its_loss_and_its_stick_completes_it(copy):
    whole = (copy / "event" / "event.db").read_bytes()
    for at in range(0, len(whole), 3 * PAGE):
        (event := copy / str(at)).mkdir()
        north = Laptop(event, "a" * 32, "North Desk")
        (event / "event.db").write_bytes(whole[:at] + bytes(PAGE) + whole[at + PAGE :])
        with suppress(BeyondRepair), Booth.open(event, north) as booth:
            assert booth.log.length() == 36 or any(laptop.missing for laptop in booth.laptops.listed())
        assert not syncing.sync(event, north, shutil.copytree(copy / "stick", copy / f"stick-{at}")).missing
        with Booth.open(event, north) as booth:
            assert booth.ledger.score() == Score(heroes=80, villains=131, conflicts=1)


def test_a_laptop_on_an_older_release_is_sent_a_close_that_binds_only_that_release_and_the_seal_names_it(copy, north):
    east = next(entry.laptop for entry in fixture_entries() if entry.station == "East Desk")
    for _ in range(2):
        syncing.sync(copy / "event", north, copy / "stick")
    old = OldLog(east, "East Desk")
    old.sync(copy / "stick")
    assert [each["deed"]["kind"] for each in old.entries.values() if each["laptop"] == east].count("close") == 1
    with Booth.open(copy / "event", north) as booth:
        closing.reopen(booth, "To seal again")
        with pytest.raises(closing.NotReady, match=r"South Desk closed \(last seen on an older Cardbooth\)"):
            closing.seal(booth)

    old.save(copy / "east" / "event")
    upgraded = Laptop(copy / "east", east, "East Desk")
    with Booth.open(copy / "east" / "event", upgraded) as booth:
        assert not booth.counting_closed
    for event, laptop in ((copy / "east" / "event", upgraded), (copy / "event", north)):
        assert not syncing.sync(event, laptop, copy / "stick").missing
    with Booth.open(copy / "event", north) as booth:
        assert [each.station for each in booth.laptops.listed() if each.outdated] == ["South Desk"]
