"""Card lists at the stated limits: how soon those over are refused, and how import grows below them."""

import os
import subprocess
import time
from multiprocessing import get_context
from pathlib import Path

from harness.oversized_lists import REFUSED
from harness.rig import Cost, Rig, rig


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
