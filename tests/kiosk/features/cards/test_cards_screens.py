import codecs
import threading

import pytest
import xlsxwriter

from kiosk.core.booth import Booth
from kiosk.features.cards.styling import restyle
from kiosk.features.cards.ui import orders
from kiosk.printing.look import look_of
from tests.support.card_screens import choose, give_path
from tests.support.kiosk import running
from tests.support.pictures import render
from tests.support.printing import codes_on, page_count, words_in

HEADER = "name,team,symbol,points,copies\n"


async def test_from_the_welcome_screen_to_printed_sheets(laptop, tmp_path):
    (listed := tmp_path / "list.csv").write_text(HEADER + "[/]Comet,hero,rock,2.5,4\nDusk,green,paper,1,7\n")
    async with running(tmp_path / "new", laptop) as driver:
        await driver.type("Con")
        await driver.press("f5")
        await driver.type("2468\t2468")
        await driver.press("f5")
        await driver.shows("Con has no cards yet")
        await choose(driver, "Import a list")
        await choose(driver, "Heroes")
        await give_path(driver, listed)
        await driver.shows("2 problems")
        assert "Row 2, column points" in driver.text and "Row 3, column team" in driver.text
        await driver.press("f5")
        listed.write_text(HEADER + "[/]Comet,hero,rock,5,4\nDusk,villain,paper,1,7\n")
        await driver.press("f4")
        await driver.shows("2 designs and 11 cards")
        await driver.shows("[/]Comet")
        assert "Heroes 4 (20 pts)" in driver.text and not driver.app.session.booth.ledger.batches()
        await driver.type("Hall")
        await driver.press("f5")
        await driver.shows("Imported 11 cards")
        await driver.press("f5", "f4")
        await give_path(driver, tmp_path / "proof")
        await driver.shows("Saved proof.pdf")
        await driver.press("f5")
        await give_path(driver, tmp_path / "proof.pdf")
        await driver.shows("Replace proof.pdf?")
        await driver.press("f5")
        assert page_count(tmp_path / "proof.pdf") == 1
        await driver.press("f5")
        await give_path(driver, tmp_path / "proof.pdf")
        await driver.shows("Replace proof.pdf?")
        await driver.press("f6")
        await driver.shows("2 sheets")
        await driver.press("escape", "escape")
        await driver.shows("Next player, please")
    with Booth.open(tmp_path / "new", laptop) as booth:
        printed = {code for page in (0, 1) for code in codes_on(render(tmp_path / "proof.pdf", page), 6)}
        assert printed == {card.code for card, _ in booth.ledger.cards()}
    assert "Hall · Sheet 2 of 2" in words_in(tmp_path / "proof.pdf", 1)


async def test_enter_after_the_events_name_points_to_creating_it(laptop, tmp_path):
    async with running(tmp_path / "new", laptop) as driver:
        await driver.press("f5")
        await driver.shows("Give the event a name")
        await driver.type("Con")
        await driver.shows("Press F5 to create it")
        await driver.press("enter")
        await driver.shows("Press F5 for “Create a new event”")


async def test_a_starter_list_is_saved_to_edit_and_a_repeat_is_questioned(kiosk, booth, tmp_path):
    async with kiosk() as driver:
        await driver.open("Cards")
        await choose(driver, "Starter lists")
        await choose(driver, "Heroes")
        await driver.shows("imported before")
        await driver.press("f5")
        await driver.shows("Make more cards from the same rows?")
        await driver.press("escape", "f3")
        await give_path(driver, mine := tmp_path / "mine.csv")
        await driver.shows("Saved mine.csv")
        assert mine.read_bytes().startswith(codecs.BOM_UTF8)  # so Excel saves it as UTF-8 too
        mine.write_text(mine.read_text(encoding="utf-8") + "Zoë,hero,rock,1,1\n", encoding="utf-8")
        await driver.press("f4")
        await driver.shows("91 cards")
        await driver.press("f5")
        await choose(driver, "More cards")
        await driver.shows("Imported 91 cards")
    assert [batch.cards for batch in booth.ledger.batches()] == [90, 91]


async def test_a_workbooks_sheet_is_asked_for(kiosk, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "list.xlsx") as book:
        for name in ("Friday", "Sunday"):
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, HEADER.split(","))
            sheet.write_row(1, 0, [f"Miss {name}", "hero", "rock", 1, 1])
    async with kiosk() as driver:
        await driver.open("Cards")
        await choose(driver, "Import a list")
        await choose(driver, "Heroes")
        await give_path(driver, tmp_path / "list.xlsx")
        await choose(driver, "Sunday")
        await driver.shows("Miss Sunday")


async def test_long_work_shows_progress_and_can_be_stopped(kiosk, tmp_path, monkeypatch):
    go_on, real = threading.Event(), orders.order_sheets

    def held_up(*arguments, progress, **options):
        return real(*arguments, progress=lambda *done: (progress(*done), go_on.wait(30)), **options)

    monkeypatch.setattr(orders, "order_sheets", held_up)
    async with kiosk() as driver:
        await driver.open("Cards")
        await choose(driver, "Print cards")
        await driver.press("f5")
        await give_path(driver, tmp_path / "cards.pdf")
        await driver.shows("10%")
        await driver.press("escape")
        go_on.set()
        await driver.shows("You stopped it")
    assert not list(tmp_path.glob("*cards.pdf*"))


@pytest.mark.parametrize(
    ("steps", "name"),
    [
        (["For the booth", "Command cards"], "out.pdf"),
        (["For the booth", "PowerVerse map"], "out.pdf"),
        (["For the booth", "TF2 maps"], "out.pdf"),
        (["QR stickers", "f4"], "out.pdf"),
        (["Card images", "f4"], "shop"),
        (["Logo and colours", "Save a template", "Heroes"], "mine.typ"),
    ],
)
async def test_everything_else_is_made_here_too(kiosk, tmp_path, steps, name):
    async with kiosk() as driver:
        await driver.open("Cards")
        for step in steps:
            await (driver.press(step) if step == "f4" else choose(driver, step))
        await give_path(driver, tmp_path / name)
        await driver.shows(f"Saved {name}")
    assert (tmp_path / name).exists()


async def test_on_windows_a_template_from_notepad_is_saved_as_it_came(windows, kiosk, booth, tmp_path):
    (given := tmp_path / "given.typ").write_bytes(b"// Mine\r\n#let face(design) = design.name\r\n")
    restyle(booth, templates={"heroes": given})
    async with kiosk() as driver:
        await driver.open("Cards")
        for step in ("Logo and colours", "Save a template", "Heroes"):
            await choose(driver, step)
        await give_path(driver, saved := tmp_path / "saved.typ")
        await driver.shows("Saved saved.typ")
    assert saved.read_bytes() == given.read_bytes()


async def test_colours_are_chosen_and_a_correction_needs_the_lead(kiosk, booth):
    async with kiosk() as driver:
        await driver.open("Cards")
        await choose(driver, "Logo and colours")
        await choose(driver, "Colours")
        await driver.type("tealx")
        await driver.press("f5")
        await driver.shows("'tealx' is not a colour")
        await driver.press("backspace", "f5")
        await driver.shows("main #008080")
        await driver.press("escape")
        await choose(driver, "Correct a card")
        await driver.shows("PIN")
    assert look_of(booth.ledger).colours == {"main": "#008080"}
