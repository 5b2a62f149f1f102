"""Reading an xlsx workbook.

openpyxl's public sheets either leave out merged cells and hidden rows, or lay out every merged cell with no limit.
So this takes the stream of cells from the parser beneath them, and pyproject.toml holds openpyxl to one minor version.
"""

import io
import re
import warnings
from typing import Any
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from engine.catalog.grid import UNSAVED_FORMULA, Merge, Workbook, check_size, date_cell, error_cell
from engine.catalog.number_formats import number_cell

# Excel's "Strict Open XML" is the same format under other namespaces, which openpyxl does not know.
STRICT_NAMESPACES = {
    b"http://purl.oclc.org/ooxml/spreadsheetml/main": b"http://schemas.openxmlformats.org/spreadsheetml/2006/main",
    b"http://purl.oclc.org/ooxml/officeDocument/": b"http://schemas.openxmlformats.org/officeDocument/2006/",
}


def read_xlsx(data: bytes) -> Workbook:
    with warnings.catch_warnings(action="ignore"):  # they are about what openpyxl would lose in saving the file
        reader: Any = ExcelReader(_without_strict_namespaces(data), read_only=True, data_only=True, keep_links=False)
        reader.read_manifest()
        reader.read_strings()
        reader.read_workbook()
        apply_stylesheet(reader.archive, reader.wb)
        # A program that cannot calculate saves 0 for every formula, and asks the spreadsheet to do it on opening.
        settings = reader.archive.read(reader.parser.workbook_part_name)
        uncalculated = re.search(rb'fullCalcOnLoad="(1|true)"', settings) is not None
        book, formats, size = Workbook(), _number_formats(reader.wb), 0
        for sheet, relation in reader.parser.find_sheets():
            if "chartsheet" not in relation.Type:
                check_size(size := size + reader.archive.getinfo(relation.target).file_size)  # sheets can share a part
                book.add_sheet(sheet.name, sheet.state != "visible")
                with reader.archive.open(relation.target) as part:
                    _SheetParser(part, reader, formats, uncalculated).read_into(book)
    return book


class _SheetParser(WorkSheetParser):
    """Parses one sheet into the cells that a person sees."""

    def __init__(self, part: Any, reader: Any, formats: list[str], uncalculated: bool) -> None:
        styles = reader.wb
        super().__init__(part, reader.shared_strings, True, styles.epoch, styles._date_formats)
        self._formats = formats
        self._uncalculated = uncalculated

    def read_into(self, book: Workbook) -> None:
        for _, cells in self.parse():
            for cell in cells:
                if text := self._text(cell):
                    book.put(cell["row"] - 1, cell["column"] - 1, text)
        sheet = book.sheets[-1]
        for row, looks in self.row_dimensions.items():
            if _is_hidden(looks):
                sheet.hidden_rows.append(range(int(row) - 1, int(row)))
        for looks in filter(_is_hidden, self.column_dimensions.values()):
            sheet.hidden_columns.append(range(int(looks["min"]) - 1, int(looks["max"])))
        merged: Any = self.merged_cells
        for area in merged.mergeCell if merged else ():
            book.merge(Merge(range(area.min_row - 1, area.max_row), range(area.min_col - 1, area.max_col)))

    def parse_cell(self, element: Element) -> dict[str, Any]:
        cell = super().parse_cell(element)
        if element.find(FORMULA_TAG) is not None:
            never_saved = cell["value"] is None and element.get("t") != "str"  # a formula may give empty text
            if never_saved or (self._uncalculated and cell["value"] == 0):
                cell["data_type"] = "f"
        return cell

    def _text(self, cell: dict[str, Any]) -> str:
        value, kind = cell["value"], cell["data_type"]
        if kind == "f":
            return UNSAVED_FORMULA
        if value is None:
            return ""
        match kind:
            case "n":
                style = cell["style_id"]
                return number_cell(value, self._formats[style] if style < len(self._formats) else "General")
            case "e":
                return error_cell(value)
            case "d":
                return date_cell(str(value).removesuffix(" 00:00:00"))
            case "b":
                return str(value).upper()
        return unescape(value) if "_x" in value else str(value)


def _is_hidden(looks: Any) -> bool:
    return looks.get("hidden") in ("1", "true")


def _number_formats(styles: Any) -> list[str]:
    """The format of each cell style, by the style's number."""
    own = dict(enumerate(styles._number_formats, BUILTIN_FORMATS_MAX_SIZE))
    known = {**BUILTIN_FORMATS, **own}
    return [known.get(style.numFmtId, "General") for style in styles._cell_styles]


def _without_strict_namespaces(data: bytes) -> io.BytesIO:
    archive = ZipFile(io.BytesIO(data))
    if b"purl.oclc.org/ooxml" not in archive.read("_rels/.rels"):
        return io.BytesIO(data)
    with ZipFile(usual := io.BytesIO(), "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            part = archive.read(name)
            for strict, transitional in STRICT_NAMESPACES.items():
                part = part.replace(strict, transitional)
            copy.writestr(name, part)
    return usual
