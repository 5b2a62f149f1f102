"""Opens the kiosk through the Linux launcher in real terminals under Xvfb, and works it with raw key codes.

It needs Debian's xvfb, openbox, xdotool, wmctrl, xclip, x11-xkb-utils, dbus and libglib2.0-bin, and the terminals.
Each run leaves its screenshots in a new folder under FOLDER.
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from deploy.terminals import TERMINALS
from harness.terminals.checks import CHECKS
from harness.terminals.laptop import laptop_with
from harness.x11 import CheckFailed

USUAL = ["gnome-terminal", "konsole", "xfce4-terminal", "xterm", "kitty"]


def passes(terminal: str, check: str, run: Path) -> bool:
    (folder := run / f"{terminal}-{check}").mkdir()
    failure = None
    with laptop_with(terminal, folder) as laptop:
        try:
            with laptop.kiosk() as launcher:
                CHECKS[check](laptop, launcher)
        except CheckFailed as error:
            failure = error
    print(f"{terminal:16}{check:14}{f'FAILED: {failure}' if failure else 'passed'}", flush=True)
    return failure is None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--terminals", nargs="+", choices=TERMINALS, default=USUAL)
    parser.add_argument("--checks", nargs="+", choices=CHECKS, default=list(CHECKS))
    asked = parser.parse_args()
    if missing := [
        name for name in (*asked.terminals, "Xvfb", "openbox", "xdotool", "wmctrl", "xclip") if not shutil.which(name)
    ]:
        sys.exit(f"Install these first: {', '.join(missing)}")
    asked.folder.mkdir(parents=True, exist_ok=True)
    run = Path(tempfile.mkdtemp(prefix="run-", dir=asked.folder)).resolve()
    results = [passes(terminal, check, run) for terminal in asked.terminals for check in asked.checks]
    print(f"{sum(results)} of {len(results)} passed. The screenshots are in {run}.")
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
