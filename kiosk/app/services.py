"""Work that goes on behind the screens for as long as a real event is open."""

from collections.abc import Iterator
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from kiosk.app.app import KioskApp

# "module:Class". Each is made with the app once the first screen is up, and starts itself.
SERVICES = ("kiosk.features.backup.service:BackupService", "kiosk.features.tv.service:TvService")


class Service(Protocol):
    """Called on the UI thread, so nothing here may wait."""

    def log_changed(self) -> None: ...
    def stop(self) -> None: ...


def start_services(app: "KioskApp") -> Iterator[Service]:
    for name in SERVICES:
        yield resolve_name(name)(app)
