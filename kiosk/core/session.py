"""One run of the kiosk, and the event that it has open, as its screens and services see them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar, cast

from kiosk.core.booth import Booth
from kiosk.core.devices import Devices
from kiosk.core.laptop import Laptop
from scanner.camera.presence import Presence
from scanner.scans import DeviceState


@dataclass(frozen=True)
class Launch:
    """What the command line asked of this run."""

    event: Path
    laptop: Laptop
    serial: str | None = None
    camera: str | None = None
    practice: bool = False
    recover: bool = False  # from unexpected errors. Without it they end the kiosk, as a test needs


class Service:
    """A feature's state or work that outlives its screens. It runs on the UI thread, and never waits."""

    in_practice = False  # whether it starts for the throwaway event too

    def __init__(self, session: "Session") -> None:
        self.session = session

    @property
    def holds_screen(self) -> bool:
        """Whether what is on show must not be taken away just now."""
        return False

    def log_changed(self) -> None:
        """The log has new entries, from anywhere. If this raises, it is called again soon."""

    def tick(self) -> None:
        """A second has passed."""

    def stop(self) -> None:
        """The event is closing."""


S = TypeVar("S", bound=Service)


@dataclass
class Session:
    """A session lasts while one event is open, and holds its services."""

    booth: Booth
    devices: Devices
    presence: Presence
    practising: bool
    set_status: Callable[[str, DeviceState | None], None]  # an item of the status bar; None removes it
    call_later: Callable[[Callable[[], object]], object]  # on the UI thread, from any
    reopen: Callable[[], object]  # ends this session, and opens the event's folder afresh
    sample_holes: set[str] = field(default_factory=set)  # the codes of the cards that practice has punched
    stations_in_touch: set[str] = field(default_factory=set)  # the other laptops whose counts arrive as they are made
    _services: dict[type[Service], Service] = field(default_factory=dict)

    @property
    def services(self) -> list[Service]:
        return list(self._services.values())

    def service(self, kind: type[S]) -> S:
        """Return a service, which starts when it is first asked for."""
        if kind not in self._services:
            self._services[kind] = kind(self)
        return cast(S, self._services[kind])

    def stop(self) -> None:
        while self._services:
            self._services.popitem()[1].stop()
