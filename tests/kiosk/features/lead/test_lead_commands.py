from engine.card_sets import card_set
from engine.cards import Team
from engine.catalog.card_list import starter_list
from engine.tally.standing import Score
from kiosk.core import corrections
from kiosk.features.access import pin
from kiosk.features.cards.importing import import_cards
from kiosk.features.players.mode import left_to_players
from tests.support.laptops import exchange, joined, visit
from tests.support.lead import counted_elsewhere, give_pin


def test_a_conflict_is_listed_awarded_and_kept_in_the_cards_history(shell, booth, cards):
    first, second = (counted_elsewhere(booth, team, cards[12]) for team in Team)
    found = shell.json("conflicts")
    assert found["could_change_winner"] and [visit["id"] for visit in found["cards"][0]["visits"]] == [first, second]
    assert "Villains 0 → 5" in " ".join(
        shell.run("award", cards[12].code, second[:8], "--reason", "Saw it").stdout.split()
    )
    assert shell.json("look-up", cards[12].code)["history"][-1]["words"].endswith("Saw it")
    assert [(visit["id"], visit["points"]) for visit in shell.json("visits")] == [(second, 5), (first, 0)]
    assert shell.json("undo", second, "--dry-run")["passed"] == [{"code": cards[12].code, "visit": first}]
    assert booth.ledger.score() == Score(0, 5)


def test_a_stolen_box_is_struck_by_its_label_and_restored_by_sheet(shell, booth):
    box = import_cards(booth, starter_list(card_set("heroes")), again=True, label="Vendor Hall")
    counted_elsewhere(booth, Team.HEROES, next(booth.ledger.cards_of(box))[0])
    shell.run("void", "--sheet", 1, exits=2)
    assert shell.json("void", "--batch", "vendor hall", "--strike")["after"]["heroes"] == 0
    assert len(shell.json("restore", "--batch", "Vendor Hall", "--sheet", 1)["restored"]) == 9
    assert [(each["label"], each["back"], each["void"]) for each in shell.json("batches")][1] == ("Vendor Hall", 1, 81)


def test_extras_a_lifted_flag_and_a_corrected_design_reach_the_reports(shell, booth, cards):
    counted_elsewhere(booth, Team.HEROES, cards[0])
    corrections.flag(booth, [cards[1].code])
    assert shell.json("lift", cards[1].code)["lifted"] == [cards[1].code]
    shell.run("amend", cards[0].design.name, "--points", 4)
    shell.run("bonus", 7, "--team", "heroes", "--reason", "Cosplay")
    shell.run("by-value", "3x5", "2x10", "--team", "villains", "--reason", "Paper tally")
    assert shell.json("charts")["totals"] == {
        "cards": {"heroes": 4, "villains": 0},
        "by_value": {"heroes": 0, "villains": 35},
        "bonus": {"heroes": 7, "villains": 0},
    }
    assert "Paper tally" in shell.run("extras").stdout
    assert {each["name"]: each["points"] for each in shell.json("designs")}[cards[0].design.name] == 4


def test_a_forgotten_pin_is_replaced_without_the_old_one(shell, booth):
    give_pin(booth)
    shell.run("pin", stdin="", exits=1)
    shell.run("pin", stdin="1357\r\n")
    pin.PinLock(booth.laptop).open("1357", pin.stored_pin(booth))
    shell.run("players", "on")
    assert left_to_players(booth)


def test_corrections_from_every_desk_are_one_list_and_visits_are_marked(shell, booth, cards):
    other = joined(booth, "Desk 2 (Sam)")
    moved, undone, _ = (visit(other, Team.HEROES, card) for card in cards[:3])
    corrections.move(other, moved, Team.VILLAINS, "Wrong key")
    exchange(booth, other)
    corrections.undo(booth, undone, "A test")
    assert [(each["station"], each["words"], each["reason"]) for each in shell.json("corrections")] == [
        ("Desk 1", f"Undid {undone[:8]}", "A test"),
        ("Desk 2 (Sam)", f"Moved {moved[:8]} to Villains", "Wrong key"),
    ]
    assert [line.split()[-1] for line in shell.run("visits").stdout.splitlines()[-3:]] == ["1", "undone", "moved"]
