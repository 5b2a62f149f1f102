"""What is plugged into this laptop."""

from dataclasses import dataclass

from kiosk.core.logs import traced
from kiosk.features.doctor.laptop import sound_outputs
from scanner.camera.webcams import ListedCamera, webcams
from scanner.reader.ports import Port, ports


@dataclass(frozen=True)
class Attached:
    """The serial ports, cameras and sound outputs that there are to choose from."""

    ports: list[Port]
    cameras: list[ListedCamera]
    outputs: list[str]

    @classmethod
    def now(cls) -> "Attached":
        """List the devices, which may be slow. A library that will not load must not hide the other devices."""
        cameras, outputs = [], []
        with traced(ImportError, OSError):
            cameras = webcams()
        with traced(ImportError, OSError):
            outputs = sound_outputs()
        return cls(ports(), cameras, outputs)
