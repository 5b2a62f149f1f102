"""Runs on Windows, and writes into the kiosk's console the key events that Wine makes from no key.

python key_events.py CODE FILE   scans CODE as a reader in Alt+keypad mode does, and presses F2 and F5 once FILE exists
"""

import ctypes
import msvcrt
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
from textual.drivers.win32 import INPUT_RECORD

assert sys.platform == "win32"
ALT_KEY, KEYPAD_0, NUM_LOCK_ON = 0x12, 0x60, 0x20
F2, F5 = "\x1bOQ", "\x1b[15~"  # as Windows' own console spells them
PAUSE_S = 5


def write(events: list[tuple[bool, int, str]]) -> None:
    """Each event is whether the key went down, its virtual code and its character."""
    records = (INPUT_RECORD * len(events))()
    for record, (down, code, character) in zip(records, events, strict=True):
        key = record.Event.KeyEvent
        record.EventType, key.bKeyDown, key.wRepeatCount, key.wVirtualKeyCode = 1, down, 1, code
        key.uChar.UnicodeChar, key.dwControlKeyState = character, NUM_LOCK_ON if code else 0
    with Path("CONIN$").open("r+b", buffering=0) as console:
        handle, count = ctypes.c_void_p(msvcrt.get_osfhandle(console.fileno())), ctypes.c_ulong()
        if not ctypes.windll.kernel32.WriteConsoleInputW(handle, records, len(records), ctypes.byref(count)):
            raise ctypes.WinError()
    time.sleep(PAUSE_S)


def alt_keypad(character: str) -> list[tuple[bool, int, str]]:
    digits = [(down, KEYPAD_0 + int(digit), "\0") for digit in f"{ord(character):03}" for down in (True, False)]
    return [(True, ALT_KEY, "\0"), *digits, (False, ALT_KEY, character)]


def attach_to_kiosk() -> None:
    """Any other Python is in the kiosk's console. Under emulation, Wine cannot read another program's arguments."""
    ctypes.windll.kernel32.FreeConsole()
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            is_kiosk = process.pid != os.getpid() and process.name() == "python.exe"
            if is_kiosk and ctypes.windll.kernel32.AttachConsole(process.pid):
                return
    sys.exit("The kiosk's console was not found.")


def main() -> None:
    attach_to_kiosk()
    write([event for character in f"{sys.argv[1]}\r" for event in alt_keypad(character)])
    while not Path(sys.argv[2]).exists():
        time.sleep(0.5)
    for sequence in (F2, F5):
        write([(True, 0, character) for character in sequence])


if __name__ == "__main__":
    main()
