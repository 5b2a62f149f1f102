"""A number as an Excel number format shows it. The libraries give the format, and do not apply it."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

from engine.catalog.grid import Cell

_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|General|.', re.IGNORECASE | re.DOTALL)
_DIGITS = ("0", "#", "?")
_ROUNDING = Context(prec=1000, rounding=ROUND_HALF_UP)


def number_cell(number: float, number_format: str) -> str:
    value = f"{number:.15g}"  # as many digits as a spreadsheet keeps
    if number_format in ("General", "@"):
        return value
    return Cell(value, _show(value, number_format))


def _show(value: str, number_format: str) -> str:
    """Scientific notation, fractions and negative numbers are given as their value."""
    tokens = _tokens(number_format)
    if not re.fullmatch(r"[\d.]+", value) or {"E", "e", "/"} & set(tokens):
        return value
    if not any(token in _DIGITS for token in tokens):
        return "".join(value if token.lower() in ("general", "@") else _literal(token) for token in tokens).strip()
    point = tokens.index(".") if "." in tokens else len(tokens)
    before, after = tokens[:point], tokens[point + 1 :]
    number = Decimal(value) * (100 if "%" in tokens else 1)
    rounded = _ROUNDING.quantize(number, Decimal(10) ** -sum(token in _DIGITS for token in after))
    whole, _, decimals = f"{rounded:f}".partition(".")
    text = _whole_part(before, whole.lstrip("0"))
    if point < len(tokens):
        digits = iter(decimals.rstrip("0"))
        text += "." + "".join(next(digits, _padding(token)) if token in _DIGITS else _literal(token) for token in after)
    return text.strip()


def _whole_part(tokens: tuple[str, ...], digits: str) -> str:
    """Digits fill their places from the right, and the first place takes any that are left."""
    places = [at for at, token in enumerate(tokens) if token in _DIGITS]
    pieces = [_literal(token) for token in tokens]
    if not places:
        return "".join(pieces) + digits
    if "," in tokens[places[0] : places[-1]]:
        pieces[places[0] : places[-1] + 1] = [f"{int(digits or 0):,}"]
        return "".join(pieces)
    for at in reversed(places):
        taken = digits if at == places[0] else digits[-1:]
        pieces[at], digits = taken or _padding(tokens[at]), digits[:-1]
    return "".join(pieces)


def _padding(place: str) -> str:
    return "0" if place == "0" else ""


def _literal(token: str) -> str:
    if token[0] == "[":  # a colour, a condition, or a currency such as [$€-407]
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    if token[0] == '"':
        return token[1:-1]
    if token[0] in "_*":  # spacing
        return ""
    return token.removeprefix("\\")


@lru_cache(maxsize=256)
def _tokens(number_format: str) -> tuple[str, ...]:
    """The format's first section, which is for positive numbers."""
    tokens = _TOKEN.findall(number_format[:255])  # Excel allows no longer one
    return tuple(tokens[: tokens.index(";")] if ";" in tokens else tokens)
