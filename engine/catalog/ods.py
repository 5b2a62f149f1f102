"""Reading an ods workbook. It is streamed, because a few bytes of it can repeat a cell a million times."""

from typing import IO
from xml.parsers.expat import ParserCreate

from engine.catalog.grid import UNSAVED_FORMULA, Cell, Merge, Workbook, check_size, error_cell

CELLS = ("table:table-cell", "table:covered-table-cell")
NUMBERS = ("float", "currency", "percentage")
NOT_CELL_TEXT = ("office:annotation", "draw:", "table:shapes")  # comments, pictures and charts


def read_ods(content: IO[bytes]) -> Workbook:
    reader, parser = _Reader(), ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = reader.start, reader.end
    parser.CharacterDataHandler = reader.text
    parser.ParseFile(content)
    return reader.book


class _Reader:
    """Follows the elements of content.xml, and puts each cell into the workbook as it ends."""

    def __init__(self) -> None:
        self.book = Workbook()
        self._style = ""
        self._hidden_styles: set[str] = set()
        self._merges: list[Merge] = []
        self._rows = self._columns = self._described_columns = range(0)
        self._cell: dict[str, str] = {}
        self._pieces: list[str] = []
        self._spaces = 0
        self._in_paragraph = False
        self._depth_skipped = 0

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if self._depth_skipped or name.startswith(NOT_CELL_TEXT):
            self._depth_skipped += 1
        elif name in CELLS:
            self._columns = _next(self._columns, attributes.get("table:number-columns-repeated"))
            self._cell, self._pieces = attributes, []
        elif name.startswith("text:"):
            self._start_text(name, attributes)
        else:
            self._start_layout(name, attributes)

    def text(self, text: str) -> None:
        if self._in_paragraph and not self._depth_skipped:
            self._pieces.append(text)

    def end(self, name: str) -> None:
        if self._depth_skipped:
            self._depth_skipped -= 1
        elif name == "text:p":
            self._in_paragraph = False
        elif name in CELLS:
            self._end_cell()
        elif name == "table:table":
            for merge in self._merges:
                self.book.merge(merge)

    def _start_text(self, name: str, attributes: dict[str, str]) -> None:
        match name:
            case "text:p":
                self._in_paragraph = True
                self._pieces.append("\n" if self._pieces else "")
            case "text:line-break":
                self._pieces.append("\n")
            case "text:tab":
                self._pieces.append(" ")
            case "text:s":
                spaces = max(0, int(attributes.get("text:c", 1)))
                self._spaces += spaces
                check_size(self._spaces)
                self._pieces.append(" " * spaces)

    def _start_layout(self, name: str, attributes: dict[str, str]) -> None:
        hidden = attributes.get("table:visibility", "visible") != "visible"
        match name:
            case "table:table-row":
                self._rows, self._columns = _next(self._rows, attributes.get("table:number-rows-repeated")), range(0)
                if hidden:
                    self.book.sheets[-1].hidden_rows.append(self._rows)
            case "table:table-column":
                repeats = attributes.get("table:number-columns-repeated")
                self._described_columns = _next(self._described_columns, repeats)
                if hidden:
                    self.book.sheets[-1].hidden_columns.append(self._described_columns)
            case "table:table":
                hidden = attributes.get("table:style-name") in self._hidden_styles
                self.book.add_sheet(attributes.get("table:name", "Sheet"), hidden)
                self._rows, self._described_columns, self._merges = range(0), range(0), []
            case "style:style":
                self._style = attributes.get("style:name", "")
            case "style:table-properties" if attributes.get("table:display") == "false":
                self._hidden_styles.add(self._style)

    def _end_cell(self) -> None:
        if cell := _text(self._cell, self._pieces):
            self.book.fill(self._rows, self._columns, cell)
        down = int(self._cell.get("table:number-rows-spanned", 1))
        across = int(self._cell.get("table:number-columns-spanned", 1))
        if down > 1 or across > 1:
            top, left = self._rows.start, self._columns.start
            self._merges.append(Merge(range(top, top + down), range(left, left + across)))


def _next(last: range, repeats: str | None) -> range:
    return range(last.stop, last.stop + max(1, int(repeats or 1)))


def _text(attributes: dict[str, str], pieces: list[str]) -> str:
    kind, shown = attributes.get("office:value-type"), "".join(pieces)
    if attributes.get("calcext:value-type") == "error":
        return error_cell(shown)
    if kind in NUMBERS and "office:value" in attributes:
        value = f"{float(attributes['office:value']):.15g}"
        # A long number is shown rounded, as 1.23E+11, only because its column is narrow.
        return value if shown == value or "E+" in shown else Cell(value, shown)
    if kind in ("date", "time"):
        return Cell(attributes.get(f"office:{kind}-value", shown), shown)
    if kind is None and not pieces and "table:formula" in attributes:  # one that gives empty text has a paragraph
        return UNSAVED_FORMULA
    return shown or attributes.get("office:string-value", "")
