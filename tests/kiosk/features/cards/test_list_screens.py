"""The previews of an import and an update, and what they ask."""

import pytest

from engine.card_sets import card_set
from engine.cards import Team
from engine.tally.standing import Status
from kiosk.features.access.pin import hash_pin, set_pin
from kiosk.features.cards.importing import import_cards
from kiosk.features.cards.ui.list_screen import ListSource
from kiosk.features.cards.ui.preview import PreviewScreen
from kiosk.ui.dialogs import Question
from tests.support.card_lists import read_card_list
from tests.support.card_screens import choose, give_path
from tests.support.laptops import visit
from tests.support.shell import INPUTS

TRAPS = INPUTS / "card-lists" / "traps"
HEADER = "name,team,symbol,points,copies\n"


@pytest.fixture
def booth(empty_booth):
    return empty_booth


async def preview(driver, path):
    await choose(driver, "Import a list")
    await choose(driver, "Heroes")
    await give_path(driver, path)


async def test_the_organiser_says_which_column_is_which(kiosk, booth):
    async with kiosk() as driver:
        await driver.open("Cards")
        await preview(driver, TRAPS / "other-names.csv")
        await driver.shows("Which column is which?")
        assert any("Suit" in line and "symbol" in line and "rock" in line for line in driver.text.splitlines()[8:])
        await driver.press("left", "f5")
        await driver.shows("Only one column can be 'team'")
        await driver.press("right", "f5")
        await driver.shows("1 design and 20 cards")
        await driver.press("f5")
        await driver.shows("Imported 20 cards")


async def test_another_encoding_is_chosen_by_how_it_reads(kiosk):
    async with kiosk() as driver:
        await driver.open("Cards")
        await preview(driver, TRAPS / "windows-1252.csv")
        await driver.shows("The file was read as")
        await driver.press("f3")
        await driver.shows("Zoé Müller Señor Çà")
        await choose(driver, "Western, Windows")
        await driver.shows("read as windows-1252")
        await driver.shows("Señor Çà")


@pytest.mark.parametrize(("key", "own"), [("f5", False), ("f6", True)])
async def test_the_preview_asks_whether_cards_carry_their_catalogue_numbers(kiosk, booth, tmp_path, key, own):
    (path := tmp_path / "list.csv").write_text("code,name,team,symbol,points\nHV-001,Ant,hero,rock,5")
    async with kiosk() as driver:
        await driver.open("Cards")
        await preview(driver, path)
        await driver.shows("already carry QR codes such as HV-001?")
        await driver.press(key)
        await driver.shows("1 design and 1 card")
        await driver.press("f5")
        await driver.shows("Imported 1 card")
    assert [card.own_code for card, _ in booth.ledger.cards()] == [own]


async def test_a_revised_list_is_offered_as_an_update_and_a_batch_is_discarded(kiosk, booth, tmp_path):
    (path := tmp_path / "list.csv").write_text(HEADER + "Ant,hero,rock,5,4\nBee,villain,paper,2,6\n")
    async with kiosk() as driver:
        await driver.open("Cards")
        await preview(driver, path)
        await driver.shows("2 designs")
        await driver.press("f5")
        await driver.shows("Imported 10 cards")
        codes = [card.code for card, _ in booth.ledger.cards()]
        path.write_text(HEADER + "Ant,hero,rock,7,4\nBee,villain,paper,2,5\n")
        await preview(driver, path)
        await driver.shows("much like an earlier batch")
        await driver.press("f5")
        await choose(driver, "Update")
        await driver.shows("points 5 → 7")
        assert "reprint sheet" in driver.text and "1 card voided" in driver.text
        await driver.press("f5")
        await driver.shows("can then no longer be counted")
        await driver.press("f6")
        await driver.shows("Updated: 2 designs changed")
        assert [card.code for card, _ in booth.ledger.cards()] == codes

        await choose(driver, "Update a batch")
        await choose(driver, "Batch")
        await give_path(driver, path)
        await driver.shows("Nothing to change")
        await driver.press("escape")

        set_pin(booth, hash_pin("2468"), replacing=None)
        await choose(driver, "Discard a batch")
        await choose(driver, "Batch")
        await driver.shows("PIN")
        await driver.type("2468")
        await driver.press("f5")
        await driver.shows("It changes 9 cards")
        await driver.press("f6")
        await driver.shows("Discarded Batch")
        await choose(driver, "Print cards")
        await driver.shows("0 sheets")
    assert {now.status for _, now in booth.ledger.cards()} == {Status.VOID}


@pytest.mark.parametrize(("answer", "points"), [("Row 2", 100), ("It is gone", 1)])
async def test_an_update_asks_what_became_of_a_design_and_f5_alone_decides_nothing(
    kiosk, booth, tmp_path, answer, points
):
    (path := tmp_path / "list.csv").write_text(HEADER + "Sidekick,hero,rock,1,4\nBee,villain,paper,2,6\n")
    import_cards(booth, read_card_list(path, card_set("heroes"), None))
    visit(booth, Team.HEROES, next(card for card, _ in booth.ledger.cards()))
    path.write_text(HEADER + "Golden Dragon,hero,rock,100,4\nBee,villain,paper,2,6\n")
    async with kiosk() as driver:
        await driver.open("Cards")
        await choose(driver, "Update a batch")
        await choose(driver, "Batch")
        await give_path(driver, path)
        for _ in range(2):
            await driver.shows("Sidekick (1 point, 4 cards, 1 counted)")
            await driver.press("f5")
            await driver.shows("F5 asks")
            await driver.press("f5")
        await choose(driver, answer)
        await driver.shows("Read the changes")
        await driver.press("f5")
        await driver.shows("Update?")
        assert booth.score().heroes == 1
        await driver.press("f6")
        await driver.shows("Updated")
    assert booth.score().heroes == points


async def test_a_list_that_is_saved_during_its_preview_is_read_again_before_an_import_or_update(kiosk, booth, tmp_path):
    (path := tmp_path / "list.csv").write_text(HEADER + "Ant,hero,rock,5,4\n")

    async def save_and_accept(points, undone, done):
        path.write_text(HEADER + f"Ant,hero,rock,{points},4\n")
        await driver.press("f5")
        await driver.shows(f"{undone} yet: the list has changed")
        assert f"{points} points" in driver.text or f"→ {points}" in driver.text
        await driver.press("f5")
        await driver.shows(done)
        assert {card.design.points for card, _ in booth.ledger.cards()} == {points}

    async with kiosk() as driver:
        await driver.open("Cards")
        await preview(driver, path)
        await driver.shows("1 design")
        await save_and_accept(50, "Nothing was imported", "Imported 4 cards")
        path.write_text(HEADER + "Ant,hero,rock,7,4\n")
        await choose(driver, "Update a batch")
        await choose(driver, "Batch")
        await give_path(driver, path)
        await driver.shows("points 50 → 7")
        await save_and_accept(700, "Nothing was updated", "Updated")


async def test_a_list_is_read_although_a_dialog_covered_its_screen_at_once(kiosk):
    async with kiosk() as driver:
        await driver.app.push_screen(PreviewScreen(ListSource(card_set("heroes"), None), lambda _: None))
        await driver.app.push_screen(Question("Wait?", "", "Yes"))
        await driver.shows("Wait?")
        await driver.press("escape")
        await driver.shows("Read the names")


async def test_a_cards_words_are_shown_whole_before_an_import_and_an_update(kiosk, tmp_path):
    rows = "name,class,attribute,attack bonus,ability\nAda,tech,wits,1,\nVex,tech,speed,1,{}\n"
    cell = "bonus 2 against hero or cosmic while behind and wins ties; when it loses: opponent draws {}"
    (path := tmp_path / "list.csv").write_text(rows.format(cell.format(3)))
    async with kiosk() as driver:
        await driver.open("Cards")
        await driver.app.push_screen(PreviewScreen(ListSource(card_set("powerverse"), path), lambda _: None))
        await driver.shows("2 designs")
        await driver.press("down")
        await driver.shows("draws 3.")
        await driver.press("f5")
        await driver.shows("Import a list")
        path.write_text(rows.format(cell.format(4)))
        await driver.app.push_screen(PreviewScreen(ListSource(card_set("powerverse"), path), lambda _: None))
        await driver.shows("much like an earlier batch")
        await driver.press("f5")
        await choose(driver, "Update")
        await driver.shows("draws 4")
