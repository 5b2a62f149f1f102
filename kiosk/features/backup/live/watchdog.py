"""Runs a program for as long as its own standard input stays open.

A killed kiosk can tidy nothing, but the system closes its pipes, on Linux, macOS and Windows alike.
"""

import os
import subprocess
import sys
import threading
from contextlib import suppress

GRACE = 3.0  # seconds


def watch(command: list[str]) -> int:
    program = subprocess.Popen(command, stdin=subprocess.DEVNULL)

    def stop_at_end_of_input() -> None:
        os.read(0, 1)
        program.terminate()
        with suppress(subprocess.TimeoutExpired):
            program.wait(GRACE)
        program.kill()

    threading.Thread(target=stop_at_end_of_input, daemon=True).start()
    return program.wait()


if __name__ == "__main__":
    sys.exit(watch(sys.argv[1:]))
