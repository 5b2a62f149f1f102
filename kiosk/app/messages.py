"""What other threads tell the app."""

from dataclasses import dataclass

from textual.message import Message

from scanner.scans import DeviceState, Look, Scan


@dataclass
class Heard(Message):
    """A serial reader has sent some characters."""

    text: str


@dataclass
class Scanned(Message):
    """This scan is for the screen in front."""

    scan: Scan


@dataclass
class Looked(Message):
    """The camera has looked at a frame."""

    look: Look


@dataclass
class StatusChanged(Message):
    """This sets one item of the status bar, from any thread. A `state` of None removes it."""

    name: str
    state: DeviceState | None


@dataclass
class Failed(Message):
    """This is an unexpected error on another thread."""

    error: Exception
