import numpy as np
import pypdfium2
import pytest
import zxingcpp
from PIL import Image

from engine import codes
from engine.card_sets import card_set
from engine.catalog.card_list import read_card_list
from kiosk.booth.importing import import_cards
from kiosk.printing.sheets import Paper, print_sheets
from scanner.decoder import decode
from tests.support.pictures import A4_CORNER, cut, render

DOTS = 10


def words_in(pdf, page=0):
    with pypdfium2.PdfDocument(pdf) as document:
        return " ".join(document[page].get_textpage().get_text_range().split())


@pytest.mark.parametrize(("paper", "corner"), [(Paper.A4, A4_CORNER), (Paper.LETTER, (13.45, 7.7))])
def test_code_and_target_are_where_the_format_puts_them(booth, tmp_path, paper, corner):
    print_sheets(booth.ledger, tmp_path / "proof.pdf", paper, proof=True)
    sheet = render(tmp_path / "proof.pdf", dots=DOTS)
    for place, (card, _) in zip(range(9), booth.ledger.cards(), strict=False):
        face = cut(sheet, place, DOTS, corner)
        (code,) = zxingcpp.read_barcodes(face)
        assert (code.text, code.ec_level, code.extra["Version"]) == (card.code, "Q", "1")
        at = code.position
        assert [at.top_left.x, at.top_left.y, at.bottom_right.x, at.bottom_right.y] == pytest.approx(
            [60, 580, 300, 820], abs=3
        )
        quiet = face[537:863, 17:343].copy()
        quiet[40:-40, 40:-40] = 255
        assert quiet.min() > 250
        # (mm right of and below the target's centre, black?)
        for x, y, black in [(1, 1, 1), (-1, -1, 1), (-1, 1, 0), (3.5, 1, 0), (5.5, 0, 0), (0, 6.5, 1), (0, -7.5, 0)]:
            assert (face[round((70 + y) * DOTS), round((49 + x) * DOTS)] < 128) == black
        assert codes.grouped(card.code).replace(" ", "") in words_in(tmp_path / "proof.pdf").replace(" ", "")


def test_every_card_is_printed_with_its_stored_code_and_a_footer(booth, tmp_path, monkeypatch):
    monkeypatch.setattr("kiosk.printing.sheets.SHEETS_AT_ONCE", 4)
    assert print_sheets(booth.ledger, tmp_path / "all.pdf", Paper.A4) == 10
    read = [sighting.text for page in range(10) for sighting in decode(render(tmp_path / "all.pdf", page))]
    assert sorted(read) == sorted(card.code for card, _ in booth.ledger.cards())
    assert "Batch 1" in words_in(tmp_path / "all.pdf", 9) and "Sheet 10 of 10" in words_in(tmp_path / "all.pdf", 9)


def test_markup_prints_as_text_and_art_outlives_its_file(empty_booth, tmp_path):
    Image.new("L", (300, 200), 128).save(tmp_path / "grey.png")
    (tmp_path / "list.csv").write_text("name,team,symbol,points,art,text\n#panic() *x*,hero,rock,1,grey.png,$a$ <b>")
    import_cards(empty_booth, read_card_list(tmp_path / "list.csv", card_set("heroes")))
    (tmp_path / "grey.png").unlink()
    print_sheets(empty_booth.ledger, tmp_path / "one.pdf", Paper.A4)
    assert "#panic() *x*" in words_in(tmp_path / "one.pdf") and "$a$ <b>" in words_in(tmp_path / "one.pdf")
    assert np.allclose(cut(render(tmp_path / "one.pdf", dots=DOTS), 0, DOTS)[200:340, 100:500], 128, atol=4)
