"""Every key passes here before any binding or widget sees it, because most barcode readers type.

Letters, digits and Enter never go further: they become a scan, a field's text, dice, or the code line.
"""

import re
from collections.abc import Callable
from typing import cast

from textual import events
from textual.app import App
from textual.widget import Widget
from textual.widgets import Input

from engine.words import clean_line
from kiosk.app.host import Host
from kiosk.app.listener import Listener
from kiosk.app.terminal_input import patched_driver
from kiosk.features.access.ui.pin_field import PinField
from kiosk.ui.base import BaseScreen
from kiosk.ui.jobs import run_job
from kiosk.ui.keys import KeyButton
from kiosk.ui.widgets.digit_pad import DigitPad
from kiosk.ui.widgets.path_field import PathField
from scanner.reader.decoder import Decoded, EmptyLine, Reading, Retracted, Typed, TypedLine, read_text
from scanner.reader.known import KnownCodes
from scanner.reader.noise import StrayKeys
from scanner.reader.pace import PACE, SHORTEST_BURST
from scanner.scans import Ambiguous, Fault, Garbled, Scan, Source

ENDING_KEYS = {"enter": "\r", "ctrl+j": "\n", "tab": "\t", "ctrl+b": "\x02", "ctrl+c": "\x03", "ctrl+d": "\x04"}
# Some terminals report the Shift that a reader presses for each capital.
MODIFIER = re.compile(r"(.+\+)?((left|right)_(shift|control|alt)|caps_lock|iso_level3_shift)")
KEY_REPEAT = 0.7  # seconds before a key that is held down repeats, at most


class Keyboard:
    """Gives each key to the decoder or lets it through, and acts on what the decoder makes of them."""

    def __init__(self, app: App[None], known: KnownCodes, deliver: Callable[[Reading], None]) -> None:
        self._app = app
        self._host = cast(Host, app)
        self._known = known
        self._deliver = deliver
        self._strays = StrayKeys()
        app.driver_class = patched_driver(app.driver_class, self._strays.noise)
        self._listener = Listener(app, Source.WEDGE, known, self._route)
        self._erased_at = float("-inf")

    def use(self, known: KnownCodes) -> None:
        self._known = known
        self._listener.use(known)
        self.clear_line()

    def clear_line(self) -> None:
        self._listener.decoder.clear()
        self._host.code_line = ""

    def confirm(self, scan: Ambiguous, code: str) -> None:
        """Staff have said which card a scan was, and that shows the keyboard's layout."""
        if scan.source is Source.WEDGE:
            self._listener.decoder.own.confirm(scan.text, code)

    def take_key(self, key: events.Key) -> bool:
        """Return whether the key is dealt with."""
        decoder = self._listener.decoder
        decoder.focus(in_field=self._field is not None)
        if character := ENDING_KEYS.get(key.key) or _character(key):
            self._strays.character(key.time, ending=key.key in ENDING_KEYS)
            screen = self._app.screen
            used = isinstance(screen, BaseScreen) and screen.is_mounted and screen.character_came(character, key.time)
            if not used or decoder.line or decoder.waiting:
                self._listener.feed(character, key.time)
            return True
        if MODIFIER.fullmatch(key.key) or self._is_stray(key):
            return True
        if self._field:
            self._route(decoder.release())
            decoder.clear()  # the key may move the cursor, or close the field
            if key.key == "ctrl+v":
                self._app.run_worker(self._paste_clipboard())
            return key.key == "ctrl+v"
        return self._edit_line(key)

    def take_paste(self, text: str) -> None:
        """A field takes a pasted path or name, but never a card. Some readers paste, so a PIN is only typed."""
        readings = read_text(text, self._known, Source.WEDGE, layouts=False)
        field = self._field
        if field and not isinstance(field, PinField) and not any(map(self._is_card, readings)):
            if not self._take_path(text):
                field.replace(clean_line(text), *field.selection)
        else:
            self._route([*readings])

    async def _paste_clipboard(self) -> None:
        """Windows 10's console passes Ctrl+V on to the program, where other terminals paste."""
        if not (text := await run_job(_clipboard)):
            self._host.hint("Ctrl+V found no text. Paste from the terminal's menu.")
        elif self._field:
            self.take_paste(text)

    def _take_path(self, text: str) -> bool:
        """Return whether a path's field has the focus, and took this text as a whole path."""
        return isinstance(field := self._field, PathField) and field.take_whole(text)

    @property
    def _field(self) -> Input | None:
        return self._app.focused if isinstance(self._app.focused, Input) else None

    def _is_card(self, reading: Reading) -> bool:
        text = reading.text
        return isinstance(reading, Scan) and (
            text in self._known.commands or self._known.checks_out(text) or self._known.has(text)
        )

    def _is_stray(self, key: events.Key) -> bool:
        function_key, control = bool(re.fullmatch(r"f\d+", key.key)), key.key.startswith("ctrl+")
        return self._strays.is_stray(key.time, function_key=function_key, control=control, escape=key.key == "escape")

    def _edit_line(self, key: events.Key) -> bool:
        decoder = self._listener.decoder
        if key.key == "escape" and decoder.line:
            self.clear_line()
            return True
        # Backspace also takes a card off the stack, and must not go on to that when it has emptied the line.
        if key.key == "backspace" and (decoder.line or key.time - self._erased_at < KEY_REPEAT):
            self._erased_at = key.time
            decoder.backspace()
            self._host.code_line = decoder.line
            return True
        return False

    def _route(self, decoded: list[Decoded]) -> None:
        for each in decoded:
            match each:
                case Typed(text):
                    self._type(text)
                case Retracted(text):
                    self._retract(text)
                case TypedLine():
                    self._use_line(each)
                case EmptyLine(character):
                    self._end(character)
                case _:
                    if isinstance(self._field, PinField):
                        self._field.wipe()
                    if self._is_card(each) or not self._take_path(each.text):
                        self._deliver(each)
        # Not while keys come at a reader's pace: drawing its first three would hold up the verdict.
        decoder = self._listener.decoder
        if self._host.code_line or decoder.quiet >= PACE:
            self._host.code_line = decoder.line

    def _type(self, text: str) -> None:
        field = self._field
        if isinstance(field, PinField) and len(text) >= SHORTEST_BURST:
            self._route([Garbled(text, Source.WEDGE, Fault.LETTERS_LOST)])
        elif isinstance(field, PinField):
            field.take(text)
        elif field and not self._take_path(text):
            field.replace(text, *field.selection)

    def _retract(self, text: str) -> None:
        if (field := self._field) and field.value[: field.cursor_position].endswith(text):
            field.delete(field.cursor_position - len(text), field.cursor_position)

    def _use_line(self, line: TypedLine) -> None:
        screen = self._app.screen
        if not isinstance(screen, BaseScreen) or not screen.is_mounted:
            return
        taken = any(pad.take_digits(line.text) for pad in screen.query(DigitPad))
        if taken or screen.ignores_line() or (line.ended and screen.entered(line.text)):
            self.clear_line()
        elif line.ended:
            self._deliver(Garbled(line.text, Source.TYPED, Fault.MISTYPED))

    def _end(self, character: str) -> None:
        if isinstance(field := self._field, PinField):
            field.end(self._known.has)
        if character == "\t":
            self._app.screen.focus_next()
        elif character == "\r":
            self._host.hint(_instead_of_enter(self._app.screen))


def _instead_of_enter(screen: Widget) -> str:
    """Name the screen's main key. Enter cannot be that, since most readers end each scan with it."""
    main = (button for button in screen.query(KeyButton).filter(".primary") if button.region and not button.disabled)
    if button := next(main, None):
        cap, _, words = str(button.label).partition(" ")
        return f"Enter does nothing here. Press {cap} for “{words}”, or click it."
    return "Enter does nothing here. Use the keys shown on the screen, or click."


def _character(key: events.Key) -> str | None:
    """Return what the key types. Some layouts have characters that do not print, such as a zero-width joiner."""
    return key.character if key.character and (key.is_printable or key.character >= "\xa0") else None


def _clipboard() -> str:
    import pyperclip

    try:
        return str(pyperclip.paste())
    except pyperclip.PyperclipException:  # Linux needs a program for it, and its terminals have their own key
        return ""
