"""`python -m benchmarks.queue [VISITS [SEED]]`: 10,000 visits, shared between a reader and both kinds of camera."""

import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.queue import account
from benchmarks.queue.players import Device
from benchmarks.queue.real_desk import RealDesk
from benchmarks.queue.running import run_queue

VISITS_AN_EVENT = 250


def main(visits: int = 10_000, seed: int = 1000) -> None:
    figures = {device: Counter[str]() for device in Device}
    for number, done in enumerate(range(0, visits, VISITS_AN_EVENT)):
        device = list(Device)[number % len(Device)]
        with TemporaryDirectory() as folder:
            size = min(VISITS_AN_EVENT, visits - done)
            figures[device].update(run_queue(Path(folder), RealDesk, device, size, seed + number))
    print(*(f"{name:>16}" for name in [*(device.value for device in Device), "all"]))
    for line in (account.VISITS, account.SCORED, account.CLEAN, *account.FAULTS, *account.NO_SIGN):
        each = [figures[device][line] for device in Device]
        print(*(f"{figure:>16,}" for figure in [*each, sum(each)]), "", line)
    sys.exit(any(each[line] for each in figures.values() for line in account.FAULTS))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
