"""What other threads tell the app."""

from dataclasses import dataclass

from textual.message import Message

from scanner.reader.serial_reader import Connection
from scanner.scans import DeviceState, Look, Scan


@dataclass
class Heard(Message):
    """A serial device has sent some characters."""

    connection: Connection
    text: str


@dataclass
class Disconnected(Message):
    """A serial device's port has closed."""

    connection: Connection


@dataclass
class Scanned(Message):
    """A scan for the screen in front."""

    scan: Scan


@dataclass
class Looked(Message):
    """The camera has looked at a frame."""

    look: Look


@dataclass
class StatusChanged(Message):
    """Sets one item of the status bar, from any thread. A `state` of None removes it."""

    name: str
    state: DeviceState | None


@dataclass
class Failed(Message):
    """An unexpected error on another thread."""

    error: Exception
