"""Card lists at the stated limits: how soon those over are refused, and how import grows below them."""

import os
import subprocess
import time
import zipfile
from collections.abc import Callable, Sequence
from multiprocessing import get_context
from pathlib import Path

import xlsxwriter

from benchmarks.rig import Cost, Rig, rig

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
    "xlsx, one far-off cell": (lambda path: xlsx(path, [(1_048_575, 16_383, "x")]), CELLS),
    "xlsx, one long text in many cells": (lambda path: xlsx(path, [(n, 0, "x" * 30_000) for n in range(1, 999)]), SIZE),
}


def refusal(bench: Rig, path: Path) -> Cost:
    started = time.perf_counter()
    child = subprocess.Popen(bench.command("cards", "import", path), env=bench.environment, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) != 1:
        raise RuntimeError(f"{path.name} was not refused with exit 1")
    return Cost(time.perf_counter() - started, usage.ru_maxrss / 1024)


def main() -> None:
    with rig() as bench:
        bench.run("init", "Benchmark")
        for name, (write, _) in REFUSED.items():
            # Apart, or the writer's memory would count as the import's.
            writer = get_context("fork").Process(target=write, args=[bench.folder / "list"])
            writer.start()
            writer.join()
            cost = refusal(bench, bench.folder / "list")
            print(f"Refuse {name}: {cost.seconds:.2f} s, {cost.megabytes:.0f} MB")
    for cards, copies in ((100_000, 1000), (1_000_000, 1000), (10_000, 1), (100_000, 1)):
        with rig() as bench:
            cost = bench.stock(cards, copies)
            print(f"Import {cards:,} cards in {cards // copies:,} rows: {cost.seconds:.1f} s, {cost.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
