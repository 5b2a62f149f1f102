"""What the devices report. No heavy imports: the kiosk starts before the camera does."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

Point = tuple[float, float]
Corners = tuple[Point, Point, Point, Point]  # of a code, clockwise from its own top left
PileOrder = tuple[str | int, ...]  # from the top down: each card's text, or a spot's number for one that was not read


class ScanError(Exception):
    """A file or device could not be read. The message names the cause and the next step."""


class Source(StrEnum):
    """The way that a scan came in. A wedge is a reader that types."""

    CAMERA = "camera"
    SERIAL = "serial"
    WEDGE = "wedge"
    TYPED = "typed"


@dataclass(frozen=True)
class Scan:
    """One code's text, from a reader, the camera or the keys."""

    text: str
    source: Source
    punched: bool | None = None  # None: cannot tell


class Fault(Enum):
    """Why a scan could not be made out."""

    NOT_TEXT = auto()  # as at a wrong baud rate
    LAYOUT = auto()  # the keyboard's layout or input method hid what was sent
    LETTERS_LOST = auto()
    MISTYPED = auto()  # by a person


@dataclass(frozen=True)
class Garbled:
    """Text that may have been a good card, and cannot be made out."""

    text: str
    source: Source
    fault: Fault


@dataclass(frozen=True)
class Ambiguous:
    """A reader sent something that may be any of these cards' own codes, or none of them."""

    text: str
    source: Source
    codes: tuple[str, ...]


Unclear = Garbled | Ambiguous


class Health(StrEnum):
    """Health says whether a device needs attention."""

    GOOD = "good"
    IDLE = "idle"  # not in use, and nothing is wrong
    TROUBLE = "trouble"


class DeviceProblem(StrEnum):
    """Why a device gives nothing. Each value is what the status line says."""

    OFF = "off"
    NO_SERIAL_READER = "keyboard type only"
    NO_SCAN_YET = "no scan yet"  # from a serial device that may or may not be a reader
    SENDS_NO_CARD = "sends no card"
    GARBLED = "garbled"
    NOT_FOUND = "not found"
    UNPLUGGED = "unplugged"
    NO_PERMISSION = "no permission"
    PORT_IN_USE = "port in use"
    WILL_NOT_OPEN = "will not open"


class DeviceState(NamedTuple):
    """How a device stands. `words` are for people, and code goes by `problem`."""

    health: Health
    words: str
    problem: DeviceProblem | None = None
    device: str = ""  # its name, if it has one

    @classmethod
    def of(cls, problem: DeviceProblem, device: str = "") -> "DeviceState":
        unused = problem in (DeviceProblem.OFF, DeviceProblem.NO_SERIAL_READER, DeviceProblem.NO_SCAN_YET)
        return cls(Health.IDLE if unused else Health.TROUBLE, problem.value, problem, device)


def failure(error: Exception) -> DeviceState:
    return DeviceState(Health.TROUBLE, f"failed ({type(error).__name__})")


@dataclass(frozen=True)
class Sighting:
    """One code that was read in a camera frame."""

    text: str
    corners: Corners  # in pixels
    punched: bool | None = None
    examining: bool = False  # a few more frames will say whether it is punched
    spot: int | None = None  # that of the Unread which it was

    @property
    def centre(self) -> Point:
        return _centre(self.corners)

    @property
    def scan(self) -> Scan:
        return Scan(self.text, Source.CAMERA, self.punched)


@dataclass(frozen=True)
class Unread:
    """A code that was located in this frame, but not read."""

    corners: Corners
    spot: int  # the same for as long as it lies there
    probably: str | None = None  # what was read there before, if it still looks like that

    @property
    def centre(self) -> Point:
        return _centre(self.corners)


class Quality(NamedTuple):
    """How large, sharp and bright the codes in view are."""

    module: float  # pixels
    sharpness: float  # the share of the print's contrast that a line one module wide keeps
    light: float  # the paper, from 0 (black) to 1 (burnt out)


class Thumbnail(NamedTuple):
    """A small grey copy of a camera frame."""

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
    unread: tuple[Unread, ...] = ()
    quality: Quality | None = None  # None with no code in view
    piles: tuple[PileOrder, ...] = ()
    withdrawn: tuple[int, ...] = ()  # spots in the last look's piles that have turned out to be no unread cards


def distinct(sightings: Iterable[Sighting]) -> list[Sighting]:
    """Each text once, in the order first seen. A hole outranks a whole target, which outranks "cannot tell"."""
    rank = {None: 0, False: 1, True: 2}
    best: dict[str, Sighting] = {}
    for sighting in sightings:
        if rank[sighting.punched] > rank[best.setdefault(sighting.text, sighting).punched]:
            best[sighting.text] = sighting
    return list(best.values())


def _centre(corners: Corners) -> Point:
    return sum(x for x, _ in corners) / 4, sum(y for _, y in corners) / 4
