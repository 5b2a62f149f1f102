"""A workbook is read as a person sees it. The ods and xls files, and looks.xlsx, were saved by LibreOffice 7.4."""

import zipfile

import openpyxl
import pytest
import xlsxwriter

from engine.card_sets import card_set
from engine.catalog.card_list import ListRefused
from engine.catalog.grid import shown
from engine.catalog.number_formats import number_cell
from engine.errors import BoothError
from harness.oversized_lists import ods, ods_row
from tests.support.card_lists import read_card_list
from tests.support.shell import INPUTS

LISTS = INPUTS / "card-lists"
HEROES = card_set("heroes")
HEADER = ["name", "team", "symbol", "points", "copies"]


@pytest.fixture(params=["xlsx", "ods", "xls"])
def trap(request):
    return lambda name, sheet=None: read_card_list(LISTS / "traps" / f"{name}.{request.param}", HEROES, sheet)


def refusal(read, *arguments):
    with pytest.raises(ListRefused) as refused:
        read(*arguments)
    return {(problem.row, problem.column): problem.reason for problem in refused.value.problems}


def test_an_error_cell_is_refused(trap):
    problems = refusal(trap, "error-cells")
    assert list(problems) == [(2, "copies"), (3, "code")]
    assert all("#N/A" in reason for reason in problems.values())


def test_copies_merged_over_rows_are_refused_by_their_cells(trap):
    assert "E2:E4" in refusal(trap, "merged-copies")[3, "copies"]


def test_a_hidden_sheet_is_read_only_when_it_is_named(trap):
    assert [row.design.name for row in trap("hidden-sheet").rows] == ["NewCard"]
    assert [row.design.name for row in trap("hidden-sheet", "Last year").rows] != ["NewCard"]


def test_a_hidden_row_is_read_and_named(trap):
    cards = trap("hidden-row")
    assert (cards.cards, cards.notes) == (4, ["Row 3 is hidden in the sheet, and read all the same."])


def test_a_code_keeps_the_zeros_that_the_sheet_shows(trap):
    assert trap("shown-as-00123").rows[0].code == "00123"


def test_with_no_whole_sheet_each_is_named_with_what_it_has_and_lacks(trap):
    with pytest.raises(BoothError, match=r"'Ideas'.*qty, text. Missing: 'symbol'.\n.*'Heroes'.*Name, Qty.*'symbol'"):
        trap("two-sheets")


def test_merged_values_formats_formulas_and_line_breaks_read_as_they_look(trap):
    cards = trap("looks")
    assert [(r.design.name, r.design.team, r.design.points, r.code, r.design.text) for r in cards.rows] == [
        ("Ant", "heroes", 1000, "HV-012", "12 HP\n2 ATK"),
        ("007", "heroes", 1000, "123456789012", "50%"),
        ("Cat", "heroes", 5, "01-2345", ""),
    ]
    assert "Row 3 is merged across the list, and taken for a title." in cards.notes
    assert "The column 'RPS' is hidden in the sheet, and read all the same." in cards.notes


def test_a_number_is_never_taken_from_its_rounding_a_date_or_a_neighbour(trap):
    assert list(refusal(trap, "looks", "Faults")) == [
        (2, "points"), (3, "copies"), (4, "points"), (5, "points"), (6, "copies"),
    ]  # fmt: skip


def test_a_formula_that_was_never_calculated_is_refused(tmp_path):
    book = openpyxl.Workbook()  # it saves no value
    book.active.append(HEADER)
    book.active.append(["A", "hero", "rock", 1, "=2*3"])
    book.save(tmp_path / "none.xlsx")
    with xlsxwriter.Workbook(tmp_path / "zero.xlsx") as other:  # it saves 0
        sheet = other.add_worksheet()
        sheet.write_row(0, 0, HEADER)
        sheet.write_row(1, 0, ["A", "hero", "rock", "=2*3", 1])
    ods(tmp_path / "none.ods", ods_row(["A", "hero", "rock"], after='<table:table-cell table:formula="of:=2*3"/>'))
    for name in ("none.xlsx", "zero.xlsx", "none.ods"):
        (reason,) = refusal(read_card_list, tmp_path / name, HEROES).values()
        assert "no saved value" in reason


def test_a_row_that_was_merged_to_be_tall_is_one_design(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "list.xlsx") as book:
        sheet = book.add_worksheet()
        for row, cells in ((0, HEADER), (2, ["A", "hero", "rock", "1", "20"])):
            for column, cell in enumerate(cells):
                sheet.merge_range(row, column, row + 1, column, cell)
        sheet.write_row(4, 0, ["B", "hero", "rock", 1, 2])
    assert [row.copies for row in read_card_list(tmp_path / "list.xlsx", HEROES).rows] == [20, 2]


def rewritten(path, to, old, new):
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(to, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new))
    return to


def test_a_merge_of_the_whole_sheet_takes_no_memory(tmp_path):
    path = rewritten(LISTS / "traps" / "merged-copies.xlsx", tmp_path / "list", b"E2:E4", b"E2:XFD1048576")
    assert (3, "copies") in refusal(read_card_list, path, HEROES)


def test_strict_open_xml_is_read(tmp_path):
    usual, strict = b"http://schemas.openxmlformats.org/", b"http://purl.oclc.org/ooxml/"
    path = rewritten(
        LISTS / "workbook.xlsx", tmp_path / "a", usual + b"spreadsheetml/2006/", strict + b"spreadsheetml/"
    )
    path = rewritten(path, tmp_path / "b", usual + b"officeDocument/2006/", strict + b"officeDocument/")
    assert read_card_list(path, HEROES).cards == 13


@pytest.mark.parametrize(
    ("number", "number_format", "text"),
    [
        (123456, "000", "123456"),
        (7, "#", "7"),
        (1234567, "#,##0", "1,234,567"),
        (2.5, "0.00", "2.50"),
        (0.25, "0.#", "0.3"),
        (3, '[Blue]"No. "00;(00)', "No. 03"),
        (3, "[$€-407]0_)", "€3"),
        (3, 'General" HP"', "3 HP"),
        (1500, "0.00E+00", "1500"),
    ],
)
def test_a_number_is_shown_by_its_format(number, number_format, text):
    assert shown(number_cell(number, number_format)) == text
