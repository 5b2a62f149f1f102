"""Which serial ports there are just now, and what can be told of each without opening it."""

import os
import re
import sys
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from scanner.identity import Identity, usb_model, with_twins_marked

# USB vendor ids. A reader or board that is built on a plain adaptor chip has the chip maker's, which says nothing.
READER_MAKERS = {0x0536, 0x05E0, 0x05F9, 0x065A, 0x067E, 0x080C, 0x0C2E, 0x1EAB}  # Honeywell, Zebra, Datalogic…
BOARD_MAKERS = {0x2341, 0x239A, 0x2A03}  # Arduino and Adafruit
MODEM_MAKERS = {0x04E8, 0x05C6, 0x0BDB, 0x1199, 0x12D1, 0x1546, 0x19D2, 0x1BC7, 0x1E0E, 0x2C7C, 0x2CB7}  # and phones
READER_WORDS = re.compile(r"bar ?code|scanner|imager", re.IGNORECASE)
OTHER_WORDS = re.compile(r"arduino|modem|broadband|\b(wwan|lte|gps|gnss)\b", re.IGNORECASE)


class PortKind(Enum):
    """What a port's USB id and name say that it leads to."""

    READER = auto()
    UNKNOWN = auto()
    OTHER = auto()  # a modem, a phone or a board
    NOT_USB = auto()  # built in, or Bluetooth


class Port(NamedTuple):
    """A serial device, with the path or COM name that opens it until it is unplugged."""

    path: str
    kind: PortKind
    identity: Identity

    @property
    def title(self) -> str:
        return self.path if self.identity.name == self.path else f"{self.identity.name} ({self.path})"


def ports() -> list[Port]:
    listed = sorted(list_ports.comports())
    identities = with_twins_marked([_identity(each) for each in listed])
    return [Port(each.device, _kind(each), identity) for each, identity in zip(listed, identities, strict=True)]


def find_port(present: Sequence[Port], path: str, identity: Identity | None) -> Port | None:
    """Find a port by its identity.

    Only a device that has never been seen goes by its path, which need not be listed.
    """
    if identity is None:
        named = (
            port for port in present if port.path.casefold() in (path.casefold(), os.path.realpath(path).casefold())
        )
        return next(named, Port(path, PortKind.NOT_USB, Identity(path, path)))
    if not identity.socket:  # the first release kept only the model, so the path decides between two of a kind
        present = [port for port in present if (port.path, port.identity.model) == (path, identity.model)] or present
    place = identity.find([port.identity for port in present])
    return None if place is None else present[place]


def _identity(port: ListPortInfo) -> Identity:
    # Windows gives no product, and ends the description with the port.
    described = port.description.removesuffix(f" ({port.device})") if port.description not in ("n/a", port.name) else ""
    # macOS gives all the ports of one device the same location, but its paths last.
    socket = port.location if port.location and sys.platform != "darwin" else port.device
    model = usb_model(port.vid, port.pid) or port.device
    return Identity(port.product or described or port.device, model, socket, port.serial_number or "")


def _kind(port: ListPortInfo) -> PortKind:
    if port.vid is None:
        return PortKind.NOT_USB
    words = f"{port.manufacturer} {port.product} {port.description}"
    if port.vid in READER_MAKERS or READER_WORDS.search(words):
        return PortKind.READER
    return PortKind.OTHER if port.vid in BOARD_MAKERS | MODEM_MAKERS or OTHER_WORDS.search(words) else PortKind.UNKNOWN
