"""The camera and the serial reader, each on its own thread."""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from kiosk.core.device_choice import CameraChoice, ReaderChoice, camera_asked_for
from kiosk.core.laptop import Laptop
from kiosk.core.logs import traced
from scanner.camera.webcams import refresh_camera_list
from scanner.reader.serial_reader import Connection, SerialReader
from scanner.scans import DeviceProblem, DeviceState, Health, Look, failure

if TYPE_CHECKING:
    from scanner.camera.camera import Camera
    from scanner.camera.deck import CodeDeck
    from scanner.camera.feeds import Feed

READER, CAMERA = "Reader", "Camera"  # their names among the statuses
OFF = DeviceState.of(DeviceProblem.OFF)


@dataclass(frozen=True)
class Listeners:
    """Callbacks for what the devices report, called from the devices' threads."""

    heard: Callable[[Connection, str], object]  # a serial device's characters, as they come
    closed: Callable[[Connection], object]
    looked: Callable[[Look], object]
    status: Callable[[str, DeviceState], object]
    failed: Callable[[Exception], object]  # an error that nobody expected


class Devices:
    """Starts, switches and stops the camera and the serial reader."""

    def __init__(self, listeners: Listeners, laptop: Laptop) -> None:
        self._listeners = listeners
        self._laptop = laptop
        self.reader = ReaderChoice(port="off")  # what is in use
        self.camera: CameraChoice | Feed | Path = CameraChoice(on=False)  # likewise
        self.deck: CodeDeck | None = None  # the codes that the camera may expect, which it takes up at its next frame
        self._reader: SerialReader | None = None
        self._camera: Camera | None = None
        self._camera_turn = 0
        self._numbered: dict[str, CameraChoice] = {}  # the camera that --camera N turned out to be
        self._switching = threading.Lock()

    def use_reader(self, choice: ReaderChoice) -> None:
        self.reader = choice
        if self._reader:
            self._reader.stop()
            self._reader = None
        if choice.port == "off":
            self._listeners.status(READER, OFF)
            return
        self._reader = SerialReader(
            choice.port,
            on_text=self._listeners.heard,
            on_state=lambda state: self._report(READER, state),
            baud=choice.baud,
            identity=choice.device,
            on_close=self._listeners.closed,
        )
        self._reader.start()

    @property
    def camera_on(self) -> bool:
        return not isinstance(self.camera, CameraChoice) or self.camera.on

    def use_camera(self, wish: "str | CameraChoice | Feed | None") -> None:
        """Text is as in --camera, and None is the camera last chosen. It opens in the background."""
        if wish is None or isinstance(wish, str):
            self.camera = self._numbered.get(wish or "") or camera_asked_for(wish, self._laptop)
        else:
            self.camera = wish
        self._camera_turn += 1
        self._listeners.status(CAMERA, DeviceState(Health.IDLE, "starting") if self.camera_on else OFF)
        job = partial(self._switch_camera, self.camera if self.camera_on else None, self._camera_turn, wish)
        threading.Thread(target=job, daemon=True).start()

    def choose_camera(self, choice: CameraChoice) -> None:
        """Use this camera from now on, and at each start with no --camera."""
        self.use_camera(choice)
        self._laptop.remember(choice)

    def tick(self) -> None:
        """Keep the list of cameras current. Call it from the main thread, with the camera on or off."""
        with suppress(ImportError):  # the camera reports a library that will not load
            refresh_camera_list()

    def stop(self) -> None:
        self.use_reader(ReaderChoice(port="off"))
        self._camera_turn += 1
        self._switch_camera(None, self._camera_turn)

    def _switch_camera(self, choice: "CameraChoice | Feed | Path | None", turn: int, wish: object = None) -> None:
        def tell(listener: Callable[..., object], *news: object) -> None:
            if turn == self._camera_turn:  # a camera that was replaced has no say
                listener(*news)

        with self._switching:
            if turn != self._camera_turn:
                return
            if self._camera:
                self._camera.stop()
                self._camera = None
            if choice is None:
                return
            try:
                from scanner.camera.camera import Camera

                self._camera = Camera(
                    feed := feed_of(choice),
                    on_look=partial(tell, self._listeners.looked),
                    on_state=partial(tell, self._camera_changed, feed, wish),
                    deck=lambda: self.deck,
                    on_error=partial(tell, self._listeners.failed),
                )
                self._camera.start()
            except Exception as error:  # OpenCV may not even load, and the readers must go on working
                self._camera = None
                tell(self._report, CAMERA, failure(error))

    def _camera_changed(self, feed: "Feed", wish: object, state: DeviceState) -> None:
        """Once a camera has given a picture, it is the one that is meant, whatever becomes of its number."""
        from scanner.camera.feeds import Webcam

        self._report(CAMERA, state)
        if not isinstance(feed, Webcam):
            return
        asked, found = self.camera, CameraChoice(index=feed.index, identity=feed.identity)
        if state.health is Health.GOOD and found != asked:
            self.camera = found
            if isinstance(wish, str):
                self._numbered[wish] = found
            elif self._laptop.recall(CameraChoice) == asked:
                with traced(OSError):
                    self._laptop.remember(found)

    def _report(self, name: str, state: DeviceState) -> None:
        """A device reports a failure while it handles the error, which the log needs too."""
        self._listeners.status(name, state)
        if isinstance(error := sys.exception(), Exception) and state._replace(device="") == failure(error):
            self._listeners.failed(error)


def feed_of(choice: "CameraChoice | Feed | Path") -> "Feed":
    from scanner.camera.feeds import VideoFile, Webcam

    if isinstance(choice, CameraChoice):
        return Webcam(choice.index, choice.identity)
    return VideoFile(choice) if isinstance(choice, Path) else choice
