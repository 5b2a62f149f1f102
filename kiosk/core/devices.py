"""The camera and the serial reader, each on its own thread."""

import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from kiosk.core.device_choice import CameraChoice, ReaderChoice
from kiosk.core.laptop import Laptop
from scanner.reader.serial_reader import SerialReader
from scanner.scans import DeviceState, Health, Look, Problem, failure

if TYPE_CHECKING:
    from scanner.camera.camera import Camera
    from scanner.camera.deck import Deck
    from scanner.camera.feeds import Feed

READER, CAMERA = "Reader", "Camera"  # their names among the statuses
OFF = DeviceState.of(Problem.OFF)


@dataclass(frozen=True)
class Listeners:
    """These are told what the devices report, from the devices' threads."""

    heard: Callable[[str], object]  # a serial reader's characters, as they come
    looked: Callable[[Look], object]
    status: Callable[[str, DeviceState], object]
    failed: Callable[[Exception], object]  # an error that nobody expected


class Devices:
    """This starts, switches and stops the camera and the serial reader."""

    def __init__(self, listeners: Listeners, laptop: Laptop) -> None:
        self._listeners = listeners
        self._laptop = laptop
        self.reader = ReaderChoice(port="off")  # what is in use
        self.camera = "off"  # likewise, as in --camera
        self.deck: Deck | None = None  # the codes that the camera may expect, which it takes up at its next frame
        self._reader: SerialReader | None = None
        self._camera: Camera | None = None
        self._camera_turn = 0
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
            usb_id=choice.usb_id,
        )
        self._reader.start()

    def use_camera(self, choice: "str | Feed | None") -> None:
        """An index, a video's path, "off", a feed, or None for the one last chosen. It opens in the background."""
        choice = choice or self._laptop.recall(CameraChoice).as_option
        self.camera = choice if isinstance(choice, str) else "practice"
        self._camera_turn += 1
        self._listeners.status(CAMERA, OFF if choice == "off" else DeviceState(Health.IDLE, "starting"))
        threading.Thread(target=self._switch_camera, args=(choice, self._camera_turn), daemon=True).start()

    def choose_camera(self, laptop: Laptop, index: int) -> None:
        """From now on, and at each start with no --camera."""
        self.use_camera(str(index))
        laptop.remember(CameraChoice(index=index))

    def stop(self) -> None:
        self.use_reader(ReaderChoice(port="off"))
        self._camera_turn += 1
        self._switch_camera("off", self._camera_turn)

    def _switch_camera(self, choice: "str | Feed", turn: int) -> None:
        def tell(listener: Callable[..., object], *news: object) -> None:
            if turn == self._camera_turn:  # a camera that was replaced has no say
                listener(*news)

        with self._switching:
            if turn != self._camera_turn:
                return
            if self._camera:
                self._camera.stop()
                self._camera = None
            if choice == "off":
                return
            try:
                from scanner.camera.camera import Camera

                self._camera = Camera(
                    _feed(choice),
                    on_look=partial(tell, self._listeners.looked),
                    on_state=partial(tell, self._report, CAMERA),
                    deck=lambda: self.deck,
                    on_error=partial(tell, self._listeners.failed),
                )
                self._camera.start()
            except Exception as error:  # OpenCV may not even load, and the readers must go on working
                self._camera = None
                tell(self._report, CAMERA, failure(error))

    def _report(self, name: str, state: DeviceState) -> None:
        """A device reports a failure while it handles the error, which the log needs too."""
        self._listeners.status(name, state)
        if isinstance(error := sys.exception(), Exception) and state == failure(error):
            self._listeners.failed(error)


def _feed(choice: "str | Feed") -> "Feed":
    from scanner.camera.feeds import VideoFile, Webcam

    if isinstance(choice, str):
        return Webcam(int(choice)) if choice.isdecimal() else VideoFile(Path(choice))
    return choice
