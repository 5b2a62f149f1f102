"""Tries the Windows bundle under Wine, from its installer to its removal.

FOLDER holds Wine's Windows, which later runs reuse. The variable WINE names the program, if that is not `wine`.
It also needs Debian's xvfb, openbox, xdotool, wmctrl and x11-xkb-utils.

Without the step `install`, it installs only if it must, and otherwise copies the checkout's code over the installed
one, which is much quicker. `update` and `remove` need the event that `commands` makes.
"""

import argparse
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from deploy.manifest import PACKAGES
from harness.wine import steps
from harness.wine.console import count_in_console
from harness.wine.prefix import Wine, copy_from_checkout
from harness.x11 import CheckFailed, desktop

STEPS: dict[str, Callable[..., None]] = {
    "install": steps.install,
    "opencv": steps.find_media_foundation,
    "commands": steps.count_a_card,
    "console": count_in_console,
    "tests": steps.run_tests,
    "update": steps.update,
    "remove": steps.remove,
}


def passes(name: str, step: Callable[[], None]) -> bool:
    print(f"== {name}", flush=True)
    began = time.monotonic()
    try:
        step()
    except CheckFailed as failure:
        print(f"   FAILED: {failure}", flush=True)
        return False
    print(f"   passed in {time.monotonic() - began:.0f} s", flush=True)
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--steps", nargs="+", choices=STEPS, default=list(STEPS))
    parser.add_argument("--pytest", nargs=argparse.REMAINDER, default=steps.TESTS, help="arguments for `tests`")
    asked = parser.parse_args()
    asked.folder.mkdir(parents=True, exist_ok=True)
    wine = Wine(asked.folder.resolve())
    chosen = {name: partial(step, wine) for name, step in STEPS.items() if name in asked.steps and name != "install"}
    if "tests" in chosen:
        chosen["tests"] = partial(steps.run_tests, wine, asked.pytest)
    with desktop() as screen, wine.booted(screen.display):
        site_packages = wine.home / "python" / "Lib" / "site-packages"
        if "install" not in asked.steps and site_packages.exists():
            copy_from_checkout(PACKAGES, site_packages)
        elif not passes("install", partial(steps.install, wine)):
            sys.exit(1)
        results = [passes(name, step) for name, step in chosen.items()]  # one failure says nothing about the rest
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
