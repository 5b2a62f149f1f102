"""Stops a second start from opening a window over the working kiosk, where scans would go uncounted."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from engine.store.database import Busy, StoreError
from engine.store.locks import locked
from kiosk.core.laptop import home_folder

ALREADY_OPEN = "Cardbooth is already open. Switch to its window."


@contextmanager
def only_start(arguments: list[str]) -> Iterator[None]:
    """Exit if a launcher with the same arguments is running. It exits with 0, or a terminal may keep its window."""
    name = hashlib.sha256(repr([arguments, os.environ.get("CARDBOOTH_EVENT")]).encode()).hexdigest()[:8]
    with ExitStack() as held:
        with suppress(StoreError, OSError):  # the kiosk must open on a full disk, and has a lock of its own
            try:
                held.enter_context(locked(home_folder() / f"launcher-{name}.lock", 0))
            except Busy:
                say_already_open()
                sys.exit(0)
        yield


def say_already_open() -> None:
    print(ALREADY_OPEN, file=sys.stderr)
    if notify := shutil.which("notify-send"):  # a start from the desktop's menu has nowhere to print
        subprocess.Popen([notify, ALREADY_OPEN], stderr=subprocess.DEVNULL)
