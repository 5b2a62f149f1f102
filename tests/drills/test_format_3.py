"""Files of format 3. Once it is released, every later release must read them the same: never change them."""

import shutil
from io import BytesIO
from typing import get_args

import pytest
from PIL import Image

from engine.cards import Team
from engine.store.audit import audit
from engine.store.exchange import Exchange
from engine.store.queries.holdings import Holdings
from engine.store.sync_folder import sync_folders_in
from engine.tally.entries import Payload
from engine.tally.standing import Score
from kiosk.core.booth import Booth
from kiosk.core.laptop import Laptop
from kiosk.features.access import pin
from kiosk.features.backup import syncing
from kiosk.features.cards.card_orders import pick_changed
from kiosk.features.cards.print_records import record_of
from kiosk.features.closing import closing
from kiosk.printing.directions import directions_of
from tests.support.handouts import placed
from tests.support.shell import INPUTS

CARDS = {
    "CKHCTNDPLRXKDCHX": ("Captain Comet", 5, "1", "counted"),  # on two laptops, and awarded to the first
    "CKTNJHGBVNJPTSRK": ("Captain Comet", 5, "1", "counted"),
    "CTVHFFFNCDNTNNLL": ("Captain Comet", 5, "1", "unused"),  # undone, voided and restored
    "CGHVKKJLCVJJSHDC": ("Captain Comet", 5, "1", "flagged"),
    "CNCVPKKSXHTNFKTJ": ("Captain Comet", 5, "1", "unused"),  # its flag was lifted
    "CDHBJKNFBFXCBNCT": ("Doctor Dawn", 20, "1", "counted"),  # moved alone, out of the first visit
    "CDCTNXRNVVHXHBGS": ("Doctor Dawn", 20, "1", "counted"),  # moved with its whole visit
    "CRKFKTRHPDCXTDHS": ("Doctor Dawn", 20, "1", "void"),
    "CKXGHFFKHCHGVFPL": ("Doctor Dawn", 20, "2-JXR", "unused"),  # each laptop added one while apart
    "CVNTCBVBBTGTSKJG": ("Doctor Dawn", 20, "2-SPR", "unused"),
}


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(INPUTS / "format-3", tmp_path / "copy")


def test_the_files_hold_every_kind_of_entry(copy):
    """Until this format is released, a new kind gets a stick of its own here. After that it needs a new format."""
    folders = [folder for stick in copy.glob("*stick") for folder in sync_folders_in(stick)]
    held = {type(entry.payload) for folder in folders for entry in Exchange(folder).read(set()).new.values()}
    assert held == set(get_args(Payload))


@pytest.mark.parametrize("source", ["database", "second copy", "stick"])
def test_the_event_its_second_copy_and_its_sync_folder_hold_what_they_did(copy, tmp_path, source):
    visitor = Laptop(tmp_path, "c" * 32, "Visitor")
    if source != "second copy":
        (copy / "event" / "event.copy").unlink()
    if source != "database":
        (copy / "event" / "event.db").unlink()
    if source == "stick":
        assert syncing.sync(copy / "event", visitor, copy / "stick").bad == []
    with Booth.open(copy / "event", visitor) as booth:
        ledger, [batch] = booth.ledger, booth.ledger.batches()
        assert not audit(booth.log) and bool(booth.log.repaired) == (source == "second copy")
        assert (ledger.name, batch.label) == ("Fixture Con", "Vendor Hall")
        assert {
            card.code: (card.design.name, card.design.worth, card.sheet_name, now.status)
            for card, now in ledger.cards()
        } == CARDS
        assert [design.as_listed["id"] for design in Holdings(booth.log, batch.id).designs()] == ["comet", "dawn"]
        assert booth.score() == ledger.score() == Score(heroes=5 + 5 + 20 + 6, villains=20 + 50)
        assert [each.void for each in booth.passes.all()] == [False, False, True]
        ladder = booth.passes.ladder()
        assert [(each.name, each.team, each.points) for each in ladder.collectors] == [
            ("Inspector Starlight Llama 29", Team.VILLAINS, 20),
            ("Inspector Starlight Llama 29", Team.HEROES, 10),
        ]
        assert [(each.name, each.wins, each.losses) for each in ladder.duellists] == [
            ("Regent Thorn Pangolin 53", 1, 0),  # their first result was reopened
            ("Inspector Starlight Llama 29", 0, 1),
        ]
        stage = closing.stage(booth)
        assert [(each.station, each.closed, each.holds_seal) for each in stage.laptops if not each.own] == [
            ("North Desk", True, True),  # the South Desk took the seal, and gave it back
            ("South Desk", True, False),
        ]
        assert (stage.sealed.revealed, stage.sealed.late, stage.sealed.without) == (True, 0, ())
        assert Image.open(BytesIO(ledger.artwork(ledger.card("CKHCTNDPLRXKDCHX").design.art))).size == (8, 8)
        pin.PinLock(visitor).open("2468", pin.stored_pin(booth))


def test_powerverse_cards_keep_their_abilities(copy, laptop, tmp_path):
    assert syncing.sync(tmp_path / "new", laptop, copy / "powerverse-stick").bad == []
    with Booth.open(tmp_path / "new", laptop) as booth:
        vex, chairs, ambush = (card.design.model_dump(mode="json") for card, _ in booth.ledger.cards())
    assert vex["ability"] == "when it loses: opponent discards 1; bonus 2 against hero and wins ties"
    assert (vex["director_bonus"], vex["alignment"]) == ("when seated: unlock 1", "villain")
    assert (chairs["ability"], ambush["ability"]) == ("players: Swap seats, and keep your hands.", "bonus 2")


def test_tf2_cards_keep_their_abilities(copy, laptop, tmp_path):
    assert syncing.sync(tmp_path / "new", laptop, copy / "tf2-stick").bad == []
    with Booth.open(tmp_path / "new", laptop) as booth:
        bomber, leech, snare, seats = (card.design for card, _ in booth.ledger.cards())
    assert bomber.rule() == "When it falls, each other piece within 1 of this teammate takes 3 damage."
    assert leech.ability == "speed -1 and heal 1; when it kills: move again"
    assert (snare.roles, snare.ability) == (
        ("demoman", "spy"),
        "build trap; when an enemy stops beside it: deal 2 and root",
    )
    assert seats.ability == "players: Swap seats."


def test_sheets_stay_where_they_were_handed_out(copy, laptop, tmp_path):
    """The second sheet was moved, and the fourth was taken back."""
    assert syncing.sync(tmp_path / "new", laptop, copy / "handouts-stick").bad == []
    with Booth.open(tmp_path / "new", laptop) as booth:
        assert placed(booth) == {"Cosplay Panel": "1", "Café Zoë": "2 to 3"}


def test_the_teams_keep_their_names_colours_emblems_and_former_names(copy, laptop, tmp_path):
    assert syncing.sync(tmp_path / "new", laptop, copy / "teams-stick").bad == []
    with Booth.open(tmp_path / "new", laptop) as booth:
        teams = booth.ledger.teams
        assert [(teams[team].name, teams[team].colour, teams[team].emblem) for team in Team] == [
            ("Pirates", "#ffa500", "skull"),
            ("忍者", "#000080", "shuriken"),
        ]
        assert booth.score().of(teams.parse("sailor")) == 5  # counted under that name


def test_a_batch_remembers_its_print_and_the_sheet_that_was_added_since(copy, laptop, tmp_path):
    assert syncing.sync(tmp_path / "new", laptop, copy / "printing-stick").bad == []
    with Booth.open(tmp_path / "new", laptop) as booth:
        [changed] = pick_changed(booth)
        record = record_of(booth, changed.batch)
        assert (record.paper, record.bleed_mm, record.backs, record.layout) == ("letter", 3.175, True, "wide")
        assert changed.sheets == [1] and directions_of(booth.ledger).link == "https://example.org/cards"
