"""From the command line into the full-screen kiosk."""

import os
import sys

from engine.errors import BoothError
from kiosk.core.awake import staying_awake
from kiosk.core.library_noise import library_noise_to
from kiosk.core.logs import apology
from kiosk.core.session import Launch


def run_kiosk(launch: Launch) -> None:
    # That protocol reports each Shift as a key of its own, in the middle of a reader's scan.
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    os.environ.setdefault("TEXTUAL_FPS", "240")  # it draws only on a change, and at 60 a verdict waits for its turn
    sys.setswitchinterval(0.001)  # or each query of a scan may wait 5 ms for the camera's thread
    from kiosk.app.app import KioskApp

    app = KioskApp(launch)
    with library_noise_to(launch.laptop.home / "devices.log"), staying_awake(), app.recovery.watching_threads():
        app.run()
    if app.return_code:
        raise BoothError(apology(launch.laptop.home))
