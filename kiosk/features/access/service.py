"""The warning that an event has no PIN, as one made by the first release may not."""

from kiosk.core.session import Service
from kiosk.features.access.pin import stored_pin
from scanner.scans import DeviceState, Health

NO_PIN = DeviceState(Health.TROUBLE, "none")


class PinService(Service):
    """Keeps "PIN: none" on the status line until a lead sets one."""

    def log_changed(self) -> None:
        self.session.set_status("PIN", None if stored_pin(self.session.booth) else NO_PIN)

    def stop(self) -> None:
        self.session.set_status("PIN", None)
