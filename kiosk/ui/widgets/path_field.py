"""The field for a path, which may be typed, pasted or dragged in from a file manager."""

import re
import shlex
from contextlib import suppress

from textual.widgets import Input

from engine.words import clean_text

WINDOWS_PATH = re.compile(r"""["']?([A-Za-z]:[\\/]|\\\\\w)""")
POSIX_PATH = re.compile(r"""["']?(file://|~/|/.*/)""")  # one slash alone may be a reader's prefix


def whole_path(text: str) -> str | None:
    """Return the path that a terminal has quoted or escaped in this text, or None if it is no path from the root."""
    text = clean_text(text.strip())
    if "\n" in text:
        return None
    if WINDOWS_PATH.match(text):
        return text.strip(text[0]) if text[0] in "\"'" else text
    if not POSIX_PATH.match(text):
        return None
    if text[0] in "\"'" or "\\" in text:
        with suppress(ValueError):  # an open quote, or several words: it was not written for a shell
            [text] = shlex.split(text)
    return text


class PathField(Input):
    """Holds a path. Windows 10's console pastes as a reader types, so a path is known by its form."""

    def take_whole(self, text: str) -> bool:
        """Put a whole path in place of what is here. Return whether the text was one."""
        if path := whole_path(text):
            self.replace(path, 0, len(self.value))
        return bool(path)
