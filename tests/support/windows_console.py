"""Windows 10's console, simulated beneath Textual's own Windows driver."""

import ctypes
import io
import math
import sys
import time
from collections import deque
from contextlib import ExitStack
from importlib import import_module
from types import SimpleNamespace
from unittest import mock

from textual._time import get_time

from kiosk.app.app import KioskApp

KEY_EVENT, ANY_KEY, ALT_KEY, KEYPAD_0 = 1, 0x41, 0x12, 0x60
SHIFT, ESC, CTRL_V, F5 = "\0", "\x1b", "\0\x16", "\x1b[15~"


def _windows_modules():
    with ExitStack() as stand_ins:
        if sys.platform != "win32":
            stand_ins.enter_context(mock.patch.object(ctypes, "WinDLL", create=True))
            sys.modules["msvcrt"] = mock.Mock()
            stand_ins.callback(sys.modules.pop, "msvcrt")
        return import_module("textual.drivers.win32"), import_module("textual.drivers.windows_driver")


class WindowsConsole:
    """A kiosk that runs with `headless=False` reads its keys from here."""

    def __init__(self, monkeypatch):
        win32, driver = _windows_modules()
        self._reads = deque()
        self.screen = io.StringIO()
        self.broken = False
        # Messages' time stands still during a read, or a busy machine could put a pause between two of its keys.
        self._read_at = math.inf
        monkeypatch.setattr("textual.message._time", SimpleNamespace(get_time=lambda: min(get_time(), self._read_at)))
        monkeypatch.setattr(win32, "KERNEL32", mock.Mock(ReadConsoleInputW=self._read))
        monkeypatch.setattr(win32, "wait_for_handles", self._wait)
        monkeypatch.setattr(win32, "enable_application_mode", lambda: None)
        monkeypatch.setattr(sys, "__stdout__", self.screen)
        monkeypatch.setattr(KioskApp, "get_driver_class", lambda _: driver.WindowsDriver)

    def send(self, characters):
        """They are all read at once."""
        self._reads.append([(True, ANY_KEY, each) for each in characters])

    def alt_keypad(self, text):
        """Alt is held while the character's number is typed, and the character comes with its release."""
        events = []
        for character in text:
            digits = [(down, KEYPAD_0 + int(digit), "\0") for digit in f"{ord(character):03}" for down in (True, False)]
            events += [(True, ALT_KEY, "\0"), *digits, (False, ALT_KEY, character)]
        self._reads.append(events)

    def burst(self, text):
        """A reader and a paste are alike: no brackets, and Shift goes down before each character that needs it."""
        self.send("".join(SHIFT + each if each.isupper() or each in ':"()_' else each for each in text))

    def _wait(self, handles, _):
        self._read_at = math.inf
        if self.broken:
            raise OSError("The handle is invalid")
        time.sleep(0.005)
        return handles[0] if self._reads else None

    def _read(self, _, records, most, count):
        self._read_at, events = get_time(), self._reads.popleft()
        for record, (down, code, character) in zip(records._obj, events, strict=False):
            key = record.Event.KeyEvent
            record.EventType, key.bKeyDown, key.wVirtualKeyCode = KEY_EVENT, down, code
            key.uChar.UnicodeChar = character
        count._obj.value = len(events)
