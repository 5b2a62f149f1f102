from itertools import combinations
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from engine.card_sets import GAMES, card_set
from engine.catalog.art import read_picture
from engine.catalog.card_list import starter_list
from engine.collection import Collection
from engine.errors import BoothError
from engine.tally.entries import Void
from kiosk.features.cards.importing import import_cards
from kiosk.features.cards.print_run import BoothPaper, print_booth_paper
from kiosk.features.cards.styling import direct, restyle
from kiosk.printing.sheets import Paper, print_sheets
from scanner.camera.decoder import decode
from tests.support.card_lists import read_card_list
from tests.support.pictures import cut, render
from tests.support.printing import codes_on, page_count, stock, words_in

FIRST_TEMPLATE = Path(__file__).parents[2] / "inputs" / "first-template"
HEAD, BODY, FEET = (255, 0, 255), (0, 255, 0), (0, 255, 255)
POINTS, SYMBOL_DISC = (255, 210, 63), (255, 255, 255)


def faces_of(booth, folder, header, *rows):
    """In colour, and in the order of the list."""
    (folder / "list.csv").write_text("\n".join([f"team,symbol,{header}", *(f"hero,rock,{row}" for row in rows)]))
    import_cards(booth, read_card_list(folder / "list.csv", card_set("heroes")))
    print_sheets(booth.ledger, folder / "out.pdf", Paper.A4, each_design=True)
    with pypdfium2.PdfDocument(folder / "out.pdf") as document:
        sheet = np.array(document[0].render(scale=6 * 25.4 / 72).to_pil().convert("RGB")).astype(int)
    return [cut(sheet, place) for place in range(len(rows))]


def draw_art(path, width, height):
    """Its top and bottom tenths have colours of their own."""
    art = Image.new("RGB", (width, height), BODY)
    art.paste(HEAD, (0, 0, width, height // 10))
    art.paste(FEET, (0, height - height // 10, width, height))
    art.save(path)


def where(face, colour):
    return np.abs(face - colour).max(axis=2) < 70


@pytest.mark.parametrize("size", [(600, 800), (800, 800), (900, 600)])
def test_art_is_large_whole_and_uncovered(empty_booth, tmp_path, size):
    draw_art(tmp_path / "art.png", *size)
    Image.new("RGB", (90, 30), "black").save(tmp_path / "logo.png")
    restyle(empty_booth, logo=tmp_path / "logo.png")
    (face,) = faces_of(empty_booth, tmp_path, "name,points,art", "Captain Comet,5,art.png")
    art = where(face, HEAD) | where(face, BODY) | where(face, FEET)
    height, width = (np.ptp(places) + 1 for places in art.nonzero())
    assert width / height == pytest.approx(size[0] / size[1], rel=0.02)
    assert art.sum() > 0.98 * width * height and art.mean() > 0.19
    assert [where(face, end).sum() / art.sum() for end in (HEAD, FEET)] == pytest.approx([0.1, 0.1], abs=0.01)


@pytest.mark.parametrize(("most", "window_left"), [("tall.png", 24), ("wide.png", 12.4)])
def test_mixed_art_has_one_layout_in_a_frame_round_the_whole_card(empty_booth, tmp_path, most, window_left):
    for name, size in (("tall.png", (600, 800)), ("wide.png", (1200, 400))):
        draw_art(tmp_path / name, *size)
    arts = ("wide.png", "tall.png", most, "")
    faces = faces_of(empty_booth, tmp_path, "name,points,art", *(f"A{n},5,{art}" for n, art in enumerate(arts)))
    assert where(faces[0], BODY).any(axis=0).argmax() / 6 == pytest.approx(window_left, abs=0.5)
    for face in faces:
        corner = face[:130, :70]
        assert where(corner[:55], POINTS).mean() > 0.04 and where(corner[55:], SYMBOL_DISC).mean() > 0.08
        assert max(face[[3, -4], 3:-3, 0].max(), face[3:-3, [3, -4], 0].max()) < 150


def test_nothing_prints_under_five_points(empty_booth, tmp_path):
    direct(empty_booth, bring="The far end of the second exhibition hall, behind the stage")
    lines = "\n".join(f"Line {n}" for n in range(1, 21))
    rows = [f'A,5,"{lines}",', f"{'Long name ' * 12},1000,{'many words ' * 27},{'An artist ' * 12}"]
    faces_of(empty_booth, tmp_path, "name,points,text,artist", *rows)
    with pypdfium2.PdfDocument(tmp_path / "out.pdf") as document:
        page = document[0].get_textpage()
        letters = [n for n in range(page.count_chars()) if page.get_text_range(n, 1).isalnum()]
        assert min(pypdfium2.raw.FPDFText_GetFontSize(page, n) for n in letters) >= 5
    words = words_in(tmp_path / "out.pdf")
    assert lines.replace("\n", " / ") in words and ("many words " * 27).strip() in words and "behind the stage" in words


def test_a_crop_keeps_the_part_that_it_names(empty_booth, tmp_path):
    draw_art(tmp_path / "art.png", 600, 800)
    rows = [f"A,5,art.png,{crop}" for crop in ("Top", "center", "bottom")]
    faces = faces_of(empty_booth, tmp_path, "name,points,art,crop", *rows)
    assert [[where(face, end).mean() > 0.01 for end in (HEAD, FEET)] for face in faces] == [[1, 0], [0, 0], [0, 1]]


def test_art_on_plain_paper_runs_on_to_its_window_s_edges(empty_booth, tmp_path):
    art = Image.new("RGB", (800, 800), HEAD)
    art.paste(BODY, (200, 200, 600, 600))
    art.save(tmp_path / "art.png")
    (face,) = faces_of(empty_booth, tmp_path, "name,points,art", "A,5,art.png")
    assert where(face, HEAD)[80, 80:365].all()


def test_dark_lines_on_nothing_get_a_pale_ground(empty_booth, tmp_path):
    Image.new("RGBA", (900, 600), (0, 0, 0, 0)).save(tmp_path / "art.png")
    (face,) = faces_of(empty_booth, tmp_path, "name,points,art", "A,5,art.png")
    assert face[100:240, 90:350].mean(axis=2).min() > 150


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("a.png", np.uint16([0, 32896, 65535])),
        ("a.tif", np.int32([0, 32896, 65535])),
        ("a.tif", np.float32([0, 0.5, 1])),
    ],
)
def test_deep_grey_art_keeps_its_shades(tmp_path, name, values):
    Image.fromarray(np.tile(values.repeat(16), (16, 1))).save(tmp_path / name)
    (tmp_path / "kept").write_bytes(read_picture(tmp_path / name).data)
    with Image.open(tmp_path / "kept") as kept:
        assert [kept.getpixel((x, 8))[0] for x in (8, 24, 40)] == pytest.approx([0, 128, 255], abs=2)


def test_each_rarity_has_a_border_of_its_own(empty_booth, tmp_path):
    faces = faces_of(empty_booth, tmp_path, "name,points", *(f"A,{points}" for points in (1, 2, 5, 10, 25)))
    for one, other in combinations(faces, 2):
        assert np.abs(one[3:9, 3:-3] - other[3:9, 3:-3]).mean() > 25


@pytest.mark.parametrize(
    ("points", "rarity", "shown"),
    [
        (2, "", (0, "Common")),
        (100, "", (4, "Legendary")),
        (2, "Mythic", (4, "Mythic")),
        (100, "c", (0, "Common")),
        (2, "★★★", (2, "Rare")),
        (100, "Shiny", (4, "Shiny")),
        (0, "", (0, "Common")),
    ],
)
def test_rarity_comes_from_its_column_or_else_from_value(points, rarity, shown):
    def design(points, rarity=""):
        cells = {"name": "A", "team": "hero", "symbol": "rock", "points": points, "rarity": rarity}
        return card_set("heroes").designs.validate_python(cells)

    facts = Collection([design(2), design(100), design(points, rarity)]).facts(design(points, rarity))
    assert (facts["tier"], facts["rarity"]) == shown


def test_cards_and_poster_say_where_to_go_and_a_card_credits_its_artist(empty_booth, tmp_path):
    direct(empty_booth, bring="Hall #2", find="At *panels*")
    direct(empty_booth, until="Sunday 3 pm", link="example.org/cards")
    faces_of(empty_booth, tmp_path, "name,points,artist,copies", "A,1,,7", "B,1,Ada L.,1", "C,1,,1")
    said = ("Bring this card to Hall #2", "2 of 3", "Art: Ada L.", empty_booth.ledger.name)
    assert all(words in words_in(tmp_path / "out.pdf") for words in said)
    assert all(words in words_in(tmp_path / "out.pdf").replace(" ", "") for words in ("SCANTOSCORE", "PUNCHEDHERE"))
    print_booth_paper(empty_booth, BoothPaper.ATTENDEE_POSTER, tmp_path / "poster.pdf", Paper.A4)
    assert all(words in words_in(tmp_path / "poster.pdf") for words in ("To Hall #2", "Sunday 3 pm", "At *panels*"))
    assert all(words in words_in(tmp_path / "poster.pdf") for words in ("DUEL", "PASS"))
    assert page_count(tmp_path / "poster.pdf") == 1
    assert list(codes_on(render(tmp_path / "poster.pdf"), 6)) == ["https://example.org/cards"]
    with pytest.raises(BoothError, match="not a web address"):
        direct(empty_booth, link="ask at the booth")
    with pytest.raises(BoothError, match="60 characters"):
        direct(empty_booth, bring="far " * 20)


def test_a_lost_card_changes_no_number_and_a_discarded_batch_has_none(empty_booth, tmp_path):
    discarded = stock(empty_booth, ("Mistake", 2))
    lost, *_ = stock(empty_booth, ("A", 1), ("B", 1))
    empty_booth.record(Void(codes=(*discarded, lost)))
    print_sheets(empty_booth.ledger, tmp_path / "out.pdf", Paper.A4)
    assert "2 of 2" in words_in(tmp_path / "out.pdf")


@pytest.mark.parametrize("game", GAMES)
def test_every_name_gets_a_picture_of_its_own_and_a_sample_holds_no_code(empty_booth, tmp_path, game):
    rows = starter_list(card_set(game))
    import_cards(empty_booth, rows)
    pages = print_sheets(empty_booth.ledger, out := tmp_path / "out.pdf", Paper.A4, each_design=True)
    assert pages == -(-len(rows.rows) // 9)
    sheets = [render(out, page, 4) for page in range(pages)]
    assert not any(decode(sheet) for sheet in sheets)
    words = "".join(words_in(out, page) for page in range(pages)).replace(" ", "")
    assert not any(card.code in words for card, _ in empty_booth.ledger.cards())
    pictures = {row.design.name: cut(sheets[n // 9], n % 9, 4)[56:170, 12:-12] for n, row in enumerate(rows.rows)}
    assert min(np.abs(one - other.astype(int)).mean() for one, other in combinations(pictures.values(), 2)) > 4


def test_a_template_from_the_first_release_prints_as_it_did(empty_booth, tmp_path):
    """That release printed printed.png. Never change the files in that folder."""
    import_cards(empty_booth, read_card_list(FIRST_TEMPLATE / "list.csv", card_set("heroes")))
    restyle(empty_booth, logo=FIRST_TEMPLATE / "logo.png", templates={"heroes": FIRST_TEMPLATE / "heroes.typ"})
    print_sheets(empty_booth.ledger, tmp_path / "out.pdf", Paper.A4, each_design=True)
    now = np.hstack([cut(render(tmp_path / "out.pdf"), place)[: 53 * 6] for place in (0, 1)])
    with Image.open(FIRST_TEMPLATE / "printed.png") as then:
        assert (np.abs(now.astype(int) - then) > 60).mean() < 0.001
