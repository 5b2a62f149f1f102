"""Card codes: a format letter, 11 random letters (44 bits) and 4 check letters.

The check is a CRC-16, which catches any damage within four neighbouring letters. Printed cards outlive
releases, so format 1 never changes.
"""

import binascii
import re
import secrets

from engine.words import clean_line

# A keyboard-wedge reader types these alike on QWERTY, QWERTZ and AZERTY, and they spell no words.
LETTERS = "BCDFGHJKLNPRSTVX"
LENGTH = 16
FORMAT = 1
RANDOM_BITS = 44

_TO_LETTERS = str.maketrans("0123456789abcdef", LETTERS)
_TO_HEX = str.maketrans(LETTERS, "0123456789abcdef")
_SHAPE = re.compile(f"[{LETTERS}]{{{LENGTH}}}")


def new_code() -> str:
    return code_of(secrets.randbits(RANDOM_BITS))


def code_of(random_bits: int) -> str:
    body = (FORMAT << RANDOM_BITS | random_bits).to_bytes(6)
    return (body + _check(body)).hex().translate(_TO_LETTERS)


def shaped(text: str) -> str | None:
    """The 16 letters, if `text` looks like a code in any letter case and grouping."""
    letters = re.sub(r"[\s-]", "", text).upper()
    return letters if _SHAPE.fullmatch(letters) else None


def checks_out(text: str) -> bool:
    letters = shaped(text)
    if letters is None:
        return False
    raw = bytes.fromhex(letters.translate(_TO_HEX))
    return raw[6:] == _check(raw[:6])


def is_newer(code: str) -> bool:
    return LETTERS.index(code[0]) > FORMAT


def grouped(code: str) -> str:
    return " ".join(code[start : start + 4] for start in range(0, len(code), 4))


def key(code: str) -> str:
    """What makes two codes one card. Caps Lock changes a reader's letter case."""
    return code.lower() if code.isascii() and code.isalnum() else clean_line(code).casefold()  # a batch is thousands


def _check(body: bytes) -> bytes:
    return binascii.crc_hqx(body, 0xFFFF).to_bytes(2)
