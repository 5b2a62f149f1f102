"""The camera and the serial reader, as messages to the app."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import NonNegativeInt
from textual.message import Message

from engine import codes
from kiosk.booth.laptop import Laptop, Preferences
from scanner.scans import DeviceState, Health, Look, Scan, failure
from scanner.serial_reader import SerialReader

if TYPE_CHECKING:
    from scanner.camera import Camera
    from scanner.feeds import Feed

OFF = DeviceState(Health.IDLE, "off")


@dataclass
class Scanned(Message):
    scan: Scan


@dataclass
class Looked(Message):
    look: Look


@dataclass
class StatusChanged(Message):
    """Sets one item of the status bar, from any thread. A `state` of None removes it."""

    name: str
    state: DeviceState | None


class CameraChoice(Preferences):
    topic = "camera"
    index: NonNegativeInt = 0


class Devices:
    def __init__(self, post: Callable[[Message], object]) -> None:
        self._post = post
        self._reader: SerialReader | None = None
        self._camera: Camera | None = None
        self._camera_turn = 0
        self._switching = threading.Lock()

    def use_reader(self, port: str | None) -> None:
        """A port, "off", or None to find a USB one."""
        if self._reader:
            self._reader.stop()
            self._reader = None
        if port == "off":
            self._post(StatusChanged("Reader", OFF))
            return
        self._reader = SerialReader(
            port,
            on_scan=lambda scan: self._post(Scanned(scan)),
            on_state=lambda state: self._post(StatusChanged("Reader", state)),
            is_whole=codes.checks_out,
        )
        self._reader.start()

    def use_camera(self, choice: "str | Feed | None") -> None:
        """An index, a video's path, "off", a feed, or None for the one last chosen. It opens in the background."""
        self._camera_turn += 1
        self._post(StatusChanged("Camera", OFF if choice == "off" else DeviceState(Health.IDLE, "starting")))
        threading.Thread(target=self._switch_camera, args=(choice, self._camera_turn), daemon=True).start()

    def choose_camera(self, laptop: Laptop, index: int) -> None:
        """From now on, and at each start with no --camera."""
        self.use_camera(str(index))
        laptop.remember(CameraChoice(index=index))

    def stop(self) -> None:
        self.use_reader("off")
        self._camera_turn += 1
        self._switch_camera("off", self._camera_turn)

    def _switch_camera(self, choice: "str | Feed | None", turn: int) -> None:
        def post(message: Message) -> None:
            if turn == self._camera_turn:  # a camera that was replaced has no say
                self._post(message)

        with self._switching:
            if turn != self._camera_turn:
                return
            if self._camera:
                self._camera.stop()
                self._camera = None
            if choice == "off":
                return
            try:
                from scanner.camera import Camera

                self._camera = Camera(
                    _feed(choice),
                    on_look=lambda look: post(Looked(look)),
                    on_state=lambda state: post(StatusChanged("Camera", state)),
                )
                self._camera.start()
            except Exception as error:  # OpenCV may not even load, and the readers must go on working
                self._camera = None
                post(StatusChanged("Camera", failure(error)))


def _feed(choice: "str | Feed | None") -> "Feed":
    from scanner.feeds import VideoFile, Webcam

    if choice is None:
        return Webcam(Laptop.this().recall(CameraChoice).index)
    if isinstance(choice, str):
        return Webcam(int(choice)) if choice.isdecimal() else VideoFile(Path(choice))
    return choice
