"""A card list, read and checked as a whole."""

import hashlib
import re
import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from engine.cards import LOOK_COLUMNS, CardSet, Design
from engine.catalog import legibility
from engine.catalog.art import Picture
from engine.catalog.columns import Chosen
from engine.catalog.grid import merge_of, shown
from engine.catalog.guessable import guessable_code
from engine.catalog.header import Header, find_header
from engine.catalog.questions import ColumnQuestion, questions
from engine.catalog.rows import MAX_CARDS, MAX_PROBLEMS, ListRow, Problem, RowReader
from engine.catalog.tables import BrokenRow, read_tables, text_tables
from engine.cells import parse_whole
from engine.errors import BoothError
from engine.words import clean_line, number_ranges, plural, shorten

MAX_BATCHES = 500
ROWS_A_REPORT = 1000
ROWS_NAMED = 10  # in a note
WORDS_QUOTED = 4  # in the note on the encoding
ALIKE_APART = 3  # more problems than this with one cause share a line
PICTURE_FILE = re.compile(r"\.(png|jpe?g|webp|avif|svg|gif|bmp|tiff?)$", re.IGNORECASE)
LOST_LETTERS = re.compile(r"\w\?+\w|(?<!\S)\?+\w|(?<!\S)\?\?")  # Excel's plain CSV has ? for a letter that it lacks
Progress = Callable[[int, int], object]


class ListRefused(BoothError):
    """A list has problems in its rows, or questions about its header. `causes` words them for a screen."""

    def __init__(
        self,
        problems: Sequence[Problem | BrokenRow],
        header: Header | None = None,
        asked: Sequence[ColumnQuestion] = (),
    ) -> None:
        self.problems = problems
        self.count = len(problems) + len(asked)
        found = [header.summary()] if header and asked else []
        lines = list(_problem_lines(problems))
        self.causes = [*found, *(question.cause for question in asked), *lines]
        remedies = [_with_remedy(header, question) for question in asked if header]
        many = plural(self.count, "problem") + (" or more" if len(problems) >= MAX_PROBLEMS else "")
        headline = f"Nothing was imported. Fix {many} and try again."
        super().__init__("\n".join([headline, *found, *remedies, *lines]))


def _problem_lines(problems: Sequence[Problem | BrokenRow]) -> Iterator[str]:
    """One slip down a whole column would otherwise bury the rest."""
    alike: dict[tuple[str, str], list[int]] = {}
    for problem in problems:
        if isinstance(problem, Problem):
            alike.setdefault((problem.column, problem.reason), []).append(problem.row)
    for problem in problems:
        rows = alike[problem.column, problem.reason] if isinstance(problem, Problem) else []
        if len(rows) <= ALIKE_APART:
            yield str(problem)
        elif isinstance(problem, Problem) and problem.row == rows[0]:
            yield f"{problem} The same in rows {number_ranges(rows[1:])}."


class ListSettings(BaseModel, frozen=True, defer_build=True):
    """How a list was read, where its file left that open."""

    format: int = 1
    sheet: str = ""
    encoding: str = ""
    columns: dict[str, str] = {}
    headings: tuple[str, ...] = ()  # those that `columns` were chosen among


@dataclass(frozen=True)
class CardList:
    """Holds the checked rows of a list, with their pictures."""

    card_set: CardSet[Any]
    rows: list[ListRow]
    pictures: dict[str, Picture] = field(default_factory=dict)  # by digest
    reading_notes: Sequence[str] = ()
    says_whether_coded: bool = False  # it has a column of codes, or the organiser has said that it has none
    settings: ListSettings = field(default_factory=ListSettings)

    @property
    def cards(self) -> int:
        return sum(row.copies for row in self.rows)

    @property
    def copies(self) -> list[tuple[Design, int]]:
        return [(row.design, row.copies) for row in self.rows]

    @property
    def notes(self) -> list[str]:
        """Advice that never stops an import."""
        return [*self.card_set.review(self.copies), *self.reading_notes]

    @cached_property
    def digest(self) -> str:
        """The same for the same rows, however they were saved or sorted."""
        rows = sorted(f"{_as_first_released(row.design)} {row.copies} {row.code or ''}" for row in self.rows)
        return hashlib.sha256("\n".join([self.card_set.game, *rows]).encode()).hexdigest()

    def by_batch(self, label: str = "") -> dict[str, "CardList"]:
        """The rows of each batch that the list makes, by its label. `label` is for the rows that name none."""
        labels: dict[str, str] = {}
        rows: dict[str, list[ListRow]] = {}
        for row in self.rows:
            named = row.batch or clean_line(label)
            rows.setdefault(labels.setdefault(named.casefold(), named), []).append(row)
        if len(rows) == 1:
            return dict.fromkeys(rows, self)
        return {named: replace(self, rows=its_rows) for named, its_rows in rows.items()}


def _as_first_released(design: Design) -> str:
    """The first release kept no line breaks and no looks, and the digests of its batches must still match."""
    if "\n" in design.text:
        design = design.model_copy(update={"text": clean_line(design.text)})
    return design.model_dump_json(exclude=set(LOOK_COLUMNS))


@dataclass(frozen=True)
class ListFile:
    """A list's file, and what the organiser has said about how to read it."""

    path: Path
    cards: CardSet[Any]
    sheet: str | None = None
    encoding: str | None = None
    columns: Chosen = field(default_factory=dict)

    def header(self) -> Header:
        return find_header(read_tables(self.path, self.encoding), self.cards, self.sheet, self.columns)


def starter_list(cards: CardSet[Any]) -> CardList:
    return read_rows(find_header(text_tables(cards.starter()), cards, None, {}), Path())


def catalogue_number(header: Header) -> str | None:
    """An example, if the `code` column could be guessed, and so may hold catalogue numbers and not QR codes."""
    code_at, name_at = header.place_of("code"), header.place_of("name")
    if code_at is None or name_at is None:
        return None
    rows = [row for row in header.first_rows if max(code_at, name_at) < len(row) and clean_line(row[code_at])]
    return guessable_code((shorten(clean_line(shown(row[code_at])), 500), shorten(row[name_at], 120)) for row in rows)


def read_rows(header: Header, art_folder: Path, progress: Progress | None = None) -> CardList:
    """Raises ListRefused with the header's problems and the rows' together."""
    total, asked = _size_up(header), questions(header)
    reader = RowReader(header, art_folder, unsettled={question.field for question in asked})
    try:
        for done, (number, cells) in enumerate(header.rows()):
            if len(reader.problems) >= MAX_PROBLEMS:
                break
            if progress and (done % ROWS_A_REPORT == 0 or "art" in header.columns.values()):
                progress(done, total)
            reader.read(number, cells)
    except BrokenRow as broken:
        raise ListRefused([*reader.problems, broken], header, asked) from broken
    if reader.problems or asked:
        raise ListRefused(reader.problems, header, asked)
    if not any(row.copies for row in reader.rows):
        raise BoothError("The list has a header but no cards. Add a row for each design.")
    if len({row.batch for row in reader.rows}) > MAX_BATCHES:
        raise BoothError(f"The list is over the limit of {MAX_BATCHES} batches. Check its column for the batch.")
    coded = header.place_of("code") is not None or "code" in header.headings.chosen
    return CardList(header.cards, reader.rows, reader.pictures, list(_notes(header, reader)), coded, _settings(header))


def _settings(header: Header) -> ListSettings:
    table, chosen = header.table, header.headings.chosen
    return ListSettings(
        sheet=clean_line(table.sheet or ""),
        encoding=table.encoding if table.encoding_is_open else "",
        columns={held: "" if (at := header.place_of(held)) is None else header.heading(at) for held in chosen},
        headings=tuple(map(header.heading, header.places)) if chosen else (),
    )


def _with_remedy(header: Header, question: ColumnQuestion) -> str:
    column = "HEADER" if question.likely is None else shorten(header.heading(question.likely))
    remedy = f"--column {shlex.quote(f'{question.field}={column}')}"
    if question.likely is None:
        return f"{question.cause} Fix the header, or say which it is: {remedy}"
    otherwise = "" if question.field in header.cards.required else f". If not: --column {question.field}="
    return f"{question.cause} If so: {remedy}{otherwise}"


def _notes(header: Header, reader: RowReader) -> Iterator[str]:
    table = header.table
    if table.encoding_is_open:
        words = (word for row in reader.rows for word in f"{row.design.name} {row.design.text}".split())
        quoted = [f"'{shorten(word, 20)}'" for word in dict.fromkeys(w for w in words if not w.isascii())][
            :WORDS_QUOTED
        ]
        gives = f", which gives {', '.join(quoted)}" if quoted else ""
        yield f"The file was read as {table.encoding}{gives}. If accents look wrong, choose another encoding."
    if table.sheet is None:
        worded = ((row.number, f"{row.design.name} {row.design.text}") for row in reader.rows)
        if lost := [number for number, words in worded if "?" in words and LOST_LETTERS.search(words)]:
            yield f"{_rows_are(lost)} written with ? for letters. If Excel lost those, save the list as CSV UTF-8."
    hidden = {
        row + 1 for rows in table.hidden_rows for row in range(rows.start, min(rows.stop, reader.rows[-1].number))
    }
    if numbers := [row.number for row in reader.rows if row.number in hidden]:
        yield f"{_rows_are(numbers)} hidden in the sheet, and read all the same."
    if reader.titles:
        yield f"{_rows_are(reader.titles)} merged across the list, and taken for a title."
    if reader.totals:
        yield f"{_rows_are(reader.totals)} only a total, and left out."
    yield from _legibility_notes(reader)
    for place in header.columns:
        if any(place in columns for columns in table.hidden_columns):
            yield f"The column '{shorten(header.heading(place))}' is hidden in the sheet, and read all the same."
    guesses = [
        f"'{shorten(header.heading(place))}' as {held}"
        for place, held in header.columns.items()
        if header.headings.is_a_guess(header.cells[place], held) or header.headings.meaning(header.cells[place]) != held
    ]
    if guesses:
        yield f"Read {', '.join(guesses)}."
    for place in header.unused:
        yield f"The column '{shorten(header.heading(place))}' was not used."
        if header.place_of("art") is None and any(map(PICTURE_FILE.search, header.first_values(place))):
            yield "It names pictures. To print them, say that it is the column 'art'."


def _legibility_notes(reader: RowReader) -> Iterator[str]:
    too_long = f"too long for a card at {legibility.LEAST_POINTS} pt"
    for field_name, room, remedy in (
        ("text", legibility.TEXT_ROOM, "Its lines are run together, with / between them."),
        ("name", legibility.NAME_ROOM, "Its middle may be left out."),
        ("artist", legibility.ARTIST_ROOM, "Its middle may be left out."),
    ):
        if numbers := [row.number for row in reader.rows if not legibility.fits(getattr(row.design, field_name), room)]:
            yield f"{_rows_are(numbers)} {too_long}, in the column '{field_name}'. {remedy}"
    pixels = {digest: picture.pixels for digest, picture in reader.pictures.items()}
    dpis = {r.number: legibility.printed_dpi(pixels[r.design.art], r.design.crop) for r in reader.rows if r.design.art}
    if coarse := [number for number, dpi in dpis.items() if dpi < legibility.LEAST_DPI]:
        worst = f"{'as few as ' if len(coarse) > 1 else ''}{min(dpis.values())} dots an inch"
        yield f"{_rows_are(coarse)} going to look coarse: the art has {worst}. Use a picture 600 pixels wide or more."


def _rows_are(numbers: Sequence[int]) -> str:
    more = f" and {len(numbers) - ROWS_NAMED:,} more" if len(numbers) > ROWS_NAMED else ""
    return (
        f"Row {numbers[0]} is" if len(numbers) == 1 else f"Rows {', '.join(map(str, numbers[:ROWS_NAMED]))}{more} are"
    )


def _size_up(header: Header) -> int:
    """The number of rows. Checking a million takes long, so a list of too many cards is refused before that."""
    name_at, copies_at = header.place_of("name") or 0, header.place_of("copies")
    rows = cards = 0
    with suppress(BrokenRow):  # it is reported with the other rows' problems
        for number, cells in header.rows():
            rows += 1
            if name_at < len(cells) and cells[name_at].strip():
                copies = cells[copies_at] if copies_at is not None and copies_at < len(cells) else ""
                cards += 1 if not copies or merge_of(copies) else _copies_in(copies)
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
    except ValueError:  # it is reported later
        return 1
