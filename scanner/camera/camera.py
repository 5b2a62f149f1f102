"""A feed, watched. One thread grabs and another decodes, and `Pacing` says which frames pass between them."""

import threading
import time
from collections.abc import Callable
from queue import Empty, SimpleQueue

from scanner.camera.deck import NO_DECK, CodeDeck
from scanner.camera.feeds import Feed, Webcam
from scanner.camera.tracker import Tracker
from scanner.camera.vision import Grey
from scanner.scans import DeviceProblem, DeviceState, Health, Look, failure

RETRY = 2.0  # seconds between tries to open a camera
REST = 0.2  # seconds between looks at a scene in which nothing happens
BACKLOG, BACKLOG_STEP_S = 15, 0.05  # frames that may wait while cards are dealt, and the least time between them
OPENING, STALLED = 25.0, 5.0  # seconds without a frame that are trouble, at first and later


class Pacing:
    """Chooses the frames to decode. Mostly one may wait, but a pile's cards would be lost in a moment's hold-up."""

    def __init__(self) -> None:
        self.rest_until = self.taken_at = float("-inf")
        self._dealing = False

    def wants(self, now: float, waiting: int) -> bool:
        if self._dealing and 0 < waiting < BACKLOG:
            return now - self.taken_at >= BACKLOG_STEP_S
        return not waiting and now >= self.rest_until

    def follow(self, tracker: Tracker, at: float) -> None:
        self.rest_until, self._dealing = at + REST if tracker.at_rest else 0, tracker.dealing


class Camera:
    """Looks at a feed's frames, and reports them. Callbacks come on one of the camera's threads."""

    def __init__(
        self,
        feed: Feed,
        on_look: Callable[[Look], object],
        on_state: Callable[[DeviceState], object],
        deck: Callable[[], CodeDeck | None] = lambda: None,
        on_error: Callable[[Exception], object] = lambda error: None,
    ) -> None:
        self._feed = feed
        self._deck = deck
        self._on_look = on_look
        self._on_state = on_state
        self._on_error = on_error
        self._state: DeviceState | None = None
        # States queue behind frames, so that a last frame cannot make a dead camera look well.
        self._news: SimpleQueue[tuple[float, Grey] | DeviceState] = SimpleQueue()
        self._pacing = Pacing()
        self._stopping = threading.Event()
        self._threads = [threading.Thread(target=job, name="camera", daemon=True) for job in (self._grab, self._decode)]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._news.put(DeviceState.of(DeviceProblem.OFF))
        for thread in self._threads:
            thread.join(timeout=2)

    def _grab(self) -> None:
        worked = False
        while not self._stopping.is_set():
            try:
                for frame in self._feed.frames(self._wants_frame):
                    if self._stopping.is_set():
                        return
                    worked = True
                    if self._wants_frame():
                        self._pacing.taken_at = at = time.monotonic()
                        self._news.put((at, frame))
                self._news.put(self._ending(worked))
            except Exception as error:  # a driver can raise anything, and the readers must go on working
                self._news.put(failure(error))
                self._on_error(error)
            if not self._feed.live:
                return
            self._stopping.wait(RETRY)

    def _wants_frame(self) -> bool:
        return self._stopping.is_set() or self._pacing.wants(time.monotonic(), self._news.qsize())

    def _ending(self, worked: bool) -> DeviceState:
        if isinstance(self._feed, Webcam):
            return DeviceState.of(self._feed.why_no_frames())
        if self._feed.live:
            return DeviceState.of(DeviceProblem.UNPLUGGED if worked else DeviceProblem.NOT_FOUND)
        return DeviceState(Health.IDLE, "video ended") if worked else DeviceState(Health.TROUBLE, "video unreadable")

    def _decode(self) -> None:
        tracker = Tracker()
        while (news := self._next()) and not self._stopping.is_set():
            if isinstance(news, DeviceState):
                self._report(news)
                continue
            at, frame = news
            try:
                look = tracker.look(frame, at, self._deck() or NO_DECK)
                if isinstance(self._feed, Webcam):
                    self._feed.exposure.meter(look)
                self._pacing.follow(tracker, at)
                self._report(DeviceState(Health.GOOD, f"{frame.shape[0]}p"))
                self._on_look(look)
            except Exception as error:
                self._report(failure(error))
                tracker, self._pacing.rest_until = Tracker(), time.monotonic() + RETRY

    def _next(self) -> tuple[float, Grey] | DeviceState:
        timeout = OPENING if self._state is None else STALLED if self._state.health is Health.GOOD else None
        try:
            return self._news.get(timeout=timeout)
        except Empty:
            return DeviceState(Health.TROUBLE, "no picture")

    def _report(self, state: DeviceState) -> None:
        if isinstance(self._feed, Webcam):
            state = state._replace(device=self._feed.name)
        if state != self._state:
            self._state = state
            self._on_state(state)
