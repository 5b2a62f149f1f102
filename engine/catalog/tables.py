"""A saved file as tables of text, with rows numbered as a spreadsheet shows them."""

import csv
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from xml.parsers.expat import ExpatError

from engine.catalog.extent import Extent, measure
from engine.errors import BoothError
from engine.text_files import decode_text

MAX_BYTES = 20_000_000
SEPARATORS = ",;\t|"
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class BrokenRow(BoothError):
    pass


@dataclass(frozen=True)
class Table:
    """A workbook's sheet, or (with no name) a text file split by one of the separators."""

    sheet: str | None
    rows: Callable[[], Iterator[list[str]]]


def read_tables(path: Path) -> list[Table]:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    _check_size(path, len(data))
    return (
        _sheets(path, data)
        if data.startswith(WORKBOOK_SIGNATURES)
        else text_tables(decode_text(data, path.name, "Save it as CSV (UTF-8), xlsx or ods."))
    )


def text_tables(text: str) -> list[Table]:
    """One table for each separator: the header shows which is meant."""
    return [Table(None, partial(_split, text, separator)) for separator in SEPARATORS]


def _check_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise BoothError(f"{path.name} is over the limit of {MAX_BYTES // 1_000_000} MB. Split it into smaller lists.")


def _split(text: str, separator: str) -> Iterator[list[str]]:
    # Strict, because a quote left open would silently swallow the rows after it.
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    while True:
        number += 1
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            raise BrokenRow(f'Row {number}: a quotation mark (") is left open, or has text after it.') from error


def _sheets(path: Path, data: bytes) -> list[Table]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if data.startswith(b"PK"):
            archive = zipfile.ZipFile(io.BytesIO(data))
            _check_size(path, sum(part.file_size for part in archive.infolist()))
            _check_size(path, measure(archive))
        book, cells, extent = CalamineWorkbook.from_filelike(io.BytesIO(data)), {}, Extent()
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name)
            extent.next_sheet()
            extent.reach(*(at + 1 for at in sheet.end or (0, 0)))  # an xls file cannot be measured sooner
            cells[name] = sheet.to_python(skip_empty_area=False)
    # zipfile raises RuntimeError for a password or a compression that it lacks.
    except (CalamineError, zipfile.BadZipFile, zlib.error, ExpatError, ValueError, EOFError, RuntimeError) as error:
        raise BoothError(f"{path.name} is not a workbook that can be read. Save it again as xlsx or CSV.") from error
    return [Table(name, partial(_as_text, rows)) for name, rows in cells.items()]


def _as_text(rows: Sequence[Sequence[object]]) -> Iterator[list[str]]:
    for row in rows:
        yield [f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in row]
