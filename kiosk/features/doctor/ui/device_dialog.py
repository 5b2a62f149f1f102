"""Choosing the reader, the camera and the sound."""

from collections.abc import Sequence
from typing import TypeVar

from textual.app import ComposeResult

from engine.words import clean_line, shorten
from kiosk.core.device_choice import CameraChoice, ReaderChoice, SoundChoice, Volume
from kiosk.ui.dialog import Dialog
from kiosk.ui.keys import Key
from kiosk.ui.widgets.choices import Choice, Picker
from scanner.camera.webcams import webcams
from scanner.reader.serial_reader import BAUDS, all_ports, usb_ports

T = TypeVar("T")
Chosen = tuple[ReaderChoice, CameraChoice, SoundChoice]


class DeviceLine(Picker[T]):
    """This is one line of the dialog, which picks one device or setting."""

    SHOWN_AT_ONCE = 0  # devices have long names


def _with(choices: Sequence[Choice[T]], value: T) -> list[Choice[T]]:
    """A device that is unplugged just now stays chosen."""
    missing = all(choice.value != value for choice in choices)
    return [*choices, *[Choice(_name(value), "not found now", value)] * missing]


def _name(value: object) -> str:
    return shorten(clean_line(str(value)), 30)


class DeviceDialog(Dialog[Chosen]):
    """This dialog chooses the reader, the camera and the sound."""

    KEYS = [Key("Esc", "Cancel", "close"), Key("F5", "Use and remember", "save", primary=True)]

    def __init__(self, now: Chosen, outputs: Sequence[str]) -> None:
        super().__init__(caption="Choose with the arrow keys")
        self._now = reader, camera, sound = now
        ports: list[Choice[str | None]] = [Choice("Automatic", "the first USB one", None)]
        ports += [Choice(_name(port), _name(words), port) for port, words in all_ports().items()]
        ports.append(Choice("Off", "a reader that types still works", "off"))
        cameras = [Choice(f"Camera {index}", _name(name), str(index)) for index, name in webcams().items()]
        speakers = [Choice("The usual one", "", ""), *(Choice(_name(name), "", name) for name in outputs)]
        self._port = DeviceLine("Serial reader", _with(ports, reader.port), reader.port)
        self._baud = DeviceLine("Baud rate", _with([Choice(str(n), "", n) for n in BAUDS], reader.baud), reader.baud)
        cameras.append(Choice("Off", "", "off"))
        self._camera = DeviceLine("Camera", _with(cameras, camera.as_option), camera.as_option)
        self._volume = Picker("Sound", [Choice(each.title(), "", each) for each in Volume], sound.volume)
        self._output = DeviceLine("Sound output", _with(speakers, sound.output), sound.output)

    def body(self) -> ComposeResult:
        yield from (self._port, self._baud, self._camera, self._volume, self._output)

    def action_save(self) -> None:
        (reader, camera, _), port, on = self._now, self._port.value, self._camera.value != "off"
        usb_id = reader.usb_id if port == reader.port else usb_ports().get(port or "")
        self.answer(
            (
                ReaderChoice(port=port, usb_id=usb_id, baud=self._baud.value),
                CameraChoice(index=int(self._camera.value) if on else camera.index, on=on),
                SoundChoice(volume=self._volume.value, output=self._output.value),
            )
        )
