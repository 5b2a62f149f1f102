"""From the command line into the full-screen kiosk."""

import os
import sys

from engine.errors import BoothError
from kiosk.app.one_kiosk import LAUNCHED_VARIABLE, AlreadyOpen
from kiosk.core.awake import staying_awake
from kiosk.core.library_noise import library_noise_to
from kiosk.core.logs import apology
from kiosk.core.session import Launch

LINUX_CONSOLE = "linux"


def colour_system(term: str, colorterm: str) -> str | None:
    """Return the colours to draw in, where Textual would take the terminal for one with 16, too few to read by."""
    if term == LINUX_CONSOLE:
        return "truecolor"  # for `linux_console` to translate
    if term and colorterm not in ("truecolor", "24bit"):
        return "256"  # xterm, screen and tmux have them, whatever they call themselves
    return None


def run_kiosk(launch: Launch) -> None:
    # That protocol reports each Shift as a key of its own, in the middle of a reader's scan.
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    os.environ.setdefault("TEXTUAL_FPS", "240")  # it draws only on a change, and at 60 a verdict waits for its turn
    sys.setswitchinterval(0.001)  # or each query of a scan may wait 5 ms for the camera's thread
    if colours := colour_system(os.environ.get("TERM", ""), os.environ.get("COLORTERM", "")):
        os.environ.setdefault("TEXTUAL_COLOR_SYSTEM", colours)
    from kiosk.app.app import KioskApp

    try:
        app = KioskApp(launch)
    except AlreadyOpen:
        if LAUNCHED_VARIABLE in os.environ:
            sys.exit(AlreadyOpen.LAUNCHER_EXIT)
        raise
    if os.environ.get("TERM") == LINUX_CONSOLE:
        from kiosk.app.linux_console import console_driver

        app.driver_class = console_driver(app.driver_class)
    with library_noise_to(launch.laptop.home / "devices.log"), staying_awake(), app.recovery.watching_threads():
        app.run()
    if app.return_code:
        raise BoothError(apology(launch.laptop.home))
