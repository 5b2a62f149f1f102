"""Tries the Linux bundle on a laptop in QEMU, with a real kernel's drivers for sticks, a reader and a camera.

FOLDER keeps the laptop's disks. A later run copies the checkout's code over the installed one, unless it is given
the step `install`, which a change of libraries needs. With no STEP, all are run.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness.qemu.debian import build_debian
from harness.qemu.desk import VirtualDesk
from harness.qemu.host import CheckFailed
from harness.qemu.machine import VirtualLaptop
from harness.qemu.setup import install, start_afresh
from harness.qemu.steps import STEPS


@contextmanager
def timed(title: str | None) -> Iterator[None]:
    print(f"== {title}", flush=True)
    began = time.monotonic()
    yield
    print(f"   passed in {time.monotonic() - began:.0f} s", flush=True)


def run_steps(folder: Path, names: list[str]) -> None:
    (folder / "host").mkdir(parents=True, exist_ok=True)
    if not (folder / "debian.img").exists():
        with timed("Build Debian"):
            build_debian(folder)
    if "install" in names or not (folder / "second.qcow2").exists():
        with timed("Install from a FAT32 stick, and cut the power"):
            install(folder)
    laptop = VirtualLaptop(folder, "first")
    try:
        with timed("Boot, and make an event"):
            start_afresh(laptop)
            desk = VirtualDesk(laptop)
        for name, step in STEPS.items():
            if name in names:
                with timed(step.__doc__):
                    step(desk)
    finally:
        laptop.cut_power()


def main() -> None:
    known = ["install", *STEPS]
    parser = argparse.ArgumentParser(prog="python -m harness.qemu", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("steps", nargs="*", metavar="STEP", help=", ".join(known))
    asked = parser.parse_args()
    if unknown := set(asked.steps) - set(known):
        parser.error(f"there is no step called {unknown.pop()}")
    try:
        run_steps(asked.folder.resolve(), asked.steps or known)
    except CheckFailed as failure:
        sys.exit(f"FAILED: {failure}")


if __name__ == "__main__":
    main()
