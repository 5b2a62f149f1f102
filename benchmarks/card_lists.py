"""Card lists at the stated limits: how soon those over are refused, how import grows below them, and an update."""

import os
import subprocess
import time
from multiprocessing import get_context
from pathlib import Path

import xlsxwriter

from harness.oversized_lists import REFUSED
from harness.rig import Cost, Rig, rig

EVENT_CARDS = 15_000


def refusal(bench: Rig, path: Path) -> Cost:
    started = time.perf_counter()
    child = subprocess.Popen(bench.command("cards", "import", path), env=bench.environment, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) != 1:
        raise RuntimeError(f"{path.name} was not refused with exit 1")
    return Cost(time.perf_counter() - started, usage.ru_maxrss / 1024)


def save_as_xlsx(listed: Path) -> Path:
    with xlsxwriter.Workbook(path := listed.with_suffix(".xlsx"), {"strings_to_numbers": True}) as book:
        sheet = book.add_worksheet()
        for number, line in enumerate(listed.read_text().splitlines()):
            sheet.write_row(number, 0, line.split(","))
    return path


def revise(listed: Path) -> None:
    """Every design's value changes. Of each ten, one is renamed, one gains a copy, and one is replaced."""
    header, *lines = listed.read_text().splitlines()
    revised = [header]
    for number, line in enumerate(lines):
        name, team, symbol, points, copies = line.split(",")
        if number % 10 == 0:
            name = f"The {name}"
        elif number % 10 == 1:
            copies = str(int(copies) + 1)
        elif number % 10 == 2:
            name, team = f"Newcomer {number}", "villain"
        revised.append(f"{name},{team},{symbol},{int(points) + 1},{copies}")
    listed.write_text("\n".join(revised))


def an_events_list(copies: int) -> None:
    with rig() as bench:
        costs = {"Import": bench.stock(EVENT_CARDS, copies)}
        with bench.open() as booth:
            batch = booth.ledger.batches()[0].id
        workbook = save_as_xlsx(listed := bench.folder / "cards.csv")
        revise(listed)
        costs["Update"] = bench.run("cards", "update", listed, "--batch", batch)
        with rig() as other:
            other.run("init", "Benchmark")
            costs["Import, from xlsx,"] = other.run("cards", "import", workbook)
    for job, cost in costs.items():
        size = f"{EVENT_CARDS:,} cards in {EVENT_CARDS // copies:,} rows"
        print(f"{job} {size}: {cost.seconds:.2f} s, {cost.megabytes:.0f} MB")


def main() -> None:
    for copies in (50, 1):
        an_events_list(copies)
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
