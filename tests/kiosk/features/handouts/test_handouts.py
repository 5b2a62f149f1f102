from contextlib import closing as closed_after
from itertools import permutations

import pytest

from engine.card_sets import card_set
from engine.cards import Team
from engine.errors import BoothError
from engine.store.audit import audit
from engine.store.log import Log
from engine.store.queries.handouts import HandOuts, Yield
from kiosk.core import corrections, lookup
from kiosk.features.cards.updating import carry_out, plan_update
from kiosk.features.closing import closing
from kiosk.features.handouts.handing_out import AlreadyPlaced, take_back
from kiosk.features.handouts.papers import print_envelopes
from kiosk.printing.stickers import LABELS
from tests.support.card_lists import read_card_list
from tests.support.handouts import give, placed
from tests.support.laptops import YEAR, exchange, joined, visit
from tests.support.printing import page_count, words_in


def add_bees(booth, tmp_path, copies):
    (path := tmp_path / "more.csv").write_text(
        f"name,team,symbol,points,copies\nAnt,hero,rock,5,50\nBee,hero,rock,5,{40 + copies}"
    )
    carry_out(booth, plan_update(booth, read_card_list(path, card_set("heroes")), booth.ledger.batches()[0].id))


def test_a_place_is_one_place_in_any_case_and_giving_its_sheets_again_writes_nothing(booth):
    give(booth, "Panel A", "1-2")
    give(booth, " panel  a", "2, 4")
    length = booth.log.length()
    assert give(booth, "PANEL A", "1, 4").sheets == []
    assert (placed(booth), booth.log.length()) == ({"Panel A": "1 to 2, 4"}, length)


def test_a_sheet_that_went_elsewhere_moves_only_when_that_is_asked_for(booth):
    give(booth, "Panel", "1-3")
    with pytest.raises(AlreadyPlaced, match="Panel already has sheet 3"):
        give(booth, "Shop", "3-4")
    assert placed(booth) == {"Panel": "1 to 3"}
    give(booth, "Shop", "3-4", move=True)
    assert placed(booth) == {"Panel": "1 to 2", "Shop": "3 to 4"}


def test_a_place_yields_what_its_cards_did(booth, sheets):
    give(booth, "Panel", "1-2")
    counted, undone, struck, voided_later, flagged, void, *_ = sheets[1]
    visit(booth, Team.HEROES, counted, struck, voided_later, sheets[3][0])
    corrections.undo(booth, visit(booth, Team.VILLAINS, undone))
    corrections.void(booth, [struck.code], strike=True)
    corrections.void(booth, [voided_later.code, void.code])
    corrections.flag(booth, [flagged.code])
    assert lookup.find_place(booth, "panel").outcome == Yield(cards=18, counted=2, back=3, void=2, points=10)


def test_hand_outs_made_apart_give_one_result_in_any_order(booth, tmp_path):
    north, south = joined(booth, "North", YEAR), joined(booth, "South")
    known = {entry.id for entry in booth.log.entries()}
    give(north, "Panel", "1-3")
    give(south, "Shop", "3-5")
    exchange(north, south)
    give(south, "Shop", "2", move=True)  # it knew of the other, so it holds although its clock is behind
    take_back(south, "Shop", give(joined(booth, "Nobody"), "Shop", "5").sheets)
    assert placed(south) == {"Panel": "1, 3", "Shop": "2, 4"}
    founding, *rest = south.log.entries()
    arrivals = [[entry for entry in rest if entry.id in known], *([entry] for entry in rest if entry.id not in known)]
    for order in list(permutations(arrivals))[::7]:
        with closed_after(Log.create(None, [founding])) as log:
            for entries in order:
                log.merge(entries)
            assert HandOuts(log).places() == HandOuts(south.log).places()


def test_added_sheets_keep_their_place_when_another_laptops_update_arrives(booth, tmp_path):
    early = joined(booth, "Early")
    add_bees(early, tmp_path, 9)
    add_bees(booth, tmp_path, 18)
    codes = lookup.codes_in(booth, booth.ledger.batches()[0], "11-12")
    give(booth, "Panel", "11-12")
    names = placed(booth)
    exchange(booth, early)
    assert placed(booth) == names and not audit(booth.log)
    assert HandOuts(booth.log).codes_at(lookup.find_place(booth, "Panel")) == codes
    assert lookup.codes_in(booth, booth.ledger.batches()[0], names["Panel"], need_letters=True) == codes


def test_a_hand_out_is_never_late(booth):
    closing.seal(booth)
    give(booth, "Panel", "1")
    assert (closing.stage(booth).sealed.late, placed(booth)) == (0, {"Panel": "1"})


def test_commands_hand_out_by_range_and_by_scan_and_void_a_lost_envelope(shell, booth, sheets):
    shell.run("handouts", "add", "Panel", "--batch", "Main run", "--sheets", "1-2")
    scans = "\n".join(card.code for card in (sheets[5][0], sheets[7][3], sheets[7][8]))
    assert shell.json("handouts", "add", "Shop", "-", stdin=scans)["cards"] == 18
    assert "--move" in shell.run("handouts", "add", "Shop", "--sheets", "2", exits=1).stderr
    visit(booth, Team.HEROES, *sheets[5][:2])
    assert "Did you mean 'Shop'" in shell.run("void", "--place", "shopp", exits=1).stderr
    voided = shell.json("void", "--place", "shop")["voided"]
    assert set(voided) == {card.code for card in sheets[5] + sheets[7]}
    figures = [[row[key] for key in ("place", "cards", "counted", "void", "points")] for row in shell.json("handouts")]
    assert figures == [["Panel", 18, 0, 0, 0], ["Shop", 18, 2, 16, 10]]
    assert "100%" not in shell.run("handouts").stdout
    story = shell.json("look-up", sheets[7][0].code)
    assert (story["card"]["place"], story["history"][0]["words"]) == ("Shop", "Handed out at Shop")
    assert shell.json("restore", "--place", "Shop")["restored"] == voided
    shell.run("handouts", "remove", "Panel", "--sheets", "2-3", exits=1)
    shell.run("handouts", "remove", "Panel", "--sheets", "2")
    assert placed(booth) == {"Panel": "1", "Shop": "5, 7"}


@pytest.mark.parametrize("labels", ["L7160", "5160"])
def test_labels_and_the_list_to_sign_name_each_envelope_without_its_void_sheets(booth, sheets, tmp_path, labels):
    with pytest.raises(BoothError, match="no envelope"):
        print_envelopes(booth, out := tmp_path / "out.pdf", LABELS[labels])
    give(booth, "#panic() *Shop*", "1-3")
    give(booth, "Lost", "4")
    corrections.void(booth, [card.code for card in sheets[1] + sheets[4]])
    print_envelopes(booth, out, LABELS[labels])
    assert page_count(out) == 2
    assert words_in(out, 0) == "Test Con #panic() *Shop* Sheets 2 to 3 18 cards on 2 sheets"
    assert "Signature When #panic() *Shop* 2 to 3 18" in words_in(out, 1) and "Lost" not in words_in(out, 1)
