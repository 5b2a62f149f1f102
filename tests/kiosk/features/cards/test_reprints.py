import pypdfium2
import pytest
from PIL import Image

from engine.card_sets import card_set
from engine.errors import BoothError
from kiosk.features.cards.card_orders import order_images, order_sheets, pick_changed
from kiosk.features.cards.importing import import_cards
from kiosk.features.cards.print_run import pick
from kiosk.features.cards.updating import carry_out, plan_update
from kiosk.printing.printer import PrinterSetup
from kiosk.printing.sheets import Paper
from tests.support.card_lists import read_card_list
from tests.support.card_screens import choose, give_path
from tests.support.pictures import cut, render
from tests.support.printing import page_count, stock, words_in
from tests.support.shell import INPUTS


@pytest.fixture
def booth(empty_booth):
    return empty_booth


def listed(booth, name="Bee", more=0):
    """Three sheets, of which one has the Bee."""
    path = booth.folder.with_name("list.csv")
    path.write_text(f"id,name,team,symbol,points,copies\na,Ant,hero,rock,5,{26 + more}\nb,{name},hero,rock,5,1\n")
    return read_card_list(path, card_set("heroes"))


def update(booth, **changes):
    carry_out(booth, plan_update(booth, listed(booth, **changes), booth.ledger.batches()[0].id))


def test_a_reprint_keeps_its_paper_bleed_and_backs(booth, tmp_path):
    stock(booth, ("A", 10))
    order_sheets(booth, out := tmp_path / "out.pdf", paper=Paper.LETTER, bleed_mm=3.175, backs=True)
    order_sheets(booth, out, proof=True, paper=Paper.A4, bleed_mm=0, backs=False)
    order_sheets(booth, out, picks=pick(booth, None, "2"), backs=False)
    assert page_count(out) == 1
    _, how = order_sheets(booth, out, picks=pick(booth, None, "1"))
    assert page_count(out) == 4 and "like the earlier print" in how
    with pypdfium2.PdfDocument(out) as document:
        assert document[0].get_size() == pytest.approx((612, 792))
    order_sheets(booth, out, each_design=True)
    assert page_count(out) == 1


def test_each_batch_keeps_its_own_backs_and_a_new_one_follows_the_last(booth, tmp_path):
    out = tmp_path / "out.pdf"
    stock(booth, ("A", 1), label="plain")
    order_sheets(booth, out)
    stock(booth, ("B", 1), label="shop")
    order_images(booth, tmp_path / "shop", picks=pick(booth, "shop", None), backs=True, dpi=20)
    stock(booth, ("C", 1), label="new")
    order_sheets(booth, out)
    assert [render(out, page, 1).min() < 255 for page in (1, 3, 5)] == [False, True, True]


def test_the_changes_of_several_updates_are_printed_once(booth, tmp_path):
    import_cards(booth, listed(booth))
    order_sheets(booth, tmp_path / "all.pdf")
    update(booth, name="Wasp")
    update(booth, name="Wasp", more=1)
    (wasp,) = (card for card, _ in booth.ledger.cards() if card.design.name == "Wasp")
    order_sheets(booth, tmp_path / "proof.pdf", picks=pick_changed(booth), proof=True)
    assert order_sheets(booth, out := tmp_path / "changed.pdf", picks=pick_changed(booth))[0] == 2
    assert f"Sheet {wasp.sheet} of 4" in words_in(out) and "Sheet 4-" in words_in(out, 1)
    with pytest.raises(BoothError, match="No sheet has changed"):
        pick_changed(booth)


def test_changed_sheets_keep_the_layout_of_the_rest_and_lose_no_word(booth, tmp_path):
    def listed(text):
        rows = f"name,team,symbol,points,copies,art,text\nAnt,hero,rock,5,26,a.png,\nBee,hero,rock,5,1,a.png,{text}"
        (tmp_path / "list.csv").write_text(rows)
        return read_card_list(tmp_path / "list.csv", card_set("heroes"))

    def portraits(**options):
        order_sheets(booth, tmp_path / "out.pdf", **options)
        sheet = render(tmp_path / "out.pdf")
        return sum(cut(sheet, place)[24:48, 200:300].min() > 240 for place in range(9))

    Image.new("RGB", (600, 800), "white").save(tmp_path / "a.png")
    batch = import_cards(booth, listed("Buzz"))
    assert portraits() == 9
    carry_out(booth, plan_update(booth, listed(text := "A much longer story. " * 9), batch))
    assert portraits(picks=pick_changed(booth)) == 8 and text.strip() in words_in(tmp_path / "out.pdf")
    assert portraits() == 0


def test_a_command_is_told_about_backs_that_no_record_shows(shell, booth, tmp_path):
    import_cards(booth, listed(booth))
    update(booth, name="Wasp")
    command = ("cards", "print", tmp_path / "new.pdf", "--changed")
    assert "--no-backs" in shell.run(*command, exits=1).stderr
    assert shell.json(*command, "--backs")["sheets"] == 1


def test_by_command_the_changed_sheets_keep_their_backs_and_replace_no_file(shell, booth, tmp_path):
    import_cards(booth, listed(booth))
    order_sheets(booth, whole := tmp_path / "all.pdf", backs=True)
    update(booth, name="Wasp")
    assert shell.json("cards", "printer", "--backs", "-1,2") == {
        "backs": [-1, 2],
        "labels": [0, 0],
        "short_page": False,
    }
    assert "new file name" in shell.run("cards", "print", whole, "--changed", exits=1).stderr
    said = shell.run("cards", "print", tmp_path / "new.pdf", "--changed").stdout
    assert (page_count(whole), page_count(tmp_path / "new.pdf")) == (6, 2) and "moved by -1, 2 mm" in said


async def test_one_key_prints_the_changed_sheets(kiosk, booth, tmp_path):
    import_cards(booth, listed(booth))
    order_sheets(booth, tmp_path / "all.pdf", backs=True)
    update(booth, name="Wasp")
    async with kiosk() as driver:
        await driver.open("Cards")
        await driver.press("f2")
        await driver.shows("changed-")
        await give_path(driver, out := tmp_path / "new.pdf")
        await driver.shows("Saved new.pdf")
        await driver.press("f2")
        await driver.shows("No sheet has changed")
    assert page_count(out) == 2 and "Wasp" in words_in(out)


async def test_changes_to_a_batch_with_no_record_ask_about_backs(kiosk, booth):
    import_cards(booth, listed(booth))
    update(booth, name="Wasp")
    async with kiosk() as driver:
        await driver.open("Cards")
        await driver.press("f2")
        await driver.shows("1 sheet, since an update")
        assert "Backs" in driver.text


async def test_the_printer_is_measured_and_corrected_in_the_kiosk(kiosk, booth, tmp_path):
    async with kiosk() as driver:
        await driver.open("Cards")
        await choose(driver, "Printer")
        await driver.press("f4")
        await give_path(driver, tmp_path / "page.pdf")
        await driver.shows("Saved page.pdf")
        await driver.press("down")
        await driver.type("1.5,-2")
        await driver.press("f5")
        await driver.shows("Saved for this laptop")
    assert booth.laptop.recall(PrinterSetup).backs == (1.5, -2)


async def test_a_doubtful_column_is_asked_about_and_not_preset(kiosk):
    async with kiosk() as driver:
        await driver.open("Cards")
        await choose(driver, "Import a list")
        await choose(driver, "Heroes")
        await give_path(driver, INPUTS / "lists-to-print" / "level-as-copies.csv")
        await driver.shows("'Level' holds 1, 4, 9")
        await driver.press("f5")
        await driver.shows("3 designs and 3 cards")
