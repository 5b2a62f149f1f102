"""Tables to CSV and xlsx, with text that stays text."""

import csv
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from io import BytesIO
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from traceback import clear_frames
from typing import Any

from engine.errors import BoothError

Cell = str | int | float | datetime  # a float is a share, and is shown as a percentage
FORMULA_STARTS = ("=", "+", "-", "@")


class HeadingRow(tuple[str, ...]):
    """A row that heads a table."""


@dataclass(frozen=True)
class Worksheet:
    """One table of an export."""

    title: str
    columns: dict[str, int]  # each with its width
    rows: Iterable[Sequence[Cell]]
    has_header: bool = True  # or its rows bring their own headings


def write_csv(path: Path, sheet: Worksheet) -> None:
    """Write a CSV file with a byte order mark, or Excel would garble every accent."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(sheet.columns)
        for row in sheet.rows:
            writer.writerow([f"'{c}" if isinstance(c, str) and c.startswith(FORMULA_STARTS) else c for c in row])


def write_workbook(path: Path, sheets: Iterable[Worksheet]) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    packed = BytesIO()  # after an error XlsxWriter leaves a file open, and Windows then cannot delete it
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "default_date_format": "yyyy-mm-dd hh:mm:ss"}
        try:
            with Workbook(packed, options) as book:
                heading, percent = book.add_format({"bold": True, "bottom": 1}), book.add_format({"num_format": "0%"})
                for sheet in sheets:
                    _fill(book.add_worksheet(sheet.title), sheet, heading, percent)
        except FileCreateError as error:
            clear_frames(error.args[0].__traceback__)  # or its zip file would outlive `packed`, and complain
            raise error.args[0] from None  # the OSError that it wraps
    path.write_bytes(packed.getbuffer())


def _fill(page: Any, sheet: Worksheet, heading: Any, percent: Any) -> None:
    for column, width in enumerate(sheet.columns.values()):
        page.set_column(column, column, width)
    rows = sheet.rows
    if sheet.has_header:
        page.freeze_panes(1, 0)
        rows = chain([HeadingRow(sheet.columns)], rows)
    for number, row in enumerate(rows):
        style = [heading] if isinstance(row, HeadingRow) else []
        if number >= page.xls_rowmax:
            raise BoothError(f"{sheet.title} has more rows than a workbook can hold. Export to .csv instead.")
        for column, cell in enumerate(row):
            if not isinstance(cell, str):
                page.write(number, column, cell, percent if isinstance(cell, float) else None)
            elif cell.startswith("<r>"):  # XlsxWriter would take it for its own markup, unless it comes in pieces
                page.write_rich_string(number, column, cell[0], cell[1], cell[2:], *style)
            elif cell:
                page.write_string(number, column, cell, *style)
