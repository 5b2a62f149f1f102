"""Where frames come from."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Protocol

from scanner.vision import Grey, cv2

WANTED_SIZE = (1920, 1080)


class Feed(Protocol):
    @property
    def live(self) -> bool:
        """Whether frames that stop may come again."""
        ...

    def frames(self) -> Iterator[Grey]:
        """At the pace of the real thing. None at all if it cannot be opened."""
        ...


@dataclass(frozen=True)
class Webcam:
    index: int
    live: ClassVar[bool] = True

    def frames(self) -> Iterator[Grey]:
        capture = cv2.VideoCapture(self.index)
        # Uncompressed 1080p is too much for USB 2, and comes at a few frames a second.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE[1])
        return _read(capture)


@dataclass(frozen=True)
class VideoFile:
    path: Path
    paced: bool = True
    live: ClassVar[bool] = False

    def frames(self) -> Iterator[Grey]:
        # An absolute path, so that FFmpeg never takes a name for a network address.
        capture = cv2.VideoCapture(str(self.path.resolve()))
        rate = capture.get(cv2.CAP_PROP_FPS)
        interval, due = 1 / (rate if rate > 0 else 30), time.monotonic()
        for frame in _read(capture):
            yield frame
            if self.paced:
                due += interval
                time.sleep(max(0, due - time.monotonic()))


def _read(capture: cv2.VideoCapture) -> Iterator[Grey]:
    try:
        while (frame := capture.read()[1]) is not None:
            yield cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
    finally:
        capture.release()
