import numpy as np
import pypdfium2
import pytest
from PIL import Image
from pypdf import PdfReader

from engine.errors import BoothError
from kiosk.features.cards.print_run import BoothPaper, print_booth_paper
from kiosk.printing.images import save_images
from kiosk.printing.printer import PrinterSetup, print_calibration, read_offset
from kiosk.printing.sheets import LETTER_TOP_MM, SHORT_LETTER_TOP_MM, Paper, print_sheets
from kiosk.printing.stickers import LABELS, print_stickers
from tests.support.pictures import render
from tests.support.printing import codes_on, page_count, stock, words_in


def test_every_pdf_asks_for_actual_size(empty_booth, tmp_path):
    stock(empty_booth, ("A", 1))
    print_sheets(empty_booth.ledger, tmp_path / "sheets.pdf", Paper.A4)
    print_booth_paper(empty_booth, BoothPaper.COMMAND_CARDS, tmp_path / "paper.pdf", Paper.A4)
    for name in ("sheets.pdf", "paper.pdf"):
        assert PdfReader(tmp_path / name).trailer["/Root"]["/ViewerPreferences"]["/PrintScaling"] == "/None"


@pytest.mark.parametrize(
    ("paper", "short", "left", "top", "rows_marked"),
    [
        (Paper.A4, False, 10.5, 16.5, 4),
        (Paper.LETTER, False, 13.45, LETTER_TOP_MM, 3),
        (Paper.LETTER, True, 13.45, SHORT_LETTER_TOP_MM, 4),
    ],
)
def test_sheet_numbers_and_crop_marks_survive_a_deep_margin(
    empty_booth, tmp_path, paper, short, left, top, rows_marked
):
    stock(empty_booth, ("A", 1))
    print_sheets(empty_booth.ledger, out := tmp_path / "out.pdf", paper, printer=PrinterSetup(short_page=short))
    side, foot = 6.35 * 72 / 25.4, 12.7 * 72 / 25.4
    with pypdfium2.PdfDocument(out) as document:
        words = document[0].get_textpage()
        start, length = words.search("Sheet 1 of 1").get_next()
        boxes = np.array([words.get_charbox(start + n) for n in range(length) if n not in (5, 7, 10)])
    assert boxes[:, 0].min() > side and boxes[:, 1].min() > foot
    page = render(out, dots=10)[:-127]
    ys, xs = [round((top + 88 * n) * 10) for n in range(4)], [round((left + 63 * n) * 10) for n in range(4)]
    assert sum((page[y - 2 : y + 2, xs[0] - 20] < 200).any() for y in ys) == rows_marked
    assert all(page[ys[2] - 15 :, x - 2 : x + 2].min() < 200 for x in xs)
    assert ("88 mm below" in words_in(out)) == (rows_marked < 4)


def test_an_offset_moves_the_backs_and_not_the_faces(empty_booth, tmp_path):
    stock(empty_booth, ("A", 1))
    corners = []
    for offset in ((0, 0), (1.5, -2)):
        printer = PrinterSetup(backs=offset)
        print_sheets(empty_booth.ledger, out := tmp_path / "out.pdf", Paper.A4, backs=True, printer=printer)
        corners.append([[at.min() for at in (render(out, page, 4) < 128).nonzero()] for page in (0, 1)])
    assert np.subtract(corners[1], corners[0]).tolist() == [[0, 0], [-8, 6]]


def test_stickers_start_on_a_part_used_sheet_and_take_an_offset(empty_booth, tmp_path):
    printed, out = stock(empty_booth, ("A", 3)), tmp_path / "out.pdf"
    print_stickers(empty_booth.ledger, out, LABELS["L7160"])
    x, y, side = codes_on(render(out), 6)[printed[0]]
    assert print_stickers(empty_booth.ledger, out, LABELS["L7160"], start=20, offset=(1, -2)) == 2
    first, second = (codes_on(render(out, page), 6) for page in (0, 1))
    assert first[printed[0]] == pytest.approx([x + 66.04 + 1, y + 6 * 38.1 - 2, side], abs=0.3)
    assert (set(first), set(second)) == (set(printed[:2]), {printed[2]})
    with pytest.raises(BoothError, match="21 labels"):
        print_stickers(empty_booth.ledger, out, LABELS["L7160"], start=22)


def test_an_eighth_of_an_inch_gives_the_size_that_shops_ask_for(empty_booth, tmp_path):
    (code,) = stock(empty_booth, ("A", 1))
    save_images(empty_booth.ledger, tmp_path / "shop", bleed_mm=3.175)
    with Image.open(next((tmp_path / "shop").iterdir())) as image:
        assert image.size == (825, 1125)
        assert codes_on(image, 300 / 25.4)[code] == pytest.approx([18 + 3.425, 70 + 3.625, 24], abs=0.3)
        grey = np.array(image.convert("L"))
    assert max(grey[[0, -1]].max(), grey[:, [0, -1]].max()) < 200


def test_the_calibration_cross_lies_behind_the_middle_of_its_grid(tmp_path):
    print_calibration(out := tmp_path / "out.pdf", Paper.LETTER)
    assert page_count(out) == 2
    cross, grid = (render(out, page, 10)[560:880] < 128 for page in (0, 1))
    column, row = np.fliplr(cross).sum(axis=0).argmax(), cross.sum(axis=1).argmax()
    ruled_columns, ruled_rows = (np.flatnonzero(grid.sum(axis=axis) > 240) for axis in (0, 1))
    assert [column, row] == pytest.approx([(at.min() + at.max()) / 2 for at in (ruled_columns, ruled_rows)], abs=3)


@pytest.mark.parametrize("typed", ["1.5,-2", " +1.5 mm, −2mm", "1,5 -2", "1,5; -2,0"])
def test_an_offset_is_read_as_people_type_it(typed):
    assert read_offset(typed) == (1.5, -2)


@pytest.mark.parametrize("typed", ["1", "11,0", "nan,0", "1,2,3,4", "left"])
def test_a_bad_offset_is_refused(typed):
    with pytest.raises(BoothError, match="not an offset"):
        read_offset(typed)
