"""Textual's driver, made safe from double presses, a reader that types noise and the faults of Windows' console."""

import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from textual.driver import Driver
from textual.events import Key
from textual.message import Message

from kiosk.app.messages import Failed

AHEAD = 200  # keys between the markers by which the input thread keeps pace with the app
SHIFT = "ctrl+@"  # as Windows reports it, and any other key that types nothing
KITTY_KEYS_ON = "\x1b[>1u"
ACTING_KEYS = {f"f{number}" for number in range(2, 9)}
SAME_PRESS = 0.25  # seconds, in which nobody reads a screen
WATCH_EVERY_S = 0.25
MAX_DEATHS = 4  # of input threads in a row, before the whole kiosk starts again
KEY_EVENT, ALT_KEY = 1, 0x12  # in Windows' console


class AltKeypadReads:
    """Wraps ReadConsoleInputW for a reader that types Alt and a number for each character.

    Windows' older consoles give the character with Alt's release, and Textual reads only presses.
    """

    def __init__(self, read: Callable[..., object]) -> None:
        self._read = read

    def __call__(self, handle: object, records: Any, most: int, count: Any) -> object:
        result = self._read(handle, records, most, count)
        for record in records._obj[: count._obj.value]:  # both come by reference
            key = record.Event.KeyEvent
            if record.EventType == KEY_EVENT and key.wVirtualKeyCode == ALT_KEY and key.uChar.UnicodeChar != "\0":
                key.bKeyDown = True
        return result


def patched_driver(driver: type[Driver], on_noise: Callable[[float], object]) -> type[Driver]:
    """`on_noise` is told, on the input thread, when bytes came that were no text."""
    base: Any = driver  # each system has its own

    class PatchedDriver(base):  # type: ignore[misc]
        """Reads keys no faster than the app takes them, and never stops reading them unnoticed."""

        _keys = 0  # since the last marker
        _last_key: Key | None = None
        _reached: threading.Event | None = None  # set when the app has come to that marker
        _event_thread: threading.Thread | None = None  # only Windows' driver sets it, and only while it reads

        def start_application_mode(self) -> None:
            win32 = sys.modules.get("textual.drivers.win32")
            if win32 and not isinstance(win32.KERNEL32.ReadConsoleInputW, AltKeypadReads):
                win32.KERNEL32.ReadConsoleInputW = AltKeypadReads(win32.KERNEL32.ReadConsoleInputW)
            super().start_application_mode()
            self._watch_input()

        def write(self, data: str) -> None:
            """Windows' driver asks for Kitty's keys even when told not to read them, so Esc would type "[27u"."""
            if data != KITTY_KEYS_ON:
                super().write(data)

        def _watch_input(self, deaths: int = 0) -> None:
            """Windows' input thread ends silently on any error, such as half an emoji. Keys wait for the next one."""
            if not (thread := self._event_thread):
                return
            deaths = 0 if thread.is_alive() else deaths + 1
            if deaths > MAX_DEATHS:
                self._app.panic()
                return
            if deaths:
                self._app.post_message(Failed(RuntimeError("The terminal's input stopped, and was started again")))
                monitor: Any = type(thread)
                self._event_thread = thread = monitor(self._loop, self._app, self.exit_event, self.process_message)
                thread.start()
            self._loop.call_later(WATCH_EVERY_S, self._watch_input, deaths)

        def _keep_pace(self) -> None:
            """While the input thread waits here, keys wait in the terminal, whose buffer has an end."""
            while self._reached and not self._reached.wait(0.1) and not self.exit_event.is_set():
                pass
            self._keys, self._reached = 0, threading.Event()
            self._app.call_later(self._reached.set)

        def _is_double_press(self, key: Key) -> bool:
            """The second press would answer the next screen unread, as F5 both closes a dialog and counts a stack."""
            last, self._last_key = self._last_key, key
            return (
                key.key in ACTING_KEYS
                and last is not None
                and last.key == key.key
                and key.time - last.time < SAME_PRESS
            )

        def process_message(self, message: Message) -> None:
            if isinstance(message, Key):
                if message.key == SHIFT:  # a reader presses it for each capital, and it must not pass for an ending
                    return
                if self._is_double_press(message):
                    return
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
                on_noise(time.monotonic())

    return PatchedDriver
