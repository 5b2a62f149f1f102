import shutil

import pypdfium2
import pytest
import typst

from engine.errors import BoothError
from kiosk.printing import press
from kiosk.printing.images import save_images
from kiosk.printing.sheets import Paper, print_sheets
from kiosk.printing.stickers import LABELS, print_stickers
from tests.support.pictures import render
from tests.support.printing import codes_on, stock, words_in
from tests.support.system import require


@pytest.fixture
def bare_laptop(monkeypatch):
    """One with no fonts of its own. Returns those that were hidden."""
    fonts = typst.Fonts
    monkeypatch.setattr(typst, "Fonts", lambda font_paths: fonts(include_system_fonts=False, font_paths=font_paths))
    return fonts(include_embedded_fonts=False).fonts()


def letters(pdf):
    """Each with its box: left, top, right and bottom, in millimetres from the first card's corner."""
    with pypdfium2.PdfDocument(pdf) as document:
        text = document[0].get_textpage()
        for n in range(text.count_chars()):
            left, bottom, right, top = (each * 25.4 / 72 for each in text.get_charbox(n))
            yield text.get_text_range(n, 1), (left - 10.5, 280.5 - top, right - 10.5, 280.5 - bottom)


@pytest.mark.parametrize(
    "make",
    [
        lambda ledger, out: print_sheets(ledger, out, Paper.A4),
        lambda ledger, out: print_stickers(ledger, out, LABELS["5160"]),
        save_images,
    ],
)
@pytest.mark.parametrize(("name", "missing"), [("Sir 彗", "U\\+5F57"), ("Sir 🦸‍♀️", "U\\+1F9B8")])
def test_a_missing_glyph_names_itself_its_card_and_the_folder(empty_booth, tmp_path, bare_laptop, make, name, missing):
    stock(empty_booth, ("Plain", 1), (name, 1))
    with pytest.raises(BoothError, match=f"{missing}.*the card '{name}'") as refused:
        make(empty_booth.ledger, tmp_path / "out")
    assert str(press.own_fonts()) in str(refused.value) and press.own_fonts().is_dir()
    assert not (tmp_path / "out").exists()


def test_a_font_in_that_folder_fixes_it_and_hebrew_reads_from_the_right(empty_booth, tmp_path, bare_laptop):
    font = next((font.path for font in bare_laptop if font.family == "DejaVu Sans"), None)
    require(font, "the DejaVu Sans font")
    press.own_fonts().mkdir()
    shutil.copy(font, press.own_fonts())
    stock(empty_booth, ("אב! Ⴀ", 1, 5, "אג?"))  # only that font has the Georgian letter
    print_sheets(empty_booth.ledger, tmp_path / "out.pdf", Paper.A4)
    left_of = {letter: box[0] for letter, box in letters(tmp_path / "out.pdf")}
    assert left_of["Ⴀ"] < left_of["!"] < left_of["ב"] and left_of["?"] < left_of["ג"]


@pytest.mark.parametrize(("name", "text"), [("W" * 120, "M" * 300), ("WWWW " * 24, "MMMMMMMMM " * 30)])
def test_the_longest_name_text_and_points_fit_their_places(empty_booth, tmp_path, name, text):
    printed = stock(empty_booth, (name, 1, 1_000_000, text))
    print_sheets(empty_booth.ledger, out := tmp_path / "out.pdf", Paper.A4)
    found = list(letters(out))
    for letter, number, (left, top, right, bottom) in (
        ("W", name.count("W"), (12, 1.4, 61.6, 13)),
        ("M", text.count("M"), (12, 26, 61.6, 50.2)),
    ):
        boxes = [box for each, box in found if each == letter and box[1] < 53]
        # PDFium misplaces the letter before each break that was put into a long word, so those are only counted.
        assert sum(each == letter for each, _ in found) == number and len(boxes) >= 0.75 * number
        assert all(left <= box[0] and top <= box[1] and box[2] <= right and box[3] <= bottom for box in boxes)
    noughts = [box for each, box in found if each == "0" and box[1] < 53]
    assert "1000000" in words_in(out) and max(box[2] for box in noughts) < 12
    assert list(codes_on(render(out), 6)) == printed
