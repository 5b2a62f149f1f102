"""Card lists past the stated limits."""

import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path

import xlsxwriter

HEADER = ["name", "team", "symbol", "points"]
CARD = ["A", "hero", "rock", "1"]


def text(path: Path, rows: str, more: str = "") -> None:
    path.write_text(f"{','.join(HEADER)}{more}\n{rows}", encoding="utf-8")


def ods_row(cells: Sequence[str], down: int = 1, across: int = 1, after: str = "") -> str:
    start = f'<table:table-cell office:value-type="string" table:number-columns-repeated="{across}">'
    inside = "".join(f"{start}<text:p>{cell}</text:p></table:table-cell>" for cell in cells)
    return f'<table:table-row table:number-rows-repeated="{down}">{inside}{after}</table:table-row>'


def ods(path: Path, rows: str) -> None:
    table = f'<table:table table:name="A">{ods_row(HEADER)}{rows}</table:table>'
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        file.writestr("content.xml", f"<office:document>{table}</office:document>")


def xlsx(path: Path, cells: Sequence[tuple[int, int, str]]) -> None:
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, HEADER)
        sheet.write_row(1, 0, CARD)
        for cell in cells:
            sheet.write_string(*cell)


SIZE, CARDS, CELLS = "20 MB", "1,000,000 cards", "2,000,000 cells"
REFUSED: dict[str, tuple[Callable[[Path], None], str]] = {
    "CSV of 21 MB": (lambda path: text(path, "A,hero,rock,1\n" * 1_500_000), SIZE),
    "CSV, too many rows": (lambda path: text(path, "É,hero,rock,1\n" * 1_000_001), CARDS),
    "CSV, too many copies": (lambda path: text(path, "A,hero,rock,1,2\n" * 500_001, ",copies"), CARDS),
    "ods of 21 MB unpacked": (lambda path: ods(path, ods_row(["x" * 21_000_000])), SIZE),
    "ods, a million repeated rows": (lambda path: ods(path, ods_row(CARD, down=1_000_001)), CELLS),
    "ods, a million repeated columns": (lambda path: ods(path, ods_row(CARD, across=1_000_000)), CELLS),
    "ods, one long text repeated": (lambda path: ods(path, ods_row(["x" * 30_000], down=100_000)), SIZE),
    "ods, one long run of spaces": (lambda path: ods(path, ods_row(['<text:s text:c="9000000000"/>'])), SIZE),
    "xlsx, one far-off cell": (lambda path: xlsx(path, [(1_048_575, 16_383, "x")]), CELLS),
    "xlsx, one long text in many cells": (lambda path: xlsx(path, [(n, 0, "x" * 30_000) for n in range(1, 999)]), SIZE),
}
