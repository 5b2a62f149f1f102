"""A feed, watched. One thread grabs and another decodes only the newest frame, since drivers queue old ones."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, Queue

from scanner.decoder import decode
from scanner.feeds import Feed
from scanner.scans import DeviceState, Health, Look, Thumbnail
from scanner.vision import Grey, cv2

RETRY = 2.0  # seconds between tries to open a camera
THUMBNAIL_WIDTH = 128


class Camera:
    """Callbacks come on the camera's threads."""

    def __init__(
        self, feed: Feed, on_look: Callable[[Look], object], on_state: Callable[[DeviceState], object]
    ) -> None:
        self._feed = feed
        self._on_look = on_look
        self._on_state = on_state
        self._newest: Queue[tuple[float, Grey]] = Queue(maxsize=1)
        self._stopping = threading.Event()
        self._threads = [threading.Thread(target=job, name="camera", daemon=True) for job in (self._grab, self._decode)]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stopping.set()
        for thread in self._threads:
            thread.join(timeout=2)

    def _grab(self) -> None:
        worked = False
        while not self._stopping.is_set():
            worked = self._watch() or worked
            if not self._feed.live:
                ended = DeviceState(Health.IDLE, "video ended")
                self._on_state(ended if worked else DeviceState(Health.TROUBLE, "video unreadable"))
                return
            self._on_state(DeviceState(Health.TROUBLE, "unplugged" if worked else "not found"))
            self._stopping.wait(RETRY)

    def _watch(self) -> bool:
        """Until the frames stop. Says whether there were any."""
        seen = False
        for frame in self._feed.frames():
            if self._stopping.is_set():
                break
            if not seen:
                seen = True
                self._on_state(DeviceState(Health.GOOD, f"{frame.shape[0]}p"))
            with suppress(Empty):
                self._newest.get_nowait()
            self._newest.put((time.monotonic(), frame))
        return seen

    def _decode(self) -> None:
        while not self._stopping.is_set():
            with suppress(Empty):
                at, frame = self._newest.get(timeout=0.1)
                height, width = frame.shape
                self._on_look(Look(at, (width, height), tuple(decode(frame)), _thumbnail(frame)))


def _thumbnail(frame: Grey) -> Thumbnail:
    height = max(1, frame.shape[0] * THUMBNAIL_WIDTH // frame.shape[1])
    small = cv2.resize(frame, (THUMBNAIL_WIDTH, height), interpolation=cv2.INTER_AREA)
    return Thumbnail(THUMBNAIL_WIDTH, height, small.tobytes())
