from engine.cards import Team
from kiosk.core import corrections
from tests.support.card_screens import choose, give_path
from tests.support.handouts import give, placed
from tests.support.laptops import visit
from tests.support.printing import words_in


def fill(driver, *values):
    for field, value in zip(driver.app.screen.query("Input"), values, strict=True):
        field.value = value


async def begin(driver, way):
    await driver.open("Hand-outs")
    await driver.shows("Say which sheets")
    await driver.press("f5")
    await choose(driver, way)


async def test_sheets_go_out_by_number_and_a_lost_envelope_is_voided(kiosk, booth, sheets):
    give(booth, "Shop", "1")
    async with kiosk() as driver:
        await begin(driver, "By number")
        await driver.shows("such as 1-12")
        fill(driver, "[b]Panel", "1-20")
        await driver.press("f5")
        await driver.shows("Main run has 10 sheets")
        fill(driver, "[b]Panel", "1-2")
        await driver.press("f5")
        await driver.shows("Shop already has sheet 1")
        await driver.press("f6")
        await driver.shows("[b]Panel gets sheets 1 to 2")
        await driver.shows("8 sheets")
        await driver.scan(sheets[2][0].code)
        await driver.shows("Handed out at [b]Panel")
        await driver.press("f8", "f5")
        await driver.shows("It changes 18 cards")
        fill(driver, "Lost")
        await driver.press("f6")
        await driver.shows("√ Void the cards that went to")
        await driver.press("f3", "f6")
        await driver.shows("Took back 2 sheets")
    assert {card.sheet for card, now in booth.ledger.cards() if now.void} == {1, 2}


async def test_one_card_of_each_sheet_is_scanned_or_shown(kiosk, booth, sheets):
    give(booth, "Shop", "9")
    async with kiosk() as driver:
        await begin(driver, "By scanning")
        await driver.shows("Where do the sheets go")
        fill(driver, "Panel")
        await driver.press("f5")
        await driver.shows("No sheet scanned yet")
        await driver.scan(sheets[1][0].code, sheets[1][5].code)
        await driver.shows("Sheet 1 is here already")
        await driver.see(sheets[3][0].code, sheets[4][0].code)
        assert placed(booth)["Panel"] == "1"
        await driver.see(sheets[3][0].code, sheets[3][1].code)
        await driver.scan(sheets[5][0].code)
        await driver.shows("3 sheets scanned: 27 cards")
        await driver.press("f7")
        await driver.scan(sheets[9][0].code)
        await driver.shows("Shop already has sheet 9")
        await driver.press("f5")
        await driver.shows("Sheet 9 was not added")
    assert placed(booth) == {"Panel": "1, 3", "Shop": "9"}


async def test_leaving_a_sheet_where_it_is_says_that_nothing_went_out_and_a_lost_envelope_has_no_share(
    kiosk, booth, sheets
):
    give(booth, "Shop", "1")
    visit(booth, Team.HEROES, sheets[1][0])
    corrections.void(booth, [card.code for card in sheets[1]])
    async with kiosk() as driver:
        await begin(driver, "By number")
        await driver.shows("such as 1-12")
        fill(driver, "Panel", "1-2")
        await driver.press("f5")
        await driver.shows("Leave them")
        await driver.press("f5")
        await driver.shows("Nothing was handed out to Panel")
        await driver.shows("Not handed out")
        assert "%" not in driver.text
    assert placed(booth) == {"Shop": "1"}


async def test_a_list_is_previewed_and_shared_out_and_its_labels_are_saved(kiosk, booth, tmp_path):
    (tmp_path / "places.csv").write_text("place,cards\nPanel,20\nShop,9")
    async with kiosk() as driver:
        await begin(driver, "From a list")
        await give_path(driver, tmp_path / "places.csv")
        await driver.shows("4 sheets for 2 places, with 6 sheets left over")
        assert placed(booth) == {}
        await driver.press("f5")
        await driver.shows("Not handed out")
        await driver.press("f4", "f5")
        await give_path(driver, tmp_path / "out.pdf")
        await driver.shows("Saved out.pdf")
    assert "Panel Sheets 1 to 3 27 cards" in words_in(tmp_path / "out.pdf")
