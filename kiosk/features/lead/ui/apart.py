import asyncio
from collections.abc import Callable
from typing import TypeVar

from kiosk.core.booth import Booth

T = TypeVar("T")

PATIENCE = 30.0  # seconds to wait for another writer


async def apart(booth: Booth, job: Callable[[Booth], T]) -> T:
    """Runs a job that may read or write a whole batch on another thread, with a booth of its own."""

    def run() -> T:
        with Booth.open(booth.folder, booth.laptop, PATIENCE) as own:
            return job(own)

    return await asyncio.to_thread(run)
