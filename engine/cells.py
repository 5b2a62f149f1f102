"""Spreadsheet cells as people type them, for the fields of any game's designs."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from enum import StrEnum

from pydantic import AfterValidator, BeforeValidator

from engine.words import clean_line, shorten

_WHOLE = re.compile(r"([+-]?\d{1,15})(?:[.,](?:0{0,2}|0{4,}))?")
_THOUSANDS = re.compile(r"([1-9]\d{0,2}([ ',.’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,]0+)?")
_EXPONENT = re.compile(r"\d(\.\d{1,15})?[eE]\+\d\d")
_THOUSANDS_OR_DECIMAL = re.compile(r"\d{1,3}[.,]\d{3}")


def parse_whole(cell: object, low: int, high: int) -> int:
    text = clean_line(str(cell))
    if text.isdecimal() and len(text) < 10 and low <= int(text) <= high:
        return int(text)
    if _THOUSANDS_OR_DECIMAL.fullmatch(text):
        raise ValueError(f"'{text}' could be thousands or a decimal. Write a whole number with digits only")
    if _EXPONENT.fullmatch(text) and (exact := Decimal(text)).same_quantum(1):  # no digit was rounded away
        text = str(exact)
    match = _WHOLE.fullmatch(text) or _THOUSANDS.fullmatch(text)
    if match and low <= (number := int(re.sub(r"[ ',.’]", "", match[1]))) <= high:
        return number
    raise ValueError(f"'{shorten(text)}' is not a whole number from {low:,} to {high:,}")


def whole(low: int, high: int) -> BeforeValidator:
    return BeforeValidator(lambda cell: parse_whole(cell, low, high))


def one_of(choices: type[StrEnum], also: Mapping[str, StrEnum] | None = None) -> BeforeValidator:
    """A member of `choices` in any letter case, or by one of the other spellings in `also`."""
    spellings = {spelling(name): choice for name, choice in ({c.value: c for c in choices} | dict(also or {})).items()}

    def parse(cell: object) -> StrEnum:
        if (choice := spellings.get(spelling(str(cell)))) is None:
            raise ValueError(f"'{shorten(clean_line(str(cell)))}' is not one of: {', '.join(choices)}")
        return choice

    return BeforeValidator(parse)


def line(limit: int) -> AfterValidator:
    return AfterValidator(lambda cell: _within(clean_line(cell), limit))


def lines(limit: int) -> AfterValidator:
    """Text that keeps its line breaks, and one blank line between paragraphs. Blank lines do not count to the limit."""

    def tidy(cell: str) -> str:
        text = re.sub(r"\n{3,}", "\n\n", "\n".join(map(clean_line, cell.replace("\r\r\n", "\n").splitlines()))).strip()
        _within(text.replace("\n\n", "\n"), limit)
        return text

    return AfterValidator(tidy)


def _within(text: str, limit: int) -> str:
    if len(text) > limit:
        raise ValueError(f"{len(text):,} characters do not fit on a card. Keep it to {limit}")
    return text


def spelling(text: str) -> str:
    """Letters and digits alone, so that 'Attack Bonus' is `attack_bonus`."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).casefold()
