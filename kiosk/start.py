"""From the command line into the full-screen kiosk."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from engine.errors import BoothError
from kiosk.booth.awake import staying_awake
from kiosk.booth.error_log import ErrorLog
from kiosk.booth.laptop import Laptop


@dataclass(frozen=True)
class Launch:
    event: Path
    laptop: Laptop
    serial: str | None = None
    camera: str | None = None
    practice: bool = False
    recover: bool = False  # from unexpected errors. Without it they end the kiosk, as a test needs


def run_kiosk(launch: Launch) -> None:
    # That protocol reports each Shift as a key of its own, in the middle of a reader's scan.
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    os.environ.setdefault("TEXTUAL_FPS", "240")  # it draws only on a change, and at 60 a verdict waits for its turn
    sys.setswitchinterval(0.001)  # or each query of a scan may wait 5 ms for the camera's thread
    from kiosk.app import KioskApp

    app = KioskApp(launch)
    with library_noise_to(launch.laptop.home / "devices.log"), staying_awake(), app.recovery.watching_threads():
        app.run()
    if app.return_code:
        raise BoothError(ErrorLog(launch.laptop.home).apology)


@contextmanager
def library_noise_to(log: Path | None) -> Iterator[None]:
    """ALSA, libjpeg and zbar write to descriptor 2, where Textual draws. Give Textual a copy of its own."""
    original = sys.stderr
    with os.fdopen(os.dup(2), "w", encoding="utf-8") as terminal, (log or Path(os.devnull)).open("wb") as noise:
        sys.stderr = sys.__stderr__ = terminal  # type: ignore[misc]
        os.dup2(noise.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(terminal.fileno(), 2)
            sys.stderr = sys.__stderr__ = original  # type: ignore[misc,assignment]
