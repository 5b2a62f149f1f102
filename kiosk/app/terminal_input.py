"""Textual's driver, made safe from a reader that types noise."""

import threading
from contextlib import suppress
from typing import Any

from textual.driver import Driver
from textual.events import Key
from textual.message import Message

AHEAD = 200  # keys between the markers by which the input thread keeps pace with the app


def steadied(driver: type[Driver]) -> type[Driver]:
    base: Any = driver  # each system has its own

    class Steadied(base):  # type: ignore[misc]
        """This driver reads keys no faster than the app takes them."""

        _keys = 0  # since the last marker
        _reached: threading.Event | None = None  # set when the app has come to that marker

        def _keep_pace(self) -> None:
            """While the input thread waits here, keys wait in the terminal, whose buffer has an end."""
            while self._reached and not self._reached.wait(0.1) and not self.exit_event.is_set():
                pass
            self._keys, self._reached = 0, threading.Event()
            self._app.call_later(self._reached.set)

        def process_message(self, message: Message) -> None:
            if isinstance(message, Key):
                self._keys += 1
                # At a scan's end if there is one, since a pause would cut a scan in two.
                if self._keys > (2 * AHEAD if message.is_printable else AHEAD):
                    self._keep_pace()
            super().process_message(message)

        def run_input_thread(self) -> None:
            """A byte that is no UTF-8 would end the kiosk. It costs only what was read with it."""
            while True:
                with suppress(UnicodeDecodeError):
                    super().run_input_thread()
                    return

    return Steadied
