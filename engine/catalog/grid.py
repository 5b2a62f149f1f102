"""A workbook's sheets as a person sees them, whatever the file's format.

A file of a few hundred bytes can name a far-off cell, or repeat one text a million times. So the limits are held
as each cell is put down, and before it takes any memory.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.errors import BoothError

MAX_BYTES = 20_000_000
MAX_CELLS = 2_000_000  # more than a workbook within the size limit can fill


class Cell(str):
    """A cell that holds more than plain text. As a string it is the value, such as '123'."""

    shown: str  # as its number format shows it, such as '00123'
    fault: str  # why it cannot be used, if it cannot
    merge: "Merge | None"  # set where the value comes from a merged cell above or to the left

    def __new__(cls, value: str, shown: str = "", fault: str = "", merge: "Merge | None" = None) -> "Cell":
        cell = super().__new__(cls, value)
        cell.shown, cell.fault, cell.merge = shown or value, fault, merge
        return cell


def error_cell(shown: str) -> Cell:
    return Cell(shown, fault=f"the cell shows the error {shown}. Fix its formula, or type the value")


def date_cell(shown: str) -> Cell:
    return Cell(shown, fault=f"the spreadsheet made a date or time of this ({shown}). Format it as text and retype it")


UNSAVED_FORMULA = Cell(
    "=", fault="its formula has no saved value. Open the file in a spreadsheet, recalculate and save"
)


def shown(cell: str) -> str:
    return cell.shown if isinstance(cell, Cell) else cell


def merge_of(cell: str) -> "Merge | None":
    return cell.merge if isinstance(cell, Cell) else None


def column_letters(place: int) -> str:
    """0 is A, and 26 is AA."""
    before, last = divmod(place, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


@dataclass(frozen=True)
class Merge:
    """Holds cells that were merged into one. Rows and columns count from 0."""

    rows: range
    columns: range

    def __str__(self) -> str:
        first, last = column_letters(self.columns[0]), column_letters(self.columns[-1])
        return f"{first}{self.rows[0] + 1}:{last}{self.rows[-1] + 1}"


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BoothError(f"The file is over the limit of {MAX_BYTES // 1_000_000} MB. Split it into smaller lists.")


@dataclass
class Grid:
    """Holds the filled cells of one sheet. Rows and columns count from 0."""

    name: str
    hidden: bool
    cells: dict[int, list[str]] = field(default_factory=dict)  # by row
    height: int = 0
    width: int = 0
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)

    def rows(self) -> Iterator[list[str]]:
        """Each filled row is as wide as the sheet."""
        for row in range(self.height):
            cells = self.cells.get(row, [])
            yield cells + [""] * (self.width - len(cells)) if cells else cells


class Workbook:
    """Gathers the sheets that a format's reader finds, and refuses a workbook that outgrows the limits."""

    def __init__(self) -> None:
        self.sheets: list[Grid] = []
        self._earlier_cells = self._characters = self._merged_cells = 0

    def add_sheet(self, name: str, hidden: bool) -> Grid:
        if self.sheets:
            self._earlier_cells += self.sheets[-1].height * self.sheets[-1].width
        self.sheets.append(Grid(name, hidden))
        return self.sheets[-1]

    def put(self, row: int, column: int, cell: str) -> None:
        """Fills a cell of the latest sheet."""
        sheet = self.sheets[-1]
        if row >= sheet.height or column >= sheet.width:
            self._reach(row + 1, column + 1)
        self._characters += len(shown(cell))
        check_size(self._characters)
        line = sheet.cells.setdefault(row, [])
        if column < len(line):
            line[column] = cell
        else:
            line += [""] * (column - len(line))
            line.append(cell)

    def fill(self, rows: range, columns: range, cell: str) -> None:
        self._reach(rows.stop, columns.stop)
        check_size(self._characters + len(rows) * len(columns) * len(shown(cell)))
        for row in rows:
            for column in columns:
                self.put(row, column, cell)

    def merge(self, merge: Merge) -> None:
        """Gives a merged cell's value to the cells that it covers. Call it once the sheet's cells are all there."""
        sheet, top, left = self.sheets[-1], merge.rows.start, merge.columns.start
        line = sheet.cells.get(top, [])
        first = line[left] if left < len(line) else ""
        rows, columns = (
            range(top, min(merge.rows.stop, sheet.height)),
            range(left, min(merge.columns.stop, sheet.width)),
        )
        self._merged_cells += len(rows) * len(columns)
        if self._merged_cells > MAX_CELLS:
            raise ValueError("merged cells overlap")
        if rows and columns:
            self.fill(rows, columns, Cell(first, shown(first), first.fault if isinstance(first, Cell) else "", merge))
            self.put(top, left, first)

    def _reach(self, rows: int, columns: int) -> None:
        sheet = self.sheets[-1]
        sheet.height, sheet.width = max(sheet.height, rows), max(sheet.width, columns)
        if self._earlier_cells + sheet.height * sheet.width > MAX_CELLS:
            raise BoothError(
                f"A sheet reaches to row {sheet.height:,} and column {sheet.width:,}, which is over the limit of "
                f"{MAX_CELLS:,} cells. Delete any stray cell out there (Ctrl+End leads to it), or split the list."
            )
