import shutil

import pytest
from PIL import Image

from engine.card_sets import card_set
from engine.cards import Team
from engine.tally.entries import Amendment, Setting, Visit, Void
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.features.access.pin import hash_pin, set_pin, stored_pin
from kiosk.features.backup import syncing
from kiosk.features.cards.importing import import_cards
from kiosk.features.cards.styling import restyle
from kiosk.features.events.folders import current_folder
from kiosk.features.events.games import offer_games
from kiosk.features.events.switching import join_another, kept_events
from kiosk.features.players.mode import leave_to_players
from kiosk.printing.look import look_of
from kiosk.printing.sheets import Paper, print_sheets
from tests.support.card_lists import read_card_list
from tests.support.format_1 import FORMAT_1
from tests.support.kiosk import running
from tests.support.printing import stock
from tests.support.shell import Shell


@pytest.fixture
def plain():
    """The command line with no --event."""
    return Shell(None)


def listed(shell):
    return [(event["name"], event["current"]) for event in shell.json("events")]


def test_the_first_releases_event_stays_where_it_is_beside_a_new_one(plain, home):
    shutil.copytree(FORMAT_1 / "event", home / "event")
    made = plain.json("events", "new", "Next Year")
    assert set(made) == {"event", "name", "folder", "pin"}
    assert listed(plain) == [("Fixture Con", False), ("Next Year", True)] and plain.json("score")["heroes"] == 0
    assert plain.json("events", "use", "fixture con")["folder"] == str(home / "event")
    assert plain.json("score")["heroes"] == 60
    plain.run("events", "use", made["event"][:8])
    assert plain.json("score")["heroes"] == 0
    assert "Next Year" in plain.run("events", "use", "Last Year", exits=1).stderr


def test_a_named_folder_outranks_the_current_event(booth, shell, plain, monkeypatch):
    assert "--event" in shell.run("events", "new", "Other").stderr
    assert len(shell.json("batches")) == 1 and plain.json("batches") == []
    assert listed(plain) == [("Test Con", False), ("Other", True)]
    monkeypatch.setenv("CARDBOOTH_EVENT", str(booth.folder))
    assert len(plain.json("batches")) == 1


def test_like_last_year_takes_the_look_and_designs_but_no_code_or_count(empty_booth, shell, laptop, home, tmp_path):
    old = empty_booth
    Image.new("RGB", (30, 20), "teal").save(tmp_path / "logo.png")
    Image.new("RGB", (30, 40), "plum").save(tmp_path / "art.png")
    restyle(old, logo=tmp_path / "logo.png", colours={"main": "teal"})
    counted, lost, _ = stock(old, ("A", 3), label="Hall")
    discarded = stock(old, ("Mistake", 2))
    rows = "name,team,symbol,points,art,code\nB,hero,rock,1,art.png,k3Jx9-own\nB,hero,rock,1,art.png,Zq71p-own"
    (tmp_path / "own.csv").write_text(rows)
    import_cards(old, read_card_list(tmp_path / "own.csv", card_set("heroes")))
    old.record(Visit(team=Team.HEROES, codes=(counted,)))
    old.record(Void(codes=(lost, *discarded)))
    old.record(Amendment(design=old.ledger.card(counted).design_id, points=7))

    shell.run("events", "new", "Never", "--like", "No Such Con", exits=1)
    shell.run("events", "new", "Next Year", "--like", "Test Con")
    assert len(kept_events(laptop, old.folder)) == 2
    with Booth.open(current_folder(home), laptop) as new:
        cards = list(new.ledger.cards())
        now = [(card.design.name, card.design.worth, standing.status, card.own_code) for card, standing in cards]
        assert now == [("A", 7, "unused", False)] * 3 + [("B", 1, "unused", False)] * 2
        assert not any(old.ledger.card(card.code) for card, _ in cards) and new.score().heroes == 0
        assert [batch.label for batch in new.ledger.batches()] == ["Hall", ""]
        assert look_of(new.ledger) == look_of(old.ledger) and stored_pin(new)
        assert print_sheets(new.ledger, tmp_path / "new.pdf", Paper.A4) == 2


@pytest.fixture
def stick(tmp_path):
    """With the backup of another laptop's event."""
    other = Laptop.this("Desk 2", tmp_path / "other")
    Booth.found(tmp_path / "real", other, "Real Con").close()
    syncing.sync(tmp_path / "real", other, tmp_path / "stick")
    return tmp_path / "stick"


def test_a_trial_event_does_not_stop_a_join_and_no_event_is_kept_twice(plain, stick, laptop, home):
    plain.run("init", "Trial")
    plain.run("sync", stick)
    joined = plain.json("events", "join", stick)
    assert sorted(listed(plain)) == [("Real Con", True), ("Trial", False)]
    assert str(join_another(laptop, home / "event", stick, "Real Con")[0]) == joined["folder"]


def test_an_event_that_cannot_be_opened_hides_no_other(booth, laptop, home):
    (home / "event").mkdir()
    (home / "event" / "event.db").write_bytes(b"not a database" * 100)
    found = kept_events(laptop, booth.folder)
    assert [(event.name, bool(event.trouble)) for event in found] == [("event", True), ("Test Con", False)]


async def test_the_kiosk_starts_an_event_like_this_one_and_switches_back(booth, kiosk, home):
    set_pin(booth, hash_pin("2468"), replacing=None)
    async with kiosk() as driver:

        async def open_events(pin):
            await driver.open("Events")
            await driver.shows("Type the lead's PIN")
            await driver.type(pin)
            await driver.press("f5")
            await driver.shows("open now")

        await open_events("2468")
        await driver.press("f2")
        await driver.type("Next")
        await driver.press("down", "right", "f5")
        await driver.shows("Choose the lead's PIN")
        for key in ("tab", "f5"):
            await driver.type("1357")
            await driver.press(key)
        await driver.shows("print its 90 cards")
        assert driver.app.session.booth.folder == current_folder(home) != booth.folder
        await open_events("1357")
        await driver.press("down", "f5")
        await driver.shows("Now on Test Con")
        assert driver.app.session.booth.folder == current_folder(home) == booth.folder


async def test_the_kiosk_joins_another_event_from_a_stick(kiosk, stick):
    async with kiosk() as driver:
        await driver.open("Events")
        await driver.shows("open now")
        await driver.press("f3")
        driver.app.screen.dismiss(stick)
        await driver.shows("Now on Real Con")
        assert driver.app.session.booth.ledger.name == "Real Con"


def test_a_join_names_the_entries_that_the_stick_lacks(plain, tmp_path):
    other, cut_off = Laptop.this("Desk 2", tmp_path / "other"), tmp_path / "cut-off"
    with Booth.found(tmp_path / "theirs", other, "Real Con") as booth:
        lost = booth.record(Setting(name="note", value=""))
    syncing.sync(tmp_path / "theirs", other, cut_off)
    next(cut_off.rglob(f"{lost.id}.entry")).unlink()
    assert "Still missing: 1 entry of Desk 2" in plain.run("events", "join", cut_off).stderr


async def test_a_kiosk_whose_event_is_gone_can_switch_to_another(laptop, home):
    Booth.found(home / "event", laptop, "Last Year").close()
    async with running(home / "event-gone", laptop) as driver:
        await driver.open("Events")
        await driver.shows("Last Year")
        await driver.press("f5")
        await driver.shows("Now on Last Year")


async def test_practice_does_not_lead_to_the_real_events(kiosk):
    async with kiosk() as driver:
        await driver.open("Practice")
        await driver.until(lambda: driver.app.practising)
        await driver.press("f9")
        await driver.shows("Leave practice")
        await driver.press("end", "up", "f5")
        await driver.shows("TV and closing")
        assert "Events" not in driver.text


async def test_the_menu_and_players_mode_offer_the_games_that_the_lead_chose(booth, kiosk, shell):
    async with kiosk() as driver:
        await driver.open("Events")
        await driver.press("f4", "down", "right", "f5", "f9")
        await driver.shows("Duel, TF2")
        assert "PowerVerse" not in driver.text
    assert shell.json("events", "games") == {"games": ["heroes", "tf2"]}
    shell.run("events", "games", "chess", exits=1)
    set_pin(booth, hash_pin("2468"), replacing=None)
    leave_to_players(booth)
    async with kiosk() as driver:
        await driver.shows("TF2")
        assert "PowerVerse" not in driver.text
        offer_games(booth, [])
        await driver.shows("No game is on offer")
