import zipfile

import pytest
import xlsxwriter
from PIL import Image

from engine.card_sets import GAMES, card_set
from engine.cards import balance
from engine.catalog.card_list import ListRefused, starter_list
from engine.errors import BoothError
from tests.support.card_lists import read_card_list
from tests.support.shell import INPUTS

LISTS = INPUTS / "card-lists"
HEROES = card_set("heroes")
HEADER = "name,team,symbol,points,copies\n"
CLEAN = [
    ("Captain Comet", "heroes", "rock", 5, 4),
    ("Doctor Dusk", "villains", "scissors", 10, 3),
    ("Éclair la Légère", "heroes", "paper", 2, 2),
    ("Käpt’n Düster", "villains", "paper", 20, 1),
    ("Niña Montaña", "heroes", "scissors", 15, 2),
    ("Rust, Lord of Décor", "villains", "rock", 3, 1),
]


def rows(card_list):
    return [(r.design.name, r.design.team, r.design.symbol, r.design.points, r.copies) for r in card_list.rows]


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "list.csv").write_text(text, encoding="utf-8")
        return read_card_list(tmp_path / "list.csv", HEROES)

    return read


@pytest.mark.parametrize("path", sorted(LISTS.glob("*.*")), ids=lambda path: path.name)
def test_a_list_reads_the_same_however_it_was_saved(path):
    read = read_card_list(path, HEROES)
    assert rows(read) == CLEAN
    assert read.digest == read_card_list(LISTS / "clean.csv", HEROES).digest


def test_an_ods_file_is_read(tmp_path):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    table = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in [HEADER.split(","), *CLEAN]
    )
    with zipfile.ZipFile(tmp_path / "list.ods", "w") as ods:
        ods.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        ods.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        ods.writestr(
            "content.xml", f'<office:document><table:table table:name="A">{table}</table:table></office:document>'
        )
    assert rows(read_card_list(tmp_path / "list.ods", HEROES)) == CLEAN


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("unknown-symbol", "Row 4, column symbol"),
        ("points-not-whole", "Row 5, column points"),
        ("no-team-column", "'team'"),
    ],
)
def test_a_refusal_names_its_cause(name, cause):
    with pytest.raises(BoothError, match=cause):
        read_card_list(LISTS / "refused" / f"{name}.csv", HEROES)


def test_errors_come_together_with_row_and_column(read):
    with pytest.raises(ListRefused) as refused:
        read("Title\n" + HEADER + "A,hero,rock,2.5,1\n\n,green,rock,,x\nB,hero,rock,1,1,stray\n")
    assert [(problem.row, problem.column) for problem in refused.value.problems] == [
        (3, "points"), (5, "copies"), (5, "name"), (5, "team"), (5, "points"), (6, "6"),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("cell", "points"), [("5.0", 5), ("5,00", 5), ("1 000", 1000), ("1,000,000", 10**6), ("007", 7), ("1.5E+01", 15)]
)
def test_whole_numbers_as_people_spell_them(read, cell, points):
    assert read(f'{HEADER}A,hero,rock,"{cell}",1').rows[0].design.points == points


@pytest.mark.parametrize("cell", ["2.5", "1.000", "1,000", "-1", "1000001", "5%", "five", "1e3", "1.2E+05", "True"])
def test_points_that_could_be_misread_are_refused(read, cell):
    with pytest.raises(ListRefused, match="Row 2, column points"):
        read(f'{HEADER}A,hero,rock,"{cell}",1')


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,team,symbol,points,copeis\nA,hero,rock,1,9", "looks like 'copies'"),
        ("name,team,symbol,points,Points\nA,hero,rock,1,2", "twice"),
        ('name,team,symbol,points,text\nA,hero,rock,1,"open\nB,hero,rock,1,x', "Row 2: a quotation mark"),
        ("name,team,symbol,points,code\nA,hero,rock,1,ab\nB,hero,rock,1,AB", "also in row 2"),
        ("name,team,symbol,points,code,copies\nA,hero,rock,1,ab,2", "one card"),
        ("name,team,symbol,points,code\nA,hero,rock,1,1.23457E+15", "rounded"),
        ("name,team,symbol,points,art\nA,hero,rock,1,gone.png", "Row 2, column art"),
        (HEADER + "A,hero,rock,1,600000\nB,hero,rock,1,600000", "limit"),
        (HEADER, "no cards"),
        ("", "No header"),
    ],
)
def test_what_would_lose_or_change_cards_is_refused(read, text, cause):
    with pytest.raises(BoothError, match=cause):
        read(text)


def test_an_own_code_stays_text(read):
    assert read("name,team,symbol,points,code\nA,hero,rock,1,00123").rows[0].code == "00123"


def test_art_is_found_beside_the_list(read, tmp_path):
    Image.new("RGB", (30, 20), "green").save(tmp_path / "a.png")
    card_list = read("name,team,symbol,points,art\nA,hero,rock,1,a.png")
    assert list(card_list.pictures) == [card_list.rows[0].design.art]


def test_two_sheets_of_cards_must_be_chosen_between(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "list.xlsx") as book:
        book.add_worksheet("Notes").write_row(0, 0, ["Remember the name badges"])
        for name, row in (("One", CLEAN[0]), ("Two", CLEAN[1])):
            sheet = book.add_worksheet(name)
            sheet.write_row(3, 1, HEADER.split(","))
            sheet.write_row(4, 1, row)
    with pytest.raises(BoothError, match="One, Two"):
        read_card_list(tmp_path / "list.xlsx", HEROES)
    chosen = read_card_list(tmp_path / "list.xlsx", HEROES, sheet="two")
    assert (rows(chosen), chosen.rows[0].number) == ([CLEAN[1]], 5)


@pytest.mark.parametrize("game", GAMES)
def test_a_starter_list_has_no_accent_for_excel_or_powershell_to_garble(game):
    assert card_set(game).starter().isascii()  # `cards starter` writes no byte order mark, which scripts would trip on


def test_the_starter_list_is_balanced():
    shares = balance(starter_list(HEROES).copies, str.title)
    for trait, kinds in (("team", 2), ("symbol", 3)):
        sizes = [(share.cards, share.points) for share in shares if share.trait == trait]
        assert sizes == [sizes[0]] * kinds


@pytest.mark.parametrize(("name", "noted"), [("?ukasz", True), ("Wa??sa", True), ("???", True), ("Who? Me??", False)])
def test_letters_that_excel_turned_into_question_marks_get_a_note(tmp_path, name, noted):
    (path := tmp_path / "list.csv").write_text(f"name,team,symbol,points\n{name},hero,rock,1")
    assert any("CSV UTF-8" in note for note in read_card_list(path, card_set("heroes")).notes) == noted
