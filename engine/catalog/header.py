"""Finding a card list's header under any titles, and which column is which."""

import difflib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from engine.cards import CardSet
from engine.catalog.tables import BrokenRow, Table
from engine.cells import spelling
from engine.errors import BoothError
from engine.words import clean_line, shorten

COMMON_COLUMNS = ("copies", "art", "text", "code")
OTHER_NAMES = {
    "name": ("card name",),
    "points": ("point", "pts"),
    "copies": ("copy", "count", "qty", "quantity", "number of copies"),
    "art": ("image", "picture", "artwork"),
    "code": ("qr", "qr code"),
}
ROWS_SEARCHED = 100
COLUMNS_SEARCHED = 16_384  # as many as a spreadsheet has


class SeveralSheets(BoothError):
    def __init__(self, sheets: Sequence[str]) -> None:
        self.sheets = sheets
        super().__init__(f"Several sheets hold a card list: {', '.join(sheets)}. Choose one with --sheet.")


@dataclass(frozen=True)
class Header:
    table: Table
    row: int  # from 1
    cells: list[str]
    columns: dict[int, str]  # by position

    @property
    def ignored(self) -> list[str]:
        return [
            clean_line(cell) for place, cell in enumerate(self.cells) if place not in self.columns and clean_line(cell)
        ]


def find_header(tables: Sequence[Table], cards: CardSet[Any], sheet: str | None) -> Header:
    known = (*cards.required, *cards.optional, *COMMON_COLUMNS)
    names = {spelling(name): column for column in known for name in (column, *OTHER_NAMES.get(column, ()))}
    if sheet is not None:
        tables = [table for table in tables if spelling(table.sheet or "") == spelling(sheet)]
        if not tables:
            raise BoothError(f"The file has no sheet '{clean_line(sheet)}'.")
    headers = [_likeliest_row(table, names) for table in tables]
    whole = [header for header in headers if set(cards.required) <= set(header.columns.values())]
    if len(sheets := [clean_line(header.table.sheet) for header in whole if header.table.sheet]) > 1:
        raise SeveralSheets(sheets)
    header = max(whole or headers, key=lambda header: len(header.columns))
    _check(header, cards.required, known)
    return header


def _likeliest_row(table: Table, names: dict[str, str]) -> Header:
    best = Header(table, 0, [], {})
    with suppress(BrokenRow):  # the wrong separator breaks rows; the right one reports its own later
        for number, cells in enumerate(islice(table.rows(), ROWS_SEARCHED), 1):
            cells = cells[:COLUMNS_SEARCHED]
            columns = {at: names[name] for at, cell in enumerate(cells) if cell and (name := spelling(cell)) in names}
            if len(set(columns.values())) > len(set(best.columns.values())):
                best = Header(table, number, cells, columns)
    return best


def _check(header: Header, required: Sequence[str], known: Sequence[str]) -> None:
    found = list(header.columns.values())
    if not found:
        raise BoothError(f"No header row was found. The list needs the columns: {', '.join(required)}.")
    problems = [f"the column '{column}' is missing" for column in required if column not in found]
    problems += [f"the column '{column}' is there twice" for column in known if found.count(column) > 1]
    # A misspelt optional column would otherwise be dropped, and 'copeis' would print one of each card.
    absent = [column for column in known if column not in found]
    for cell in header.ignored:
        for meant in difflib.get_close_matches(spelling(cell), absent, n=1, cutoff=0.8):
            problems.append(f"'{shorten(cell)}' looks like '{meant}': spell it so, or give it another name")
    if problems:
        raise BoothError("\n".join(f"Row {header.row}: {problem}." for problem in problems))
