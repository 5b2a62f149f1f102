"""Every key passes here before any binding or widget sees it, because most barcode readers type.

Letters, digits and Enter never go further: they become a scan, a field's text, or the code line.
"""

import re
import time
from collections import deque
from collections.abc import Callable, Iterable

from textual import events
from textual.message import Message
from textual.widgets import Input

from engine import codes
from engine.words import clean_line
from kiosk.app.screen_app import ScreenApp
from kiosk.app.terminal_input import steadied
from kiosk.features.access.ui.pin_field import PinField
from scanner.reader.framing import MAX_SCAN, split_scans
from scanner.reader.noise import Squelch
from scanner.reader.wedge import PACE, SHORTEST_BURST, SILENCE, Burst, Ending, Keyed, Typed, Wedge
from scanner.scans import Scan, Source

ENDING_KEYS = {"enter": "\r", "ctrl+j": "\n", "tab": "\t", "ctrl+b": "\x02", "ctrl+c": "\x03", "ctrl+d": "\x04"}
MANY_STRAYS, WARY = 8, 1.0  # after that many stray keys in that many seconds, every such key is taken for noise
STALL = 5.0  # seconds after such noise in which Esc and Ctrl keys are still not trusted


class Lull(Message):
    """Queues behind any waiting keys, so that a busy screen is never taken for a silent reader."""


class Keyboard:
    def __init__(self, app: ScreenApp, deliver: Callable[[Scan], None], is_card: Callable[[str], bool]) -> None:
        self._deliver = deliver
        self._is_card = is_card
        self._app = app
        app.driver_class = steadied(app.driver_class)
        self._wedge = Wedge(codes.checks_out)
        self._squelch = Squelch(codes.checks_out)
        # When keys that are no characters last came from a reader.
        self._strays = deque([float("-inf")] * MANY_STRAYS, MANY_STRAYS)
        self._lull_due = False

    def take_key(self, key: events.Key) -> bool:
        """Whether the key is dealt with."""
        if character := ENDING_KEYS.get(key.key) or (key.character if key.is_printable else None):
            self._route(self._wedge.key(character, key.time))
            return True
        if self._is_stray(key):
            self._strays.append(key.time)
            return True
        self._route(self._wedge.flush())
        if self._app.code_line and not self._field and key.key in ("backspace", "escape"):
            self._app.code_line = self._app.code_line[:-1] if key.key == "backspace" else ""
            return True
        return False

    def _is_stray(self, key: events.Key) -> bool:
        """A reader must never press Esc, Del or Ctrl+Q, and its noise must not lock a person's F keys out."""
        if key.time - self._strays[0] < WARY and key.time - self._strays[-1] < SILENCE:
            return True
        # A busy laptop can stall a flood, and the first key after that is no person's.
        after_noise = self._strays[-1] - self._strays[0] < WARY and key.time - self._strays[-1] < STALL
        if after_noise and (key.key == "escape" or key.key.startswith("ctrl+")):
            return True
        if self._wedge.endless(key.time) and key.time - self._strays[-1] > WARY:
            return not re.fullmatch(r"f\d+", key.key)
        return self._wedge.scanning(key.time) or (self._wedge.quick(key.time) and key.key.startswith("ctrl+"))

    def take_paste(self, text: str) -> None:
        """A field takes a pasted path or name, but never a card. Some readers paste, so a PIN is only typed."""
        scans = split_scans(text)
        if self._field and not isinstance(self._field, PinField) and not any(map(self._is_card, scans)):
            self._type(clean_line(text))
        else:
            self._route(map(Burst, scans))

    def take_lull(self, lull: Lull) -> None:
        self._lull_due = False
        self._route(self._wedge.idle(lull.time))

    @property
    def _field(self) -> Input | None:
        return self._app.focused if isinstance(self._app.focused, Input) else None

    def _route(self, keyed: Iterable[Keyed]) -> None:
        for each in keyed:
            match each:
                case Burst(text) if self._squelch.admits(text, time.monotonic()):
                    self._burst(text)
                case Typed(text):
                    self._type(text)
                case Ending(character):
                    self._end(character)
        if self._wedge.waiting and not self._lull_due:
            self._lull_due = True
            self._app.set_timer(PACE / 2, lambda: self._app.post_message(Lull()))

    def _burst(self, text: str) -> None:
        # An uneven reader, or a typist who ends with a flourish, leaves the code's start behind.
        before = self._field.value[-codes.LENGTH :] if self._field else self._app.code_line
        if before and not self._is_card(text) and self._completes(before, text):
            self._type(text)
            self._end("\r")
        elif not self._field and before and len(text) < SHORTEST_BURST:
            self._app.code_line = ""
            self._deliver(Scan(before + text, Source.TYPED))
        else:
            self._deliver(Scan(text, Source.WEDGE))

    def _completes(self, before: str, text: str) -> bool:
        return codes.checks_out((before + text)[-codes.LENGTH :] if self._field else before + text)

    def _type(self, text: str) -> None:
        if isinstance(field := self._field, PinField):
            field.take(text)
        elif field:
            field.replace(text, *field.selection)
        else:
            self._app.code_line = (self._app.code_line + text)[: MAX_SCAN + 1]

    def _end(self, character: str) -> None:
        if isinstance(field := self._field, PinField):
            field.end(self._is_card)
        if field and codes.checks_out(code := field.value[-codes.LENGTH :]):  # a slow reader typed it
            field.value = field.value[: -codes.LENGTH]
            self._deliver(Scan(code, Source.TYPED))
        elif not field and self._app.code_line:
            line, self._app.code_line = self._app.code_line, ""
            for text in split_scans(line):
                self._deliver(Scan(text, Source.TYPED))
        elif character == "\t":
            self._app.screen.focus_next()
        elif character == "\r":
            self._app.hint("Enter belongs to the card reader. Use the F keys, or click.")
