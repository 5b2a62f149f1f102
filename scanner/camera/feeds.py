"""Where frames come from."""

import os
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Protocol

from scanner.camera.exposure import Exposure
from scanner.camera.vision import Grey, cv2
from scanner.camera.webcams import ListedCamera, find_camera, webcams
from scanner.identity import Identity
from scanner.scans import DeviceProblem

WANTED_SIZE = (1920, 1080)
USUAL_FPS = 30
MIN_GRAB_INTERVAL_S = 0.01  # DirectShow's grab returns at once, new frame or not
# macOS gives up on a frame after a second, and the next may well come. A camera that has gone fails at once.
MAX_FAILED_GRABS, FRAME_TIMEOUT_S = 5, 5.0
TRIES_PAST_THE_END = 2000  # frames of a video file, about a minute
NODES = Path("/dev")

Wanted = Callable[[], bool]


def always() -> bool:
    return True


class Feed(Protocol):
    """A source of grey frames."""

    @property
    def live(self) -> bool:
        """Whether frames that stop may come again."""
        ...

    def frames(self, wanted: Wanted = always) -> Iterator[Grey]:
        """At the pace of the real thing. None at all if it cannot be opened. Those not `wanted` may be left out."""
        ...


class Webcam:
    """One camera of this laptop. `index` finds it only until its identity is known."""

    live: ClassVar[bool] = True

    def __init__(self, index: int, identity: Identity | None = None) -> None:
        self.index = index
        self.identity = identity
        self.exposure = Exposure()

    @property
    def name(self) -> str:
        return self.identity.name if self.identity else f"Camera {self.index}"

    def frames(self, wanted: Wanted = always) -> Iterator[Grey]:
        if not (camera := self._find()):
            return
        # With the backend named, OpenCV cannot try another, in whose list that index is some other camera.
        capture = cv2.VideoCapture(camera.index, camera.backend)
        try:
            if self._find() != camera:  # the list changed while it opened
                return
            _ask_for_format(capture, camera.backend)
            for frame in _live_frames(capture, wanted):
                self.exposure.adjust(capture)
                yield frame
        finally:
            self.exposure.restore(capture)
            capture.release()

    def why_no_frames(self) -> DeviceProblem:
        """OpenCV gives no reason, and only Linux has a file to ask."""
        if not (camera := self._find()):
            return DeviceProblem.UNPLUGGED if self.identity else DeviceProblem.NOT_FOUND
        node = NODES / f"video{camera.index}"
        forbidden = node.exists() and not os.access(node, os.R_OK | os.W_OK)
        return DeviceProblem.NO_PERMISSION if forbidden else DeviceProblem.WILL_NOT_OPEN

    def _find(self) -> ListedCamera | None:
        if camera := find_camera(webcams(), self.index, self.identity):
            self.identity = (self.identity or camera.identity).seen_as(camera.identity)
        return camera


@dataclass(frozen=True)
class VideoFile:
    """Stands in for a camera."""

    path: Path
    live: ClassVar[bool] = False

    def frames(self, wanted: Wanted = always) -> Iterator[Grey]:
        capture = self._open()
        try:
            interval, due = _interval(capture), time.monotonic()
            while capture.grab():
                if wanted() and (frame := _retrieve(capture)) is not None:
                    yield frame
                due += interval
                time.sleep(max(0, due - time.monotonic()))
        finally:
            capture.release()

    def every_frame(self) -> Iterator[tuple[Grey, float]]:
        """Yield each frame with its time, and never wait. Raises EOFError at a frame that cannot be decoded."""
        capture = self._open()
        try:
            interval, at = _interval(capture), 0.0
            while capture.grab() and (frame := _retrieve(capture)) is not None:
                yield frame, at
                at += interval
            # OpenCV reports such a frame just as it reports the end.
            if any(capture.grab() for _ in range(TRIES_PAST_THE_END)):
                raise EOFError
        finally:
            capture.release()

    def _open(self) -> cv2.VideoCapture:
        # An absolute path, so that FFmpeg never takes a name for a network address.
        return cv2.VideoCapture(str(self.path.resolve()))


def _interval(capture: cv2.VideoCapture) -> float:
    rate = capture.get(cv2.CAP_PROP_FPS)
    return 1 / (rate if rate > 0 else USUAL_FPS)


def _ask_for_format(capture: cv2.VideoCapture, backend: int) -> None:
    """Ask for 1080p in MJPG. Uncompressed, it is too much for USB 2, and comes at a few frames a second."""
    codec = [(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))]
    size = [(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE[0]), (cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE[1])]
    # DirectShow forgets the codec when the size is set. V4L2 offers only the sizes of the codec that it has.
    for name, value in size + codec if backend == cv2.CAP_DSHOW else codec + size:
        capture.set(name, value)


def _live_frames(capture: cv2.VideoCapture, wanted: Wanted) -> Iterator[Grey]:
    """Yield the wanted frames until the camera stops. The others are grabbed too, or the driver would queue them."""
    failed_grabs, worked_at = 0, time.monotonic()
    while failed_grabs < MAX_FAILED_GRABS and (began := time.monotonic()) - worked_at < FRAME_TIMEOUT_S:
        failed_grabs = 0 if capture.grab() else failed_grabs + 1
        if not failed_grabs:
            if not wanted():  # unpacking a frame is what costs
                worked_at = time.monotonic()
            elif (frame := _retrieve(capture)) is not None:
                yield frame
                worked_at = time.monotonic()
        time.sleep(max(0, began + MIN_GRAB_INTERVAL_S - time.monotonic()))


def _retrieve(capture: cv2.VideoCapture) -> Grey | None:
    filled, frame = capture.retrieve()
    if not filled:  # DirectShow still returns a buffer, which may hold an earlier picture
        return None
    return frame if frame.ndim == 2 else cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
