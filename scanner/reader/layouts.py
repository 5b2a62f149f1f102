"""What a reader meant, whatever layout the laptop's keyboard has.

A reader presses the keys of a US keyboard, and the laptop turns them into the characters of its own layout.
"""

import unicodedata
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice, product
from pathlib import Path

TABLE = Path(__file__).with_name("layouts.tsv")
KEYS = "".join(map(chr, range(ord("!"), ord("~") + 1)))  # the table's columns
NOTHING = " "  # in the table, for a key that types nothing
# The usual QWERTY, QWERTZ and AZERTY layouts. A laptop may be switched to one at any moment, and no code shows it.
COMMON = (
    *("us", "gb", "ca", "es", "latam", "pt", "br", "it", "se", "no", "dk", "jp"),
    *("de", "de(mac)", "ch", "ch(fr)", "hu", "si", "cz", "sk"),
    *("fr", "fr(mac)", "be"),
)
# A dead key and the letter after it arrive as one accented letter.
_DEAD_KEYS = {"\u0300": "`", "\u0301": "´", "\u0302": "^", "\u0303": "~", "\u0308": "¨", "\u030c": "ˇ"}
# One Arabic key types two letters. The table has them as one character.
LIGATURES = {unicodedata.normalize("NFKC", each): each for each in "\ufef5\ufef7\ufef9"}


def fold(text: str) -> str:
    """Return the text in lower case, with one character for each of its own."""
    return text.lower() if text.isascii() else "".join(character.lower()[0] for character in text)


@dataclass(frozen=True)
class Layout:
    """What each of `KEYS` types, in lower case, with Caps Lock either on or off."""

    name: str
    typed: str

    def alphabet(self, letters: str) -> str:
        return letters.translate(" " * ord(KEYS[0]) + self.typed)

    def readings(self, text: str, most: int = 16) -> list[str]:
        """Return what a reader may have sent, in lower case. A character may stand for two keys."""
        choices = []
        for character in fold(text):
            if not (keys := self._keys.get(character) or self._accented(character)):
                return []
            choices.append(keys)
        return ["".join(keys) for keys in islice(product(*choices), most)]

    @cached_property
    def _keys(self) -> dict[str, list[str]]:
        keys: dict[str, list[str]] = {}
        for character, key in dict.fromkeys(zip(self.typed, KEYS.lower(), strict=True)):
            keys.setdefault(character, []).append(key)
        return keys | {NOTHING: [" "]}  # the space bar is the same everywhere

    def _accented(self, character: str) -> list[str]:
        parts = unicodedata.normalize("NFD", character)
        letter, accent = parts[0], _DEAD_KEYS.get(parts[1:], "")
        return [dead + key for dead in self._keys.get(accent, ()) for key in self._keys.get(letter, ())]


@cache
def layouts() -> tuple[Layout, ...]:
    _, *rows = TABLE.read_text(encoding="utf-8").rstrip("\n").split("\n")
    return tuple(Layout(*row.split("\t")) for row in rows)


@cache
def common_layouts() -> tuple[Layout, ...]:
    return tuple(layout for layout in layouts() if layout.name in COMMON)
