"""One row of a card list at a time: its design, or its problems."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from engine import codes
from engine.cards import LONGEST_NAME, Design
from engine.catalog.art import Picture, read_picture
from engine.catalog.columns import fields_of
from engine.catalog.grid import Cell, error_cell, merge_of, shown
from engine.catalog.header import Header
from engine.cells import parse_whole
from engine.words import clean_line, shorten

MAX_CARDS = 1_000_000
MAX_CODE_LENGTH = 500
MAX_PROBLEMS = 1000
# These take a number as the sheet shows it. Any other field takes its value, so that 2.5 shown as 3 is no 3.
TEXT_FIELDS = ("name", "text", "art", "code", "batch", "rarity", "artist", "deck")
# A spreadsheet's errors, as a CSV saved from it has them.
ERROR = re.compile(r"#(N/A|NV|REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:\d{3}")
TOTAL = re.compile(
    r"((grand|sub)[ -]?)?(totals?|totale|totaal|sum|summe|somme|suma|soma|gesamt|razem|итого|всего|合計|合计|总计)"
    r"( (of )?(cards|copies|points))?",
    re.IGNORECASE,
)
_AMOUNT = re.compile(r"\d[\d,.' ]*( ?(cards|copies|points|pts))?", re.IGNORECASE)
T = TypeVar("T")


@dataclass(frozen=True)
class Problem:
    """Something is wrong with one cell."""

    row: int
    column: str
    reason: str

    def __str__(self) -> str:
        return f"Row {self.row}, column {self.column}: {self.reason.rstrip('.')}."


@dataclass(frozen=True, slots=True)
class ListRow:
    """A row of a list is a design and its number of copies."""

    number: int
    design: Design
    copies: int
    code: str | None  # the card's own
    batch: str = ""  # its label, if the list says where the cards go
    id: str = ""  # the organiser's name for the row, which outlasts any other change

    def as_listed(self) -> dict[str, Any]:
        """Return the design as the log keeps it, with the row's id."""
        return self.design.model_dump(mode="json") | ({"id": self.id} if self.id else {})


class RowReader:
    """Gathers a list's rows and their problems.

    It says nothing of the `unsettled` fields, whose column is in doubt.
    """

    def __init__(self, header: Header, art_folder: Path, unsettled: Collection[str]) -> None:
        self.rows: list[ListRow] = []
        self.pictures: dict[str, Picture] = {}
        self.problems: list[Problem] = []
        self.titles: list[int] = []  # the rows that head a section of the list
        self.totals: list[int] = []  # the rows that only add up others
        self._header = header
        self._columns = {place: field for place, field in header.columns.items() if field not in (*unsettled, "id")}
        self._id_at = header.place_of("id")
        self._art_folder = art_folder
        self._unsettled = unsettled
        self._row_of_code: dict[str, int] = {}
        self._digest_of_art: dict[str, str] = {}

    def read(self, number: int, raw: list[str]) -> None:
        filled = {at: raw[at] for at in self._columns if at < len(raw) and clean_line(raw[at])}
        merges = [merge for cell in filled.values() if (merge := merge_of(cell))]
        if len(merges) >= max(2, len(filled) - 1) and len(set(merges)) == 1 and merges[0].rows.start == number - 1:
            self.titles.append(number)
            return
        if len(merges) == len(filled):  # it is blank, or the lower part of a row that was merged to make it tall
            return
        if self._is_total(raw, filled):
            self.totals.append(number)
            return
        if self._header.table.sheet is None:
            self._check_width(number, raw)
        cells, faulty = {}, set()
        for place, cell in filled.items():
            field = self._columns[place]
            try:
                cells[field] = _text(cell, field, place)
            except ValueError as error:
                self._complain(number, field, str(error))
                faulty.add(field)

        def take(field: str, parse: Callable[[str], T], default: T) -> T:
            try:
                return parse(cells.pop(field)) if field in cells else default
            except ValueError as error:
                self._complain(number, field, str(error))
                return default

        copies = take("copies", lambda cell: parse_whole(cell, 0, MAX_CARDS), 1)
        code = take("code", lambda cell: self._own_code(cell, number, copies), None)
        batch = take("batch", _label, "")
        cells["art"] = take("art", self._art, "")
        if design := self._design(number, cells, faulty):
            self.rows.append(ListRow(number, design, copies, code, batch, self._id(raw)))

    def _is_total(self, raw: list[str], filled: dict[int, str]) -> bool:
        """A total has only numbers, and a word such as Total. With no word, it must have the sum of the copies."""

        def words(cell: str) -> str:
            return _AMOUNT.sub("", clean_line(cell)).strip(" :=")

        if any((text := words(cell)) and not TOTAL.fullmatch(text) for cell in filled.values()):
            return False
        if any(TOTAL.fullmatch(words(cell)) for cell in raw):
            return True
        cells = {self._columns[place]: cell for place, cell in filled.items()}
        if "name" in cells or len(self.rows) < 2:
            return False
        return re.sub(r"\D", "", cells.get("copies", "")) == str(sum(row.copies for row in self.rows))

    def _id(self, raw: list[str]) -> str:
        """Saving a list again can turn 007 into 7. An id that several rows share is of no use, but is no error."""
        if self._id_at is None or self._id_at >= len(raw):
            return ""
        text = clean_line(shown(raw[self._id_at]))[:LONGEST_NAME].casefold()
        return text.lstrip("0") or "0" if text.isdecimal() else text

    def _complain(self, number: int, column: str, reason: str) -> None:
        self.problems.append(Problem(number, column, clean_line(reason)))

    def _check_width(self, number: int, raw: list[str]) -> None:
        """Check that no separator inside a text file's cell has moved the cells after it."""
        width = len(self._header.cells)
        for place, cell in enumerate(raw[width:], width + 1):
            if cell and len(self.problems) < MAX_PROBLEMS and clean_line(cell):
                reason = (
                    f"'{shorten(clean_line(cell))}' is beyond the header. Put text that holds the separator in quotes"
                )
                self._complain(number, str(place), reason)

    def _design(self, number: int, cells: dict[str, str], faulty: Collection[str]) -> Design | None:
        try:
            design: Design = self._header.cards.designs.validate_python(cells)
        except ValidationError as failed:
            fields = fields_of(self._header.cards)
            for error in failed.errors():
                field = next((str(part) for part in reversed(error["loc"]) if part in fields), "name")
                reason = "it is blank" if error["type"] == "missing" else error["msg"].removeprefix("Value error, ")
                if field not in faulty and field not in self._unsettled:
                    self._complain(number, field, reason)
            return None
        return design

    def _own_code(self, cell: str, number: int, copies: int) -> str:
        code, otherwise = clean_line(cell), "If these are catalogue numbers, leave them out with --column code="
        if len(code) > MAX_CODE_LENGTH:
            raise ValueError(f"a code has at most {MAX_CODE_LENGTH} characters")
        if re.fullmatch(r"\d([.,]\d+)?[eE]\+\d+", code):
            raise ValueError(f"the spreadsheet rounded this code to {code}. Format the column as text and retype it")
        if copies != 1:
            raise ValueError(f"a code belongs to one card, so copies must be 1 or blank. ({otherwise})")
        if (first := self._row_of_code.setdefault(codes.key(code), number)) != number:
            raise ValueError(f"'{shorten(code)}' is also in row {first}")
        return code

    def _art(self, cell: str) -> str:
        if cell not in self._digest_of_art:
            picture = read_picture(self._art_folder / cell.replace("\\", "/"))
            self.pictures[picture.digest] = picture
            self._digest_of_art[cell] = picture.digest
        return self._digest_of_art[cell]


def _text(cell: str, field: str, place: int) -> str:
    if ERROR.fullmatch(cell.strip()):
        raise ValueError(error_cell(cell.strip()).fault)
    if not isinstance(cell, Cell):
        return cell.strip()
    if cell.fault:
        raise ValueError(cell.fault)
    if cell.merge and place != cell.merge.columns.start:
        raise ValueError(f"the cells {cell.merge} are merged across columns. Unmerge them, and fill in each")
    if cell.merge and field in ("copies", "code"):
        raise ValueError(
            f"the cells {cell.merge} are merged, so '{shorten(cell)}' could be for each row or for all of them. "
            "Unmerge them, and fill in each"
        )
    return (cell.shown if field in TEXT_FIELDS or cell.shown.endswith("%") else cell).strip()


def _label(cell: str) -> str:
    if len(label := clean_line(cell)) > LONGEST_NAME:
        raise ValueError(f"keep a batch's label to {LONGEST_NAME} characters")
    return label
