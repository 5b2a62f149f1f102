"""How large a workbook becomes when it is read.

The reader lays each sheet out in full, up to its furthest cell and with every repeat spelt out, so a file of a few
hundred bytes can ask for more memory than any laptop has. This walks the file first, and keeps none of it.
"""

import re
from xml.parsers.expat import ParserCreate
from zipfile import BadZipFile, ZipFile

from engine.errors import BoothError

MAX_CELLS = 2_000_000  # more than a workbook within the size limit can fill
_REFERENCE = re.compile(r"([A-Za-z]+)(\d+)")


class Extent:
    """The cells from A1 to the furthest filled row and column, over all sheets."""

    def __init__(self) -> None:
        self._before = self._rows = self._columns = 0

    def next_sheet(self) -> None:
        self._before += self._rows * self._columns
        self._rows = self._columns = 0

    def reach(self, row: int, column: int) -> None:
        self._rows, self._columns = max(self._rows, row), max(self._columns, column)
        if self._before + self._rows * self._columns > MAX_CELLS:
            raise BoothError(
                f"A sheet reaches to row {self._rows:,} and column {self._columns:,}, which is over the limit of "
                f"{MAX_CELLS:,} cells. Delete any stray cell out there (Ctrl+End leads to it), or split the list."
            )


def measure(archive: ZipFile) -> int:
    """The length of all its cells' text. Refuses a workbook that reaches too far."""
    names = archive.namelist()
    if any(name.lower().endswith("workbook.bin") for name in names):
        raise BadZipFile("xlsb cannot be measured")
    walker = _Ods() if "content.xml" in names else _Xlsx()
    parts = [name for name in names if re.fullmatch(r"content\.xml|xl/.*\.xml", name, re.IGNORECASE)]
    for name in sorted(parts, key=lambda name: "sharedstrings" not in name.lower()):
        walker.next_part()
        parser = ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = walker.start, walker.text
        with archive.open(name) as part:
            parser.ParseFile(part)
    return walker.length


class _Walker(Extent):
    def __init__(self) -> None:
        super().__init__()
        self.length = 0
        self.next_part()

    def next_part(self) -> None:
        self._row = self._column = 0
        self._tag = self._kind = ""


class _Xlsx(_Walker):
    def __init__(self) -> None:
        super().__init__()
        self._shared: list[int] = []  # the lengths of the texts that cells refer to by number

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self._tag = name.rpartition(":")[2]
        match self._tag:
            case "c":
                self._kind, self._column = attributes.get("t", ""), self._column + 1
                if place := _REFERENCE.fullmatch(attributes.get("r", "")):
                    self._row, self._column = int(place[2]), 0
                    for letter in place[1][:9].upper():
                        self._column = self._column * 26 + ord(letter) - ord("A") + 1
            case "v" | "is" if self._row:
                self.reach(self._row, self._column)
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            case "si":
                self._kind = "shared"
                self._shared.append(0)
            case "sheetData":
                self.next_sheet()

    def text(self, text: str) -> None:
        if self._kind == "shared":
            self._shared[-1] += len(text)
        elif self._kind == "s" and self._tag == "v" and text.strip() and int(text) < len(self._shared):
            self.length += self._shared[int(text)]


class _Ods(_Walker):
    def __init__(self) -> None:
        super().__init__()
        self._down = self._copies = 0

    def start(self, name: str, attributes: dict[str, str]) -> None:
        match name:
            case "table:table-cell" | "table:covered-table-cell":
                across = int(attributes.get("table:number-columns-repeated", 1))
                self._column += across
                # Spreadsheets pad every sheet with a million empty rows, which cost nothing.
                filled = any(key.startswith("office:") or key == "table:formula" for key in attributes)
                self._copies = self._down * across if filled else 0
                if filled:
                    self.reach(self._row, self._column)
                    self.text(attributes.get("office:string-value", "") + attributes.get("table:formula", ""))
            case "table:table-row":
                self._down = int(attributes.get("table:number-rows-repeated", 1))
                self._row, self._column = self._row + self._down, 0
            case "text:s":
                self.length += int(attributes.get("text:c", 1)) * self._copies
            case "table:table":
                self._row = 0
                self.next_sheet()

    def text(self, text: str) -> None:
        self.length += len(text) * self._copies
