"""Typst's errors, in an organiser's words."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import typst

from engine.errors import BoothError
from engine.words import clean_line, shorten
from kiosk.core.logs import traced

_NO_GLYPH = re.compile(r'the text `"(.+)"` could not be displayed')
_ESCAPED = re.compile(r"\\u\{([0-9a-f]+)\}")
_OWN_LINE = re.compile(r"own[/\\](\w+)\.typ:(\d+)")


def explain(error: typst.TypstError, data: object, fonts: Path) -> BoothError:
    line = _OWN_LINE.search(error.diagnostic)
    where = f"line {line[2]} of the {line[1]} template" if line else ""
    if missing := _NO_GLYPH.search(error.message):
        cluster = _ESCAPED.sub(lambda escape: chr(int(escape[1], 16)), missing[1])
        # Some words are printed in capitals.
        owners = (owner for owner, text in _texts(data) if cluster.casefold() in text.casefold())
        named = ", ".join(f"U+{ord(each):04X} {unicodedata.name(each, '')}".strip() for each in cluster)
        with traced(OSError):
            fonts.mkdir(parents=True, exist_ok=True)
        return BoothError(
            f"No font on this laptop has '{clean_line(cluster)}' ({named}), in {next(owners, where or 'the text')}. "
            f"Put a .ttf or .otf font that has it, such as one of the Noto fonts, in {fonts} and print again."
        )
    if where:
        return BoothError(f"Fix {where}: {clean_line('. '.join([error.message, *error.hints]))}.")
    return BoothError(f"Could not lay out the pages: {clean_line(error.message)}")


def _texts(data: object, card: str = "") -> Iterator[tuple[str, str]]:
    """Each text in a template's data, after what it belongs to."""
    if isinstance(data, str):
        yield card or f"'{shorten(clean_line(data), 60)}'", data
    elif isinstance(data, dict):
        card = f"the card '{shorten(data['name'])}'" if "name" in data else card
        for value in data.values():
            yield from _texts(value, card)
    elif isinstance(data, list | tuple):
        for value in data:
            yield from _texts(value, card)
