"""Reading a workbook in Excel's older format, xls."""

import io

import xlrd

from engine.catalog.grid import Merge, Workbook, date_cell, error_cell
from engine.catalog.number_formats import number_cell


def read_xls(data: bytes) -> Workbook:
    file = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, on_demand=True, logfile=io.StringIO()
    )
    book = Workbook()
    for number in range(file.nsheets):
        sheet = file.sheet_by_index(number)
        grid = book.add_sheet(sheet.name, bool(sheet.visibility))
        for row in range(sheet.nrows):
            for column, cell in enumerate(sheet.row(row)):
                if cell.value != "":
                    book.put(row, column, _text(file, cell))
        grid.hidden_rows = [range(at, at + 1) for at, looks in sheet.rowinfo_map.items() if looks.hidden]
        grid.hidden_columns = [range(at, at + 1) for at, looks in sheet.colinfo_map.items() if looks.hidden]
        for top, bottom, left, right in sheet.merged_cells:
            book.merge(Merge(range(top, bottom), range(left, right)))
        file.unload_sheet(number)
    return book


def _text(file: xlrd.Book, cell: xlrd.sheet.Cell) -> str:
    match cell.ctype:
        case xlrd.XL_CELL_NUMBER:
            return number_cell(cell.value, file.format_map[file.xf_list[cell.xf_index].format_key].format_str or "@")
        case xlrd.XL_CELL_ERROR:
            return error_cell(xlrd.error_text_from_code[cell.value])
        case xlrd.XL_CELL_DATE:
            return date_cell(str(xlrd.xldate_as_datetime(cell.value, file.datemode)).removesuffix(" 00:00:00"))
        case xlrd.XL_CELL_BOOLEAN:
            return "TRUE" if cell.value else "FALSE"
    return str(cell.value)
