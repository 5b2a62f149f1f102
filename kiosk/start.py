"""From the command line into the full-screen kiosk."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from kiosk.booth.laptop import Laptop


@dataclass(frozen=True)
class Launch:
    event: Path
    laptop: Laptop
    serial: str | None = None
    camera: str | None = None
    practice: bool = False


def run_kiosk(launch: Launch) -> None:
    # That protocol reports each Shift as a key of its own, in the middle of a reader's scan.
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    from kiosk.app import KioskApp

    app = KioskApp(launch)
    with _library_noise_to(launch.laptop.home / "devices.log"):
        app.run()
    sys.exit(app.return_code)


@contextmanager
def _library_noise_to(log: Path) -> Iterator[None]:
    """ALSA, libjpeg and zbar write to descriptor 2, where Textual draws. Give Textual a copy of its own."""
    original = sys.stderr
    with os.fdopen(os.dup(2), "w", encoding="utf-8") as terminal, log.open("wb") as noise:
        sys.stderr = sys.__stderr__ = terminal  # type: ignore[misc]
        os.dup2(noise.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(terminal.fileno(), 2)
            sys.stderr = sys.__stderr__ = original  # type: ignore[misc,assignment]
