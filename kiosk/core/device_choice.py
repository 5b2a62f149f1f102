"""Which reader, camera and sound this laptop uses. An option on the command line outranks each for one run."""

from enum import StrEnum

from pydantic import NonNegativeInt, PositiveInt

from kiosk.core.laptop import Preferences
from scanner.reader.serial_reader import BAUD, UsbId


class ReaderChoice(Preferences):
    """This is the serial reader that the laptop remembers."""

    topic = "reader"

    port: str | None = None  # "off", or None to find a USB one
    usb_id: UsbId | None = None  # finds it again when it comes back under another name
    baud: PositiveInt = BAUD

    def but(self, port: str | None = None, baud: int | None = None) -> "ReaderChoice":
        return ReaderChoice(port=port or self.port, usb_id=None if port else self.usb_id, baud=baud or self.baud)


class CameraChoice(Preferences):
    """This is the camera that the laptop remembers."""

    topic = "camera"

    index: NonNegativeInt = 0
    on: bool = True

    @property
    def as_option(self) -> str:
        return str(self.index) if self.on else "off"


class Volume(StrEnum):
    """The volume is how loud the verdicts' tunes are."""

    OFF = "off"
    QUIET = "quiet"
    NORMAL = "normal"
    LOUD = "loud"


class SoundChoice(Preferences):
    """This is the volume and sound output that the laptop remembers."""

    topic = "sound"

    volume: Volume = Volume.NORMAL
    output: str = ""  # by name; the system's own choice if it is empty or missing
