"""Textual's driver, made safe from a reader that types noise."""

import time
from typing import Any

from textual.driver import Driver
from textual.events import Key
from textual.message import Message

MOST_WAITING = 500  # messages


def steadied(driver: type[Driver]) -> type[Driver]:
    base: Any = driver  # each system has its own

    class Steadied(base):  # type: ignore[misc]
        def process_message(self, message: Message) -> None:
            """While the input thread waits here, keys wait in the terminal, whose buffer has an end."""
            while (
                isinstance(message, Key)
                and self._app.message_queue_size > MOST_WAITING
                and not self.exit_event.is_set()
            ):
                time.sleep(0.002)
            super().process_message(message)

    return Steadied
