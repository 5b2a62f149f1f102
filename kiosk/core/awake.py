"""Keeping the laptop awake and its screen unlocked."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from kiosk.core.logs import traced

DELAY = 3.0  # seconds; loading wakepy must not compete with the first scan


@contextmanager
def staying_awake(delay: float = DELAY) -> Iterator[None]:
    """Keep the screen on. It uses a thread, since it talks to the desktop, which may be slow or absent."""
    over = threading.Event()

    def hold() -> None:
        if not over.wait(delay):
            with traced(Exception):  # `doctor` says so when it does not work
                from wakepy import keep

                with keep.presenting(on_fail="pass"):
                    over.wait()

    thread = threading.Thread(target=hold, name="awake", daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join(timeout=0.5)


def can_stay_awake() -> bool:
    from wakepy import keep

    with keep.presenting(on_fail="pass") as mode:
        result = mode.result
    return bool(result and result.success)
