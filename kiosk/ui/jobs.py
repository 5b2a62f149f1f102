"""The one way to run slow work off the UI thread."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from kiosk.core.booth import Booth
from kiosk.core.logs import note_failure

T = TypeVar("T")
JOB_LOCK_TIMEOUT_S = 30.0  # how long a job waits for another writer


async def run_job(work: Callable[[], T]) -> T:
    """A disk may hang, so quitting does not wait for the thread. Its error is logged, awaited or not."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            note_failure(error)
            future.set_exception(error)

    threading.Thread(target=run, name="job", daemon=True).start()
    return await asyncio.wrap_future(future)


def with_own_booth(booth: Booth, work: Callable[[Booth], T]) -> Callable[[], T]:
    """A booth serves only the thread that opened it, so a job opens another on the same event."""

    def run() -> T:
        with Booth.open(booth.folder, booth.laptop, JOB_LOCK_TIMEOUT_S) as own:
            return work(own)

    return run
