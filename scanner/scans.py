"""What the devices report. No heavy imports: the kiosk starts before the camera does."""

from dataclasses import dataclass
from enum import StrEnum

Point = tuple[float, float]
Corners = tuple[Point, Point, Point, Point]  # of a code, clockwise from its own top left


class ScanError(Exception):
    """A file or device could not be read. The message names the cause and the next step."""


class Source(StrEnum):
    CAMERA = "camera"
    SERIAL = "serial"
    WEDGE = "wedge"
    TYPED = "typed"


@dataclass(frozen=True)
class Scan:
    text: str
    source: Source
    punched: bool | None = None  # None: cannot tell


class Health(StrEnum):
    GOOD = "good"
    IDLE = "idle"  # not in use, and nothing is wrong
    TROUBLE = "trouble"


@dataclass(frozen=True)
class DeviceState:
    health: Health
    words: str


@dataclass(frozen=True)
class Sighting:
    text: str
    corners: Corners  # in pixels
    punched: bool | None = None

    @property
    def centre(self) -> Point:
        return sum(x for x, _ in self.corners) / 4, sum(y for _, y in self.corners) / 4

    @property
    def scan(self) -> Scan:
        return Scan(self.text, Source.CAMERA, self.punched)


@dataclass(frozen=True)
class Thumbnail:
    width: int
    height: int
    greys: bytes  # row by row


@dataclass(frozen=True)
class Look:
    """What one camera frame held."""

    at: float  # monotonic seconds, when it was grabbed
    size: tuple[int, int]
    sightings: tuple[Sighting, ...]
    thumbnail: Thumbnail
