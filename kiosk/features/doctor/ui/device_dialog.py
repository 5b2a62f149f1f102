"""Choosing the reader, the camera and the sound."""

from collections.abc import Sequence
from typing import TypeVar

from textual.app import ComposeResult

from engine.words import clean_line, shorten
from kiosk.core.device_choice import CameraChoice, ReaderChoice, SoundChoice, Volume
from kiosk.features.doctor.attached import Attached
from kiosk.ui.dialog import Dialog
from kiosk.ui.keys import Key
from kiosk.ui.widgets.choices import Choice, Picker
from scanner.camera.webcams import ListedCamera
from scanner.reader.ports import Port, PortKind
from scanner.reader.serial_reader import BAUDS

T = TypeVar("T")
Chosen = tuple[ReaderChoice, CameraChoice, SoundChoice]


class DeviceLine(Picker[T]):
    """One line of the dialog, which picks one device or setting."""

    SHOWN_AT_ONCE = 0  # devices have long names


def _with(choices: Sequence[Choice[T]], value: T, name: object) -> list[Choice[T]]:
    """A device that is unplugged just now stays chosen."""
    if any(choice.value == value for choice in choices):
        return list(choices)
    return [*choices, Choice(_name(name), "not found now", value)]


def _name(value: object) -> str:
    return shorten(clean_line(str(value)), 30)


def _readers(now: ReaderChoice, ports: list[Port]) -> list[Choice[ReaderChoice]]:
    choices = [Choice("Automatic", "any USB reader", now if now.port is None else ReaderChoice())]
    for port in ports:
        blurb = "no reader?" if port.kind is PortKind.OTHER else _name(port.path)
        choices.append(
            Choice(_name(port.identity.name), blurb, now if port == now.find(ports) else ReaderChoice.of(port))
        )
    choices.append(
        Choice("Off", "a reader that types still works", now if now.port == "off" else now.with_overrides("off"))
    )
    return _with(choices, now, now.device.name if now.device else now.port)


def _cameras(now: CameraChoice, cameras: list[ListedCamera]) -> list[Choice[CameraChoice]]:
    in_use = now.find(cameras) if now.on else None
    choices = [
        Choice(_name(each.identity.name), f"camera {each.index}", now if each == in_use else CameraChoice.of(each))
        for each in cameras
    ]
    choices.append(Choice("Off", "", now.model_copy(update={"on": False})))
    return _with(choices, now, now.identity.name if now.identity else f"Camera {now.index}")


class DeviceDialog(Dialog[Chosen]):
    """Chooses the reader, the camera and the sound."""

    KEYS = [Key("Esc", "Cancel", "close"), Key("F5", "Use and remember", "save", primary=True)]

    def __init__(self, now: Chosen, attached: Attached) -> None:
        super().__init__(caption="Choose with the arrow keys")
        reader, camera, sound = now
        rates = [Choice(str(baud), "", baud) for baud in BAUDS]
        speakers = [Choice("The usual one", "", ""), *(Choice(_name(name), "", name) for name in attached.outputs)]
        self._reader = DeviceLine("Serial reader", _readers(reader, attached.ports), reader)
        self._baud = DeviceLine("Baud rate", _with(rates, reader.baud, reader.baud), reader.baud)
        self._camera = DeviceLine("Camera", _cameras(camera, attached.cameras), camera)
        self._volume = Picker("Sound", [Choice(each.title(), "", each) for each in Volume], sound.volume)
        self._output = DeviceLine("Sound output", _with(speakers, sound.output, sound.output), sound.output)

    def body(self) -> ComposeResult:
        yield from (self._reader, self._baud, self._camera, self._volume, self._output)

    def action_save(self) -> None:
        sound = SoundChoice(volume=self._volume.value, output=self._output.value)
        self.answer((self._reader.value.with_overrides(baud=self._baud.value), self._camera.value, sound))
