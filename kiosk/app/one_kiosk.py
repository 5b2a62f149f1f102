"""One event folder has one kiosk. Two would share a stack, and each could count the other's cards."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from engine.errors import BoothError
from engine.store.database import Busy
from engine.store.locks import locked

LAUNCHED_VARIABLE = "CARDBOOTH_LAUNCHED"  # set by a launcher that would start the kiosk again after exit 1


class AlreadyOpen(BoothError):
    """Another kiosk has the event."""

    LAUNCHER_EXIT = 75


@contextmanager
def only_kiosk(event: Path) -> Iterator[None]:
    """Commands never take this lock, so they work beside the kiosk."""
    with ExitStack() as held:
        try:
            held.enter_context(locked(event / "kiosk.lock", timeout_s=0))
        except Busy:
            raise AlreadyOpen(
                f"The event in {event} is already open in another kiosk. Use that window, or quit it and try again."
            ) from None
        yield
