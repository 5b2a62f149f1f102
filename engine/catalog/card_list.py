"""A card list, read and checked as a whole."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from engine import codes
from engine.cards import LOOK_COLUMNS, CardSet, Design
from engine.catalog.art import Picture, read_picture
from engine.catalog.header import Header, find_header
from engine.catalog.tables import BrokenRow, read_tables, text_tables
from engine.cells import parse_whole
from engine.errors import BoothError
from engine.words import clean_line, plural, shorten

MAX_CARDS = 1_000_000
MAX_CODE_LENGTH = 500
MAX_PROBLEMS = 1000
ROWS_A_REPORT = 1000
T = TypeVar("T")
Progress = Callable[[int, int], object]


@dataclass(frozen=True)
class Problem:
    row: int
    column: str
    reason: str

    def __str__(self) -> str:
        return f"Row {self.row}, column {self.column}: {self.reason.rstrip('.')}."


class ListRefused(BoothError):
    def __init__(self, problems: Sequence[Problem | BrokenRow]) -> None:
        self.problems = problems
        many = plural(len(problems), "problem") + (" or more" if len(problems) >= MAX_PROBLEMS else "")
        super().__init__("\n".join([f"Nothing was imported. Mend {many} and try again.", *map(str, problems)]))


@dataclass(frozen=True, slots=True)
class ListRow:
    number: int
    design: Design
    copies: int
    code: str | None  # the card's own


@dataclass
class CardList:
    card_set: CardSet[Any]
    ignored_columns: list[str]
    rows: list[ListRow] = field(default_factory=list)
    pictures: dict[str, Picture] = field(default_factory=dict)  # by digest

    @property
    def cards(self) -> int:
        return sum(row.copies for row in self.rows)

    @property
    def copies(self) -> list[tuple[Design, int]]:
        return [(row.design, row.copies) for row in self.rows]

    @property
    def notes(self) -> list[str]:
        """Advice that never stops an import."""
        unused = [f"The column '{shorten(name)}' was not used." for name in self.ignored_columns]
        return self.card_set.review(self.copies) + unused

    @cached_property
    def digest(self) -> str:
        """The same for the same rows, however they were saved or sorted."""
        look = set(LOOK_COLUMNS)  # the first release passed over these, and its batches must still be recognised
        rows = sorted(f"{row.design.model_dump_json(exclude=look)} {row.copies} {row.code or ''}" for row in self.rows)
        return hashlib.sha256("\n".join([self.card_set.game, *rows]).encode()).hexdigest()


def read_card_list(
    path: Path, cards: CardSet[Any], sheet: str | None = None, progress: Progress | None = None
) -> CardList:
    return _read(find_header(read_tables(path), cards, sheet), cards, path.parent, progress)


def starter_list(cards: CardSet[Any]) -> CardList:
    return _read(find_header(text_tables(cards.starter()), cards, None), cards, Path(), None)


def _read(header: Header, cards: CardSet[Any], folder: Path, progress: Progress | None) -> CardList:
    total, reader = _size_up(header), _RowReader(header, cards, folder)
    try:
        for done, (number, cells) in enumerate(_filled_rows(header)):
            if len(reader.problems) >= MAX_PROBLEMS:
                break
            if progress and (done % ROWS_A_REPORT == 0 or "art" in header.columns.values()):
                progress(done, total)
            reader.read(number, cells)
    except BrokenRow as broken:
        raise ListRefused([*reader.problems, broken]) from broken
    if reader.problems:
        raise ListRefused(reader.problems)
    if not reader.list.cards:
        raise BoothError("The list has a header but no cards. Add a row for each design.")
    return reader.list


def _filled_rows(header: Header) -> Iterator[tuple[int, list[str]]]:
    rows = islice(enumerate(header.table.rows(), 1), header.row, None)
    return ((number, cells) for number, cells in rows if any(cells) and cells != header.cells)


def _size_up(header: Header) -> int:
    """The number of rows. Checking a million takes long, so a list of too many cards is refused before that."""
    places = {column: place for place, column in header.columns.items()}
    name_at, copies_at = places["name"], places.get("copies", -1)
    rows = cards = 0
    with suppress(BrokenRow):  # it is reported with the other rows' problems
        for number, cells in _filled_rows(header):
            rows += 1
            if name_at < len(cells) and cells[name_at].strip():
                cards += _copies_in(cells[copies_at]) if 0 <= copies_at < len(cells) else 1
            if cards > MAX_CARDS:
                raise BoothError(
                    f"By row {number:,} the list is over the limit of {MAX_CARDS:,} cards. "
                    "Check the copies, or split it into smaller lists."
                )
    return rows


@lru_cache(maxsize=1024)
def _copies_in(cell: str) -> int:
    try:
        return parse_whole(cell, 0, MAX_CARDS)
    except ValueError:  # blank is one, and anything else is reported later
        return 1


class _RowReader:
    def __init__(self, header: Header, cards: CardSet[Any], folder: Path) -> None:
        self.list = CardList(cards, header.ignored)
        self.problems: list[Problem] = []
        self._header = header
        self._folder = folder
        self._row_of_code: dict[str, int] = {}
        self._digest_of_art: dict[str, str] = {}

    def read(self, number: int, raw: list[str]) -> None:
        cells = {self._header.columns[at]: cell for at, cell in enumerate(raw) if at in self._header.columns}
        cells = {column: cell.strip() for column, cell in cells.items() if clean_line(cell)}
        if not cells:
            return

        def take(column: str, parse: Callable[[str], T], default: T) -> T:
            try:
                return parse(cells.pop(column)) if column in cells else default
            except ValueError as error:
                self.problems.append(Problem(number, column, clean_line(str(error))))
                return default

        for place, cell in enumerate(raw[len(self._header.cells) :], len(self._header.cells) + 1):
            if cell and len(self.problems) < MAX_PROBLEMS and clean_line(cell):
                reason = (
                    f"'{shorten(clean_line(cell))}' is beyond the header. Put text that holds the separator in quotes"
                )
                self.problems.append(Problem(number, str(place), reason))
        copies = take("copies", lambda cell: parse_whole(cell, 0, MAX_CARDS), 1)
        code = take("code", lambda cell: self._own_code(cell, number, copies), None)
        cells["art"] = take("art", self._art, "")
        if design := self._design(number, cells):
            self.list.rows.append(ListRow(number, design, copies, code))

    def _design(self, number: int, cells: dict[str, str]) -> Design | None:
        cards = self.list.card_set
        try:
            design: Design = cards.designs.validate_python(cells)
        except ValidationError as failed:
            columns = (*cards.required, *cards.optional, "text")
            for error in failed.errors():
                column = next((str(part) for part in reversed(error["loc"]) if part in columns), "name")
                reason = "it is blank" if error["type"] == "missing" else error["msg"].removeprefix("Value error, ")
                self.problems.append(Problem(number, column, clean_line(reason)))
            return None
        return design

    def _own_code(self, cell: str, number: int, copies: int) -> str:
        code = clean_line(cell)
        if len(code) > MAX_CODE_LENGTH:
            raise ValueError(f"a code has at most {MAX_CODE_LENGTH} characters")
        if re.fullmatch(r"\d([.,]\d+)?[eE]\+\d+", code):
            raise ValueError(f"the spreadsheet rounded this code to {code}. Format the column as text and retype it")
        if copies != 1:
            raise ValueError("a code belongs to one card, so copies must be 1 or blank")
        if (first := self._row_of_code.setdefault(codes.key(code), number)) != number:
            raise ValueError(f"'{shorten(code)}' is also in row {first}")
        return code

    def _art(self, cell: str) -> str:
        if cell not in self._digest_of_art:
            picture = read_picture(self._folder / cell.replace("\\", "/"))
            self.list.pictures[picture.digest] = picture
            self._digest_of_art[cell] = picture.digest
        return self._digest_of_art[cell]
