"""Finding the sheet that holds a card list, and its header under any titles."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

from engine.cards import CardSet
from engine.catalog.columns import Chosen, Headings, heading
from engine.catalog.grid import merge_of
from engine.catalog.tables import BrokenRow, Table
from engine.cells import spelling
from engine.errors import BoothError
from engine.words import clean_line, shorten

ROWS_SEARCHED = 100
COLUMNS_SEARCHED = 16_384  # as many as a spreadsheet has
COLUMNS_NAMED = 30  # in a message


class WhichSheet(BoothError):
    """No one sheet is plainly the card list. It is one of `sheets`, if it is any."""

    def __init__(self, causes: Sequence[str], remedy: str, sheets: Sequence[str]) -> None:
        self.causes, self.sheets = causes, sheets
        super().__init__("\n".join([*causes, remedy]))


@dataclass(frozen=True)
class Header:
    """A table's header row, and the field that each of its columns holds."""

    cards: CardSet[Any]
    headings: Headings
    table: Table
    row: int  # from 1
    cells: list[str]
    columns: dict[int, str]  # by place

    @property
    def missing(self) -> list[str]:
        return [field for field in self.cards.required if field not in self.columns.values()]

    @property
    def unused(self) -> list[int]:
        return [place for place in self.places if place not in self.columns]

    @cached_property
    def places(self) -> list[int]:
        """The columns that have a heading, or a value in their first rows."""
        filled = {place for row in self.first_rows for place, cell in enumerate(row) if cell.strip()}
        return [place for place, cell in enumerate(self.cells) if clean_line(cell) or place in filled]

    @cached_property
    def first_rows(self) -> list[list[str]]:
        rows = []
        with suppress(BrokenRow):  # it is reported with the other rows' problems
            for _, cells in islice(self.rows(), ROWS_SEARCHED):
                rows.append(cells[:COLUMNS_SEARCHED])
        return rows

    def with_columns(self, columns: Chosen) -> "Header":
        """The same row, with more said about its columns."""
        headings = Headings(self.cards, {**self.headings.chosen, **columns})
        return replace(self, headings=headings, columns=headings.match(self.cells))

    def heading(self, place: int) -> str:
        return heading(self.cells, place)

    def place_of(self, field: str) -> int | None:
        return next((place for place, held in self.columns.items() if held == field), None)

    def first_values(self, place: int) -> list[str]:
        return [row[place] for row in self.first_rows if place < len(row) and clean_line(row[place])]

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """The filled rows below it, with their numbers. A long list may repeat its header, and that is no card."""
        rows = islice(enumerate(self.table.rows(), 1), self.row, None)
        return ((number, cells) for number, cells in rows if any(cells) and cells != self.cells)

    def summary(self) -> str:
        """Such as: Sheet 'Ideas', row 1 has the columns Name, Team and Points."""
        where = f"Sheet '{shorten(clean_line(self.table.sheet))}', row" if self.table.sheet else "Row"
        found = ", ".join(shorten(self.heading(place)) for place in self.places[:COLUMNS_NAMED])
        return f"{where} {self.row} has the columns: {found}{'…' if len(self.places) > COLUMNS_NAMED else '.'}"


def find_header(tables: Sequence[Table], cards: CardSet[Any], sheet: str | None, chosen: Chosen) -> Header:
    """Find the header row. Required columns may be missing. A hidden sheet is read only when it is named."""
    headings = Headings(cards, chosen)
    if sheet is not None:
        tables = [_sheet_called(tables, sheet)]
    headers = [header for table in tables if (header := _likeliest_row(table, cards, headings))]
    if not headers:
        raise BoothError(f"No header row was found. The list needs the columns: {', '.join(cards.required)}.")
    if sheet is not None or tables[0].sheet is None:
        return max(headers, key=lambda header: (not header.missing, len(header.columns), len(header.cells)))
    return _only_list(headers)


def _sheet_called(tables: Sequence[Table], sheet: str) -> Table:
    sheets = [(clean_line(table.sheet), table) for table in tables if table.sheet]
    found = [table for name, table in sheets if name == clean_line(sheet)]
    found += [table for name, table in sheets if spelling(name) == spelling(sheet) != ""]
    if not found:
        others = f" Its sheets are: {', '.join(name for name, _ in sheets)}." if sheets else ""
        raise BoothError(f"The file has no sheet '{clean_line(sheet)}'.{others}")
    return found[0]


def _only_list(headers: Sequence[Header]) -> Header:
    visible = [header for header in headers if not header.table.hidden]
    whole = [header for header in visible if not header.missing]
    if len(whole) == 1 or len(headers) == len(visible) == 1:
        return (whole or visible)[0]
    # Beside a sheet of notes, a list that lacks a column is still plainly the list.
    nearly = [header for header in headers if 2 * len(header.missing) < len(header.cards.required)]
    if len(nearly) == 1 and not nearly[0].table.hidden:
        return nearly[0]
    if whole:
        sheets = [clean_line(header.table.sheet or "") for header in whole]
        raise WhichSheet([f"Several sheets hold a card list: {', '.join(sheets)}."], "Choose one with --sheet.", sheets)
    lines = ["No sheet in view has all the columns of a card list."]
    for header in headers:
        hidden = " The sheet is hidden." if header.table.hidden else ""
        missing = f" Missing: {', '.join(map(repr, header.missing))}." if header.missing else ""
        lines.append(header.summary() + missing + hidden)
    remedy = "Add what is missing, or choose a sheet with --sheet and name its columns with --column."
    raise WhichSheet(lines, remedy, [clean_line(header.table.sheet or "") for header in headers])


def _likeliest_row(table: Table, cards: CardSet[Any], headings: Headings) -> Header | None:
    """The first row with the most known headings. With none, the first that is not a mere title."""
    rows = []
    with suppress(BrokenRow):  # the wrong separator breaks rows; the right one reports its own later
        for number, cells in enumerate(islice(table.rows(), ROWS_SEARCHED), 1):
            # A heading that is merged across columns names the first of them.
            own = [
                "" if (merge := merge_of(cell)) and place != merge.columns.start else cell
                for place, cell in enumerate(cells[:COLUMNS_SEARCHED])
            ]
            if sum(map(bool, own)) > 1:
                rows.append(Header(cards, headings, table, number, own, headings.match(own)))
    if not rows:
        return None
    best = max(rows, key=lambda row: len(set(row.columns.values())))
    if len(best.columns) > 1:
        return best
    widest = max(sum(map(bool, row.cells)) for row in rows)
    return next(row for row in rows if 2 * sum(map(bool, row.cells)) > widest)
