import numpy as np
import pytest
import zxingcpp
from PIL import Image

from engine import codes
from engine.card_sets import card_set
from engine.errors import BoothError
from engine.tally.entries import Void
from kiosk.features.cards.importing import import_cards
from kiosk.features.cards.print_run import pick
from kiosk.printing.images import save_images
from kiosk.printing.sheets import Paper, print_sheets
from kiosk.printing.stickers import LABELS, print_stickers
from scanner.camera.decoder import decode
from tests.support.card_lists import read_card_list
from tests.support.pictures import A4_CORNER, cut, render
from tests.support.printing import codes_on, page_count, stock, words_in

DOTS = 10


@pytest.mark.parametrize(("paper", "corner"), [(Paper.A4, A4_CORNER), (Paper.LETTER, (13.45, 5))])
def test_code_and_target_are_where_the_format_puts_them(booth, tmp_path, paper, corner):
    print_sheets(booth.ledger, tmp_path / "proof.pdf", paper, proof=True)
    sheet = render(tmp_path / "proof.pdf", dots=DOTS)
    for place, (card, _) in zip(range(9), booth.ledger.cards_of(booth.ledger.batches()[0].id), strict=False):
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
    monkeypatch.setattr("kiosk.printing.sheets.PAGES_AT_ONCE", 4)
    assert print_sheets(booth.ledger, tmp_path / "all.pdf", Paper.A4) == 10
    read = [sighting.text for page in range(10) for sighting in decode(render(tmp_path / "all.pdf", page))]
    assert sorted(read) == sorted(card.code for card, _ in booth.ledger.cards())
    assert f"Batch {booth.ledger.batches()[0].id[:8]} · Sheet 10 of 10" in words_in(tmp_path / "all.pdf", 9)


def test_markup_prints_as_text_and_art_outlives_its_file(empty_booth, tmp_path):
    Image.new("L", (300, 200), 128).save(tmp_path / "grey.png")
    (tmp_path / "list.csv").write_text("name,team,symbol,points,art,text\n#panic() *x*,hero,rock,1,grey.png,$a$ <b>")
    import_cards(empty_booth, read_card_list(tmp_path / "list.csv", card_set("heroes")))
    (tmp_path / "grey.png").unlink()
    print_sheets(empty_booth.ledger, tmp_path / "one.pdf", Paper.A4)
    assert "#panic() *x*" in words_in(tmp_path / "one.pdf") and "$a$ <b>" in words_in(tmp_path / "one.pdf")
    assert np.allclose(cut(render(tmp_path / "one.pdf", dots=DOTS), 0, DOTS)[150:400, 140:600], 128, atol=4)


def test_a_reprint_holds_just_the_sheets_asked_for_under_their_own_numbers(booth, tmp_path):
    hall, out = stock(booth, ("A", 40), label="Vendor Hall"), tmp_path / "again.pdf"
    assert print_sheets(booth.ledger, out, Paper.A4, picks=pick(booth, "vendor hall", "5, 2-2")) == 2
    assert [set(codes_on(render(out, page), 6)) for page in (0, 1)] == [set(hall[9:18]), set(hall[36:])]
    assert "Vendor Hall · Sheet 5 of 5" in words_in(out, 1)
    for batch, sheets, cause in ((None, "1", "Name the batch"), ("Vendor Hall", "6", "has 5 sheets")):
        with pytest.raises(BoothError, match=cause):
            pick(booth, batch, sheets)


@pytest.mark.parametrize(("paper", "size"), [(Paper.A4, (210, 297)), (Paper.LETTER, (215.9, 279.4))])
def test_bleed_runs_past_the_cuts_and_moves_nothing_on_the_card(empty_booth, tmp_path, paper, size):
    printed, out = stock(empty_booth, ("A", 11)), tmp_path / "bleed.pdf"
    assert print_sheets(empty_booth.ledger, out, paper, bleed_mm=3) == 2
    assert page_count(out) == 2 and "Sheet 1 of 2 Sheet 2 of 2" in words_in(out, 1)
    pages = [render(out, page, DOTS) for page in (0, 1)]
    for number, code in enumerate(printed):
        page, column, row = pages[number // 6], number % 6 // 3, number % 3
        left, top = round((size[0] / 2 - 94 + 94 * column) * DOTS), round((size[1] / 2 - 103.5 + 69 * row) * DOTS)
        card = np.rot90(page[top : top + 69 * DOTS, left : left + 94 * DOTS], -1).copy()
        assert codes_on(card, DOTS) == {code: pytest.approx([3 + 18, 3 + 70, 24], abs=0.3)}
        assert card[(3 + 71) * DOTS, (3 + 50) * DOTS] < 50 < 200 < card[(3 + 71) * DOTS, (3 + 48) * DOTS]
        assert max(card[2:30, 2:-2].max(), card[-30:-2, 2:-2].max(), card[2:-2, [2, 29, -30, -3]].max()) < 150
        # A crop mark stands outside each cut.
        assert page[round((size[1] / 2 - 106) * DOTS), left + 28 : left + 33].min() < 200
    for page in pages:  # printers cannot reach the outer 4 mm
        assert (page < 250).sum() == (page[40:-40, 40:-40] < 250).sum()


def unlikeness(card, other):
    """At the best of small shifts, since a code's place is read only to the nearest pixel."""
    shifted = (np.roll(card, (down, right), (0, 1)) for down in range(-2, 3) for right in range(-2, 3))
    return min(np.abs((each - other).reshape(88, DOTS, 63, DOTS).mean((1, 3))).mean() for each in shifted)


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize("bleed", [0, 3])
def test_backs_lie_behind_their_faces_and_look_alike(empty_booth, tmp_path, paper, bleed):
    stock(empty_booth, ("A", 1), ("B", 3, 1000))
    print_sheets(empty_booth.ledger, out := tmp_path / "duplex.pdf", paper, bleed_mm=bleed, backs=True)
    assert page_count(out) == 2
    faces, behind = codes_on(render(out, 0, DOTS), DOTS), np.fliplr(render(out, 1, DOTS))
    backs, bare = [], behind.copy()
    for x, y, _ in faces.values():
        left, top, width, height = (x - 70, y - 45, 88, 63) if bleed else (x - 18, y - 70, 63, 88)
        left, top = round(left * DOTS), round(top * DOTS)
        back = behind[top : top + height * DOTS, left : left + width * DOTS]
        backs.append((np.rot90(back, -1) if bleed else back).astype(int))
        bare[top - 35 : top + height * DOTS + 35, left - 35 : left + width * DOTS + 35] = 255
    assert len(backs) == 4 and bare.min() == 255
    for back in backs:
        assert back[:40].max() < 60 and back[-40:].max() < 60 and unlikeness(back, backs[0]) < 4
        # The same way up as its face: the game's long title is at the top, and the event's short name below.
        assert back[110:200, 120:170].max() > 200 > back[680:770, 120:170].max()


def test_void_cards_are_never_printed_and_the_rest_keep_their_places(empty_booth, tmp_path):
    printed, ledger, out = stock(empty_booth, ("A", 20)), empty_booth.ledger, tmp_path / "out.pdf"
    print_sheets(ledger, out, Paper.A4)
    before = codes_on(render(out, 1), 6)
    empty_booth.record(Void(codes=(*printed[:10], printed[13])))
    live = set(printed[10:]) - {printed[13]}

    assert print_sheets(ledger, out, Paper.A4, proof=True) == 1 and "Sheet 2 of 3" in words_in(out)
    # Within a pixel: the decoder's threshold, and so a corner, depends on the neighbouring cards.
    kept = {code: pytest.approx(place, abs=0.2) for code, place in before.items() if code in live}
    assert codes_on(render(out), 6) == kept
    assert cut(render(out), 4)[3:-3, 3:-3].min() == 255
    print_sheets(ledger, out, Paper.A4, bleed_mm=3)
    assert {code for page in range(page_count(out)) for code in codes_on(render(out, page), 6)} == live
    print_stickers(ledger, out, LABELS["L7160"])
    assert set(codes_on(render(out), 6)) == live
    save_images(ledger, tmp_path / "shop", dpi=30)
    assert [path.name[9:15] for path in sorted((tmp_path / "shop").iterdir())][2:4] == ["0002-4", "0002-6"]
    with pytest.raises(BoothError, match="void"):
        print_sheets(ledger, out, Paper.A4, picks=pick(empty_booth, None, "1"))


def test_a_long_run_holds_each_picture_once(empty_booth, tmp_path, monkeypatch):
    monkeypatch.setattr("kiosk.printing.sheets.PAGES_AT_ONCE", 1)
    Image.fromarray(np.random.default_rng(0).integers(0, 255, (900, 900, 3), np.uint8)).save(tmp_path / "art.jpg")
    (tmp_path / "list.csv").write_text("name,team,symbol,points,art,copies\nA,hero,rock,1,art.jpg,45")
    import_cards(empty_booth, cards := read_card_list(tmp_path / "list.csv", card_set("heroes")))
    print_sheets(empty_booth.ledger, tmp_path / "out.pdf", Paper.A4)
    (picture,) = cards.pictures.values()
    assert (tmp_path / "out.pdf").stat().st_size < 1.5 * len(picture.data)
