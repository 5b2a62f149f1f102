"""Which reader, camera and sound this laptop uses. An option on the command line outranks each for one run."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import NonNegativeInt, PositiveInt

from kiosk.core.laptop import Laptop, Preferences
from scanner.identity import Identity, usb_model
from scanner.reader.ports import Port, PortKind, find_port
from scanner.reader.serial_reader import BAUD

if TYPE_CHECKING:
    from scanner.camera.webcams import ListedCamera


class ReaderChoice(Preferences):
    """The serial reader that the laptop remembers."""

    topic = "reader"

    port: str | None = None  # "off", or None for any USB reader
    identity: Identity | None = None  # outranks the port, whose name may have passed to another device
    usb_id: tuple[int | None, int | None] | None = None  # all that release 0.1.0 kept of the identity
    baud: PositiveInt = BAUD

    @classmethod
    def of(cls, port: Port) -> "ReaderChoice":
        return cls(port=port.path, identity=None if port.kind is PortKind.NOT_USB else port.identity)

    @property
    def device(self) -> Identity | None:
        if self.port and self.usb_id and not self.identity:
            return Identity(self.port, usb_model(*self.usb_id))
        return self.identity

    def with_overrides(self, port: str | None = None, baud: int | None = None) -> "ReaderChoice":
        return (ReaderChoice(port=port) if port else self).model_copy(update={"baud": baud or self.baud})

    def find(self, present: list[Port]) -> Port | None:
        return find_port(present, self.port, self.device) if self.port else None


class CameraChoice(Preferences):
    """The camera that the laptop remembers."""

    topic = "camera"

    index: NonNegativeInt = 0  # stands in until a camera has given a picture, and was all that release 0.1.0 kept
    identity: Identity | None = None
    on: bool = True

    @classmethod
    def of(cls, camera: "ListedCamera") -> "CameraChoice":
        return cls(index=camera.index, identity=camera.identity)

    def find(self, cameras: "list[ListedCamera]") -> "ListedCamera | None":
        from scanner.camera.webcams import find_camera

        return find_camera(cameras, self.index, self.identity)


def camera_asked_for(option: str | None, laptop: Laptop) -> CameraChoice | Path:
    """Returns the camera or video that --camera names, or with no option the camera that the laptop remembers."""
    if not option:
        return laptop.recall(CameraChoice)
    if option == "off":
        return CameraChoice(on=False)
    return CameraChoice(index=int(option)) if option.isdecimal() else Path(option)


class Volume(StrEnum):
    """How loud the verdicts' tunes are."""

    OFF = "off"
    QUIET = "quiet"
    NORMAL = "normal"
    LOUD = "loud"


class SoundChoice(Preferences):
    """The volume and sound output that the laptop remembers."""

    topic = "sound"

    volume: Volume = Volume.NORMAL
    output: str = ""  # by name; the system's own choice if it is empty or missing
