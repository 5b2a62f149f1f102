"""Work on a disk that may hang. Textual waits for its own workers before it quits; nothing waits for these."""

import threading
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from textual.message_pump import MessagePump

from engine.errors import BoothError

T = TypeVar("T")


def in_background(
    owner: MessagePump, work: Callable[[], T], done: Callable[[T], object], failed: Callable[[Exception], object]
) -> None:
    """`done` or `failed` is called on the UI thread, unless `owner` has closed by then."""

    def run() -> None:
        try:
            owner.call_later(partial(done, work()))
        except (BoothError, OSError) as error:
            owner.call_later(partial(failed, error))

    threading.Thread(target=run, daemon=True).start()
