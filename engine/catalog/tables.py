"""A saved file as tables of text, with rows numbered as a spreadsheet shows them."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from zipfile import ZipFile

from engine.catalog.grid import MAX_BYTES, Workbook, check_size
from engine.catalog.ods import read_ods
from engine.errors import BoothError
from engine.text_files import decode_text, detect_encoding

SEPARATORS = ",;\t|"
ZIP_SIGNATURE, XLS_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class BrokenRow(BoothError):
    """A text file cannot be split into cells from this row on."""


@dataclass(frozen=True)
class Table:
    """A workbook's sheet, or (with no name) a text file split by one of the separators."""

    sheet: str | None
    rows: Callable[[], Iterator[list[str]]]
    encoding: str = ""  # of a text file that is not plain ASCII
    hidden: bool = False
    hidden_rows: Sequence[range] = ()  # from 0
    hidden_columns: Sequence[range] = ()

    @property
    def encoding_is_open(self) -> bool:
        """Whether the file's bytes could stand for other letters. Unicode leaves no doubt."""
        return bool(self.encoding) and not self.encoding.lower().startswith("utf")


def read_tables(path: Path, encoding: str | None = None) -> list[Table]:
    """Read a file's tables. With no `encoding`, a text file's is detected."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    check_size(len(data))
    if data.startswith((ZIP_SIGNATURE, XLS_SIGNATURE)):
        return _sheets(path, data)
    encoding = encoding or detect_encoding(data)
    text = decode_text(data, encoding, path.name, "Choose another encoding, or save it as CSV (UTF-8), xlsx or ods.")
    return text_tables(text, "" if text.isascii() else encoding)


def text_tables(text: str, encoding: str = "") -> list[Table]:
    """One table for each separator: the header shows which is meant."""
    return [Table(None, partial(_split, text, separator), encoding) for separator in SEPARATORS]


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
    refusal = BoothError(f"{path.name} is not a workbook that can be read. Save it again as xlsx or CSV.")
    try:
        book = _workbook(data)
    except BoothError:
        raise
    except Exception as error:  # on a damaged file, the libraries raise whatever their code happens to run into
        raise refusal from error
    if not book.sheets:
        raise refusal
    return [Table(s.name, s.rows, "", s.hidden, s.hidden_rows, s.hidden_columns) for s in book.sheets]


def _workbook(data: bytes) -> Workbook:
    if data.startswith(XLS_SIGNATURE):
        from engine.catalog.xls import read_xls  # slow to load

        return read_xls(data)
    archive = ZipFile(io.BytesIO(data))
    check_size(sum(part.file_size for part in archive.infolist()))
    if "content.xml" in archive.namelist():
        with archive.open("content.xml") as content:
            return read_ods(content)
    from engine.catalog.xlsx import read_xlsx  # slow to load

    return read_xlsx(data)
