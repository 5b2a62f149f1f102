"""Runs the kiosk in this terminal, and again after a crash. A deliberate quit ends it."""

import getpass
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from deploy.one_start import only_start, say_already_open
from kiosk.app.one_kiosk import LAUNCHED_VARIABLE, AlreadyOpen

PAUSE_S = 3
SETTLED_S = 60  # after which a start counts as a good one
MAX_FAILED_STARTS = 5
# A killed kiosk leaves the terminal on its other screen, reporting the mouse and hiding the cursor.
TIDY = "\x1b[?1000l\x1b[?1003l\x1b[?1006l\x1b[?1004l\x1b[?2004l\x1b[?1049l\x1b[?7h\x1b[?25h"


def keep_open(command: list[str], pause: float = PAUSE_S) -> None:
    failed = 0
    with _keys_hidden() as hide_keys:
        while True:
            started = time.monotonic()
            code = subprocess.call(command, env=os.environ | {LAUNCHED_VARIABLE: "1"})
            if code == AlreadyOpen.LAUNCHER_EXIT:
                say_already_open()
            if code in (0, AlreadyOpen.LAUNCHER_EXIT):
                return
            hide_keys()
            if code != 1:  # with 1 it tidied up itself, and its message must stay in view
                print(TIDY, end="")
            failed = 1 if time.monotonic() - started > SETTLED_S else failed + 1
            if failed < MAX_FAILED_STARTS:
                print(f"\nCardbooth stopped. Counted visits are safe. It starts again in {pause} seconds.", flush=True)
                time.sleep(pause)
                continue
            print("\nCardbooth keeps stopping, and counts nothing. Show this window to the lead. Enter tries again.")
            if not _wait_for_enter():
                sys.exit(1)
            failed = 0


@contextmanager
def _keys_hidden() -> Iterator[Callable[[], None]]:
    """Stop the terminal from showing a scan while no kiosk reads it. Yields a function that does so again."""
    if sys.platform != "win32" and sys.stdin.isatty():  # Windows shows keys only as they are read
        import termios

        before, hidden = termios.tcgetattr(sys.stdin), termios.tcgetattr(sys.stdin)
        hidden[3] &= ~termios.ECHO
        termios.tcsetattr(sys.stdin, termios.TCSANOW, hidden)
        try:
            yield lambda: termios.tcsetattr(sys.stdin, termios.TCSANOW, hidden)
        finally:
            with suppress(termios.error):  # the window is gone
                termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)  # or unread scans would reach the shell
    else:
        yield lambda: None


def _wait_for_enter() -> bool:
    """Return False if no key can ever come."""
    if not sys.stdin.isatty():
        return bool(sys.stdin.readline())
    with suppress(EOFError, KeyboardInterrupt):  # a reader's other endings
        getpass.getpass("")
    return True


def main() -> None:
    signal.signal(signal.SIGINT, lambda *_: None)  # some readers end each scan with Ctrl+C
    with only_start(sys.argv[1:]):
        keep_open([sys.executable, "-I", "-m", "deploy.command", *sys.argv[1:]])


if __name__ == "__main__":
    main()
