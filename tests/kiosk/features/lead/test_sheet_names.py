"""The number on a sheet's paper finds that sheet's cards, or is refused."""

import re

import pytest

from engine import codes
from engine.card_sets import card_set
from engine.errors import BoothError
from engine.store.queries.batches import Batches
from engine.tally.entries import RevisedRow, Revision
from kiosk.core import lookup
from kiosk.features.cards.importing import import_cards
from kiosk.features.cards.print_run import pick
from kiosk.features.cards.updating import carry_out, plan_update
from kiosk.printing.sheets import Paper, print_sheets
from tests.support.card_lists import read_card_list
from tests.support.laptops import YEAR, exchange, joined
from tests.support.pictures import render
from tests.support.printing import codes_on, words_in


@pytest.fixture
def ants(tmp_path):
    def ants(copies):
        (tmp_path / "list.csv").write_text(f"name,team,symbol,points,copies\nAnt,hero,rock,1,{copies}")
        return read_card_list(tmp_path / "list.csv", card_set("heroes"))

    return ants


@pytest.fixture
def booth(empty_booth, ants):
    import_cards(empty_booth, ants(9), label="Hall")
    return empty_booth


def batch(booth):
    return booth.ledger.batches()[0]


def found(booth, sheets):
    return set(lookup.codes_in(booth, batch(booth), sheets))


def paper(booth, sheet, out):
    """The name in the printed footer, and the codes above it."""
    print_sheets(booth.ledger, out, Paper.A4, picks=pick(booth, "Hall", sheet))
    return re.search(r"Sheet (\S+) of", words_in(out))[1], set(codes_on(render(out), 6))


def test_two_sheets_of_one_number_keep_their_names_and_the_bare_number_is_refused(booth, ants, shell, tmp_path):
    other, papers = joined(booth, "Desk 2", YEAR), []
    for laptop in (booth, other):
        carry_out(laptop, plan_update(laptop, ants(18), batch(laptop).id))
        papers.append(paper(laptop, "2", tmp_path / "sheet.pdf"))
    (ours, _), (theirs, their_codes) = papers
    if ours == theirs:
        pytest.skip("one pair of revisions in 4,096 shares a mark")
    with pytest.raises(BoothError, match="sync first"):
        found(booth, theirs)
    exchange(booth, other)
    for laptop in (booth, other):
        assert [paper(laptop, name, tmp_path / "again.pdf") for name, _ in papers] == papers
    strike = ["void", "--batch", "Hall", "--strike", "--sheet"]
    for sheets in ("2", "1-2"):
        assert f"{ours} (made on Desk 1) or {theirs} (made on Desk 2)" in shell.run(*strike, sheets, exits=1).stderr
    shell.run(*strike, "3", exits=1)
    assert set(shell.json(*strike, theirs.lower())["voided"]) == their_codes and len(their_codes) == 9
    carry_out(booth, plan_update(booth, ants(36), batch(booth).id))
    assert len(found(booth, "4")) == 9


def add(booth, ants, copies):
    """The names of the batch's sheets after an update."""
    carry_out(booth, plan_update(booth, ants(copies), batch(booth).id))
    return [sheet.name for sheet in Batches(booth.log).sheets(batch(booth).id)]


@pytest.mark.parametrize(("command", "shared_by"), [(["void", "--strike"], "stick"), (["restore"], "laptop")])
def test_an_added_sheet_needs_its_letters_once_another_laptop_may_exist(
    booth, ants, shell, tmp_path, command, shared_by
):
    _, added = add(booth, ants, 18)
    rule = [*command, "--batch", "Hall", "--dry-run", "--sheet"]
    assert f"sheet {added} of Hall" in shell.run(*rule, "2").stdout
    if shared_by == "stick":
        shell.run("sync", tmp_path / "stick")
    else:
        other = joined(booth, "Desk 2", YEAR)
        other.announce()
        exchange(booth, other)
    for bare in ("2", "1-2", f"{added}, 2"):
        assert f"knows {added} (made on Desk 1)" in shell.run(*rule, bare, exits=1).stderr
    assert f"sheets 1, {added} of Hall" in shell.run(*rule, f"1,{added}").stdout
    assert shell.json("cards", "print", tmp_path / "new.pdf", "--batch", "Hall", "--sheets", 2)["sheets"] == 1


def test_a_footer_can_be_typed_whole_and_a_range_with_letters_stays_within_one_update(booth, ants):
    add(booth, ants, 36)
    _, second, third, fourth, fifth = add(booth, ants, 45)
    assert found(booth, f"Sheet {third.lower()} of 5") == found(booth, "3")
    assert found(booth, f"{second} to {fourth}") == found(booth, f"{second}-{fourth}") == found(booth, "2-4")
    assert len(found(booth, "2-4")) == 27
    for sheets in (f"{second}-{fifth}", f"{fourth}-{second}", f"{second}-4", f"1-{second}", f"3{second[1:]}"):
        with pytest.raises(BoothError, match="not among them"):
            found(booth, sheets)


def add_as_format_2_did(booth, cards):
    added = tuple(codes.new_code() for _ in range(cards))
    row = RevisedRow(id=f"{batch(booth).id}:0", design={}, codes=added)
    booth.record(Revision(batch=batch(booth).id, game="heroes", digest="", rows=(row,)))
    return added


def test_a_number_that_release_0_2_may_have_printed_on_two_sheets_is_refused(booth):
    first = add_as_format_2_did(booth, 9)
    other = joined(booth, "Desk 2", YEAR)
    second, third = add_as_format_2_did(booth, 9), add_as_format_2_did(other, 18)
    assert (found(booth, "2"), found(booth, "3")) == (set(first), set(second))
    reprinted = other.ledger.card(third[9]).sheet_name
    exchange(booth, other)
    for number in "234":
        with pytest.raises(BoothError, match="could be"):
            found(booth, number)
    assert found(booth, "5") == found(booth, reprinted) == set(third[9:])


def test_a_label_that_has_passed_to_another_batch_is_refused(booth, ants, shell):
    printed = found(booth, "1")
    carry_out(booth, plan_update(booth, ants(9), batch(booth).id, "Foyer"))
    assert set(shell.json("void", "--batch", "Hall", "--dry-run")["voided"]) == printed
    import_cards(booth, ants(5), label="Hall")
    assert "are or were called" in shell.run("void", "--batch", "Hall", "--sheet", 1, exits=1).stderr
    assert set(shell.json("void", "--batch", f"Batch {batch(booth).id[:8]}", "--sheet", 1)["voided"]) == printed


def test_restoring_a_batch_names_the_separate_corrections_that_it_takes_back(booth, shell):
    shell.run("void", min(found(booth, "1")), "--strike")
    assert "separate" not in shell.run("restore", "--batch", "Hall", "--dry-run").stdout
    shell.run("void", "--batch", "Hall")
    assert "2 separate corrections, such as: Struck (Ant)" in shell.run("restore", "--batch", "Hall").stdout
