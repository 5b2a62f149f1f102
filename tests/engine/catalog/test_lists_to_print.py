import io

import pytest
from PIL import Image

from engine.card_sets import card_set
from engine.catalog.art import read_picture
from engine.catalog.card_list import ListFile, ListRefused
from engine.catalog.questions import questions
from tests.support.card_lists import read_card_list
from tests.support.shell import INPUTS

LISTS, HEROES = INPUTS / "lists-to-print", card_set("heroes")
TWO_ROWS = "name,team,symbol,points,copies,notes\nAnt,hero,rock,5,12\nBee,villain,paper,10,6\n"
SVG = "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' viewBox='0 0 20 10'>{}</svg>"


def read(name):
    return read_card_list(LISTS / name, HEROES)


def typed(tmp_path, text, encoding="utf-8"):
    (tmp_path / "list.csv").write_bytes(text.encode(encoding))
    return read_card_list(tmp_path / "list.csv", HEROES)


def test_a_total_is_left_out_with_a_note():
    cards = read("total-row.csv")
    assert cards.cards == 18 and "Row 4 is only a total, and left out." in cards.notes


@pytest.mark.parametrize(
    "row", ["Grand total:,,,15,18", ",,,Total,18", ",,,,18", "Summe,,,,18 cards", ",,,,18,TOTAL", "Total: 18"]
)
def test_totals_are_known_however_they_are_written(tmp_path, row):
    assert typed(tmp_path, TWO_ROWS + row).cards == 18


@pytest.mark.parametrize("row", ["Cat,,,,18", ",,,,7", "Total Eclipse,,,,18", "Total,hero,,5,18", "007,,,,18"])
def test_an_unfinished_card_is_no_total(tmp_path, row):
    with pytest.raises(ListRefused, match="Row 4"):
        typed(tmp_path, TWO_ROWS + row)


def test_a_card_may_be_called_total(tmp_path):
    assert typed(tmp_path, TWO_ROWS + "Total,hero,rock,1,18").cards == 36


def test_a_column_of_numbers_is_only_a_doubtful_guess():
    asked = questions(ListFile(LISTS / "level-as-copies.csv", HEROES).header())
    assert [each.field for each in asked if each.doubtful] == ["copies"]


def test_a_curly_apostrophe_is_read_and_a_guess_quotes_its_words():
    assert read("curly-apostrophe-cp1252.csv").rows[0].design.name == "Hero’s Welcome"
    cards = read("accent-cp1252.csv")
    assert any(f"'{cards.rows[1].design.name.split()[0]}'" in note for note in cards.notes)


@pytest.mark.parametrize("name", ["“Big” Al", "Ant – Queen", "Wait… what", "Zap™", "Don’t"])
def test_punctuation_from_excel_keeps_its_meaning(tmp_path, name):
    assert typed(tmp_path, f"{TWO_ROWS}{name},hero,rock,1,1", "cp1252").rows[-1].design.name == name


@pytest.mark.parametrize("gap", ["\n\n", "\r\n\r\n", "\n \n\n\n"])
def test_paragraphs_stay_apart(tmp_path, gap):
    cards = typed(tmp_path, f'name,team,symbol,points,text\nAnt,hero,rock,5,"\nDraw a card.{gap}It never rains.\n"')
    assert cards.rows[0].design == read("blank-line.csv").rows[0].design
    assert cards.rows[0].design.text == "Draw a card.\n\nIt never rains."


@pytest.mark.parametrize(("name", "words"), [("twenty-lines.csv", "at 5 pt"), ("tiny-art.csv", "dots an inch")])
def test_what_will_print_badly_is_named_by_its_row(name, words):
    assert [note[:5] for note in read(name).notes if words in note] == ["Row 2"]


def test_svg_and_avif_are_pictures(tmp_path):
    cards = read("svg-art.csv")
    assert max(cards.pictures[cards.rows[0].design.art].pixels) == 1400
    Image.new("RGB", (40, 30), "red").save(tmp_path / "art.avif")
    assert read_picture(tmp_path / "art.avif").pixels == (40, 30)


@pytest.mark.parametrize("link", ["red.png", "{}/red.png", "file://{}/red.png", "../../../../../..{}/red.png"])
def test_an_svg_reads_no_other_file(tmp_path, monkeypatch, link):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (20, 10), "red").save(tmp_path / "red.png")
    (tmp_path / "art.svg").write_text(SVG.format(f"<image width='20' height='10' href='{link.format(tmp_path)}'/>"))
    with pytest.raises(ValueError, match="Embed any linked pictures"):
        read_picture(tmp_path / "art.svg")


def test_an_svg_keeps_its_shape_and_what_shows_through(tmp_path):
    (tmp_path / "art.svg").write_text(SVG.format("<rect width='10' height='10' fill='red'/>"), encoding="utf-8-sig")
    picture = Image.open(io.BytesIO(read_picture(tmp_path / "art.svg").data))
    assert picture.size == (1400, 700)
    assert picture.getpixel((300, 300)) == (255, 0, 0, 255) and picture.getpixel((1000, 300))[3] == 0
