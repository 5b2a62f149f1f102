"""One run of the kiosk, as its screens and services see it."""

from dataclasses import dataclass
from pathlib import Path

from kiosk.core.laptop import Laptop


@dataclass(frozen=True)
class Launch:
    event: Path
    laptop: Laptop
    serial: str | None = None
    camera: str | None = None
    practice: bool = False
    recover: bool = False  # from unexpected errors. Without it they end the kiosk, as a test needs
