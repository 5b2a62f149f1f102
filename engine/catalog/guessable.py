"""Whether somebody who holds one card could guess the code of another.

Cardbooth's codes are random. A list's own may be catalogue numbers such as HV-001, and a QR code of HV-002 takes
seconds to make. Length says nothing, because a long address can end in a serial number. So each code is measured by
the part that it does not share with its neighbours.
"""

import math
import re
from collections.abc import Iterable

from engine import codes

BITS_FOR_MOST = 24  # a guess in 16 million. Random codes may chance to lie close, so three in four must reach it
BITS_FOR_EACH = 17  # more than any number of five digits
BITS_A_WORD = 8
WORD = re.compile(r"[^aeiouy]{0,3}([aeiouy]{1,2}[^aeiouy]{0,2})+")
LONGEST_WORD = 14


def guessable_code(cards: Iterable[tuple[str, str]]) -> str | None:
    """Given each card's (code, name), an example of a code that could be guessed, if there is any."""
    secrets = sorted((_without_name(code, name), code) for code, name in cards if not codes.checks_out(code))
    for secret, code in secrets:
        if _bits(secret, words=False) < BITS_FOR_EACH:
            return code
    texts = ["", *(secret for secret, _ in secrets), ""]
    weak = [
        code
        for at, (secret, code) in enumerate(secrets, 1)
        if min(_bits(_unshared(secret, texts[at + step]), words=True) for step in (-1, 1)) < BITS_FOR_MOST
    ]
    return weak[0] if 4 * len(weak) > len(secrets) else None


def _without_name(code: str, name: str) -> str:
    """The name is printed on the card, so it is no secret."""
    secret = code.casefold()
    for word in re.findall(r"[^\W\d_]{3,}", name.casefold()):
        secret = secret.replace(word, "-")
    return secret


def _unshared(text: str, other: str) -> str:
    start = _shared_start(text, other)
    end = _shared_start(text[start:][::-1], other[start:][::-1])
    return text[start : len(text) - end]


def _shared_start(text: str, other: str) -> int:
    pairs = enumerate(zip(text, other, strict=False))
    return next((at for at, (one, another) in pairs if one != another), min(len(text), len(other)))


def _bits(text: str, *, words: bool) -> float:
    """Estimate how hard a code is to guess.

    With `words`, letters that read like a word count as one of a short list.
    """
    bits = 0.0
    for part in re.findall(r"[^\W_]+", text):
        if part.isdecimal():
            bits += len(part.lstrip("0")) * math.log2(10)
        elif words and part.isalpha() and len(part) <= LONGEST_WORD and WORD.fullmatch(part):
            bits += min(BITS_A_WORD, len(part) * math.log2(26))
        else:
            bits += len(re.sub(r"0{2,}", "", part)) * math.log2(26 if part.isalpha() else 36)
    return bits
