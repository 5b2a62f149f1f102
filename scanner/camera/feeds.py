"""Where frames come from."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, Protocol

from scanner.camera.exposure import Exposure
from scanner.camera.vision import Grey, cv2

WANTED_SIZE = (1920, 1080)
USUAL_RATE = 30  # frames a second

Wanted = Callable[[], bool]


def always() -> bool:
    return True


class Feed(Protocol):
    """A feed is a source of grey frames."""

    @property
    def live(self) -> bool:
        """Whether frames that stop may come again."""
        ...

    def frames(self, wanted: Wanted = always) -> Iterator[Grey]:
        """At the pace of the real thing. None at all if it cannot be opened. Those not `wanted` may be left out."""
        ...


@dataclass(frozen=True)
class Webcam:
    """A webcam is a camera of this laptop, by its place in the system's list."""

    index: int
    exposure: Exposure = field(default_factory=Exposure, compare=False)
    live: ClassVar[bool] = True

    def frames(self, wanted: Wanted = always) -> Iterator[Grey]:
        capture = cv2.VideoCapture(self.index)
        # Uncompressed 1080p is too much for USB 2, and comes at a few frames a second.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE[1])
        try:
            for frame in _read(capture, wanted, 0):
                self.exposure.adjust(capture)
                yield frame
        finally:
            self.exposure.restore(capture)
            capture.release()


@dataclass(frozen=True)
class VideoFile:
    """A video file stands in for a camera."""

    path: Path
    paced: bool = True
    live: ClassVar[bool] = False

    def frames(self, wanted: Wanted = always) -> Iterator[Grey]:
        capture = self._open()
        try:
            yield from _read(capture, wanted, _interval(capture) if self.paced else 0)
        finally:
            capture.release()

    @property
    def interval(self) -> float:
        """Seconds between frames."""
        return _interval(self._open())

    def _open(self) -> cv2.VideoCapture:
        # An absolute path, so that FFmpeg never takes a name for a network address.
        return cv2.VideoCapture(str(self.path.resolve()))


def _interval(capture: cv2.VideoCapture) -> float:
    rate = capture.get(cv2.CAP_PROP_FPS)
    return 1 / (rate if rate > 0 else USUAL_RATE)


def _read(capture: cv2.VideoCapture, wanted: Wanted, interval: float) -> Iterator[Grey]:
    """Every frame is grabbed, or the driver would queue old ones. Unpacking one is what costs."""
    due = time.monotonic()
    while capture.grab():
        if wanted() and (frame := capture.retrieve()[1]) is not None:
            yield cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
        due += interval
        time.sleep(max(0, due - time.monotonic()))
