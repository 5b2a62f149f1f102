"""Reading a spreadsheet of places, each with the number of cards or sheets that it should get."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from engine.cards import CARDS_A_SHEET
from engine.catalog.grid import Cell, merge_of, shown
from engine.catalog.tables import BrokenRow, Table, read_tables
from engine.cells import parse_whole, spelling
from engine.errors import BoothError
from engine.store.queries.handouts import place_key
from engine.words import clean_line, shorten
from kiosk.features.handouts.handing_out import checked_place

SUFFIXES = [".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods"]
MOST_PLACES = 2000
MOST_CARDS = 1_000_000
ROWS_SEARCHED = 100
PROBLEMS_SHOWN = 10
# Headings, as `spelling` leaves them. The first group that a row has any of is used, and it must have just one.
PLACE_HEADINGS = (("place", "places"), ("where", "location", "destination", "goesto", "panel", "vendor"), ("name",))
AMOUNT_HEADINGS = (("cards", "sheets"), ("amount", "quantity", "qty", "copies", "howmany", "count"))
TOTALS = ("total", "totals", "sum", "grandtotal")


class Wish(NamedTuple):
    place: str
    cards: int


class _Columns(NamedTuple):
    table: Table
    row: int  # the header's, from 1
    cells: list[str]
    places: list[int]
    amounts: list[int]


def read_place_list(path: Path, sheet: str | None = None, encoding: str | None = None) -> list[Wish]:
    """An amount is in cards, unless its column is headed `sheets`."""
    columns = _find_columns(read_tables(path, encoding), sheet)
    unit = CARDS_A_SHEET if spelling(columns.cells[columns.amounts[0]]) == "sheets" else 1
    wishes: list[Wish] = []
    rows: dict[str, int] = {}
    problems = []
    for number, name, amount in _rows(columns):
        if len(wishes) == MOST_PLACES:
            raise BoothError(f"The list is over the limit of {MOST_PLACES:,} places. Split it into smaller lists.")
        try:
            wish = _wish(name, amount, unit)
        except (ValueError, BoothError) as error:
            problems.append(f"Row {number}: {str(error).rstrip('.')}.")
            if len(problems) == PROBLEMS_SHOWN:
                break
            continue
        if (first := rows.setdefault(place_key(wish.place), number)) != number:
            problems.append(f"Row {number}: '{shorten(wish.place)}' is in row {first} too. Give each place one row.")
        wishes.append(wish)
    if problems:
        raise BoothError("\n".join(problems[:PROBLEMS_SHOWN]))
    if not wishes:
        raise BoothError("The list has no places below its header.")
    return wishes


def _wish(name: str, amount: str, unit: int) -> Wish:
    for cell in (name, amount):
        if isinstance(cell, Cell) and cell.fault:
            raise ValueError(cell.fault)
    if not clean_line(name):
        raise ValueError("it has an amount, but no place. If it is the total, write Total beside it")
    if not clean_line(amount):
        raise ValueError(f"'{shorten(clean_line(name))}' has no amount. Write 0 if it gets nothing")
    if merge := merge_of(amount):
        raise ValueError(f"its amount is in the merged cells {merge}. Give each place its own")
    return Wish(checked_place(shown(name)), parse_whole(amount, 0, MOST_CARDS // unit) * unit)


def _rows(columns: _Columns) -> Iterator[tuple[int, str, str]]:
    """Leaves out blank rows, a repeated header, a title that is merged across the list, and a total."""
    wanted = columns.places[0], columns.amounts[0]
    for number, cells in islice(enumerate(columns.table.rows(), 1), columns.row, None):
        name, amount = (cells[column] if column < len(cells) else "" for column in wanted)
        title = any(merge and all(column in merge.columns for column in wanted) for merge in map(merge_of, cells))
        if clean_line(name + amount) and cells != columns.cells and not title and spelling(name) not in TOTALS:
            if columns.table.sheet is None and any(map(clean_line, cells[len(columns.cells) :])):
                raise BoothError(f'Row {number} has more cells than the header. Put "" round a cell with a comma.')
            yield number, name, amount


def _find_columns(tables: list[Table], sheet: str | None) -> _Columns:
    if sheet is None:
        tables = [table for table in tables if not table.hidden]
    elif not (tables := [table for table in tables if table.sheet and place_key(table.sheet) == place_key(sheet)]):
        raise BoothError(f"The file has no sheet '{shorten(clean_line(sheet))}'.")
    found = [columns for table in tables if (columns := _header_of(table))]
    if not found:
        raise BoothError("No header row was found. The list needs the columns place and cards, or place and sheets.")
    if len(found) > 1 and found[0].table.sheet:
        names = ", ".join(clean_line(each.table.sheet or "") for each in found)
        raise BoothError(f"Several sheets hold a list of places: {names}. Hide the others, or choose one with --sheet.")
    for rivals, what in ((found[0].places, "place"), (found[0].amounts, "amount")):
        if len(rivals) > 1:
            names = " and ".join(f"'{clean_line(found[0].cells[column])}'" for column in rivals[:2])
            raise BoothError(f"The columns {names} could both be the {what}. Rename one of them.")
    return found[0]


def _header_of(table: Table) -> _Columns | None:
    with suppress(BrokenRow):  # the wrong separator breaks rows
        for number, cells in enumerate(islice(table.rows(), ROWS_SEARCHED), 1):
            places, amounts = _headed(cells, PLACE_HEADINGS), _headed(cells, AMOUNT_HEADINGS)
            if places and amounts:
                return _Columns(table, number, cells, places, amounts)
    return None


def _headed(cells: list[str], groups: tuple[tuple[str, ...], ...]) -> list[int]:
    headings = ["" if merge_of(cell) else spelling(cell).removeprefix("numberof") for cell in cells]
    matches = ([column for column, heading in enumerate(headings) if heading in group] for group in groups)
    return next(filter(None, matches), [])
