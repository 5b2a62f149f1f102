"""Draws many QR symbols at once, as our cards have them: 16 characters at version 1, level Q, with mask 5.

Such a symbol holds 26 bytes: a header, the text in pairs of characters (11 bits each), and 13 check bytes.
"""

from scanner.camera import grid
from scanner.camera.vision import Matrix, np

LENGTH = 16
CHARACTERS = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ $%*+-./:"  # of QR's alphanumeric mode, by value
HEADER = "0010" + f"{LENGTH:09b}"  # that mode, and the length
PAIR_BITS = 11
DATA_BYTES = CHECK_BYTES = 13
FORMAT = "010000110000011"  # says level Q and mask 5

_VALUES = np.zeros(256, np.uint16)
_VALUES[list(CHARACTERS)] = np.arange(len(CHARACTERS))


def pair_values(characters: Matrix) -> Matrix:
    """Return the number that stands for each pair in rows of ASCII characters."""
    values: Matrix = _VALUES[characters[:, ::2]] * len(CHARACTERS) + _VALUES[characters[:, 1::2]]
    return values


def codewords(characters: Matrix) -> Matrix:
    """Return the 26 bytes of each row of 16 ASCII characters."""
    bits = np.zeros((len(characters), 8 * DATA_BYTES), np.uint8)
    bits[:, : len(HEADER)] = [int(bit) for bit in HEADER]
    pairs = pair_values(characters)
    for bit in range(PAIR_BITS):
        bits[:, len(HEADER) + bit :: PAIR_BITS][:, : LENGTH // 2] = pairs >> (PAIR_BITS - 1 - bit) & 1
    data = np.packbits(bits, axis=1)
    # The check bytes are what is left of a long division by the generator.
    rest = np.pad(data, ((0, 0), (0, CHECK_BYTES)))
    for place in range(DATA_BYTES):
        rest[:, place : place + CHECK_BYTES + 1] ^= _GENERATOR_TIMES[rest[:, place]]
    return np.hstack([data, rest[:, DATA_BYTES:]])


def bits_of(modules: Matrix) -> Matrix:
    """Return a picture's modules in the order of the bytes, unmasked: above 0 speaks for a 1."""
    bits: Matrix = modules.ravel()[_PLACES] * _MASK
    return bits


def _times(a: int, b: int) -> int:
    """Multiply in the field of 256 that QR's Reed-Solomon code uses."""
    product = 0
    for bit in range(8):
        product ^= a * (b >> bit & 1)
        a = a << 1 ^ 0x11D * (a >> 7)
    return product


def _generator() -> list[int]:
    terms, root = [1], 1
    for _ in range(CHECK_BYTES):
        terms = [high ^ _times(low, root) for high, low in zip([*terms, 0], [0, *terms], strict=True)]
        root = _times(root, 2)
    return terms


def _layout() -> tuple[Matrix, Matrix, Matrix]:
    """Return where each bit lies, whether the mask flips it (-1), and the modules that all these symbols share."""
    shared = grid.FIXED.copy()
    symbol = shared[grid.SYMBOL]
    signs = [2 * int(bit) - 1 for bit in FORMAT]
    symbol[8, [0, 1, 2, 3, 4, 5, 7, 8]], symbol[[7, 5, 4, 3, 2, 1, 0], 8] = signs[:8], signs[8:]
    symbol[:13:-1, 8], symbol[8, 13:], symbol[13, 8] = signs[:7], signs[7:], 1
    # The bits climb and fall in columns two modules wide, from the bottom right.
    path = [
        (y, x)
        for turn, right in enumerate((20, 18, 16, 14, 12, 10, 8, 5, 3, 1))
        for y in range(grid.MODULES)[:: 1 if turn % 2 else -1]
        for x in (right, right - 1)
        if not symbol[y, x]
    ]
    rows, columns = np.array(path).T
    mask = np.where(rows * columns % 6 == 0, -1, 1).astype(np.float32)
    known = {
        **dict(enumerate(HEADER)),
        **dict.fromkeys(range(len(HEADER) + LENGTH // 2 * PAIR_BITS, 8 * DATA_BYTES), "0"),
    }
    for place, bit in known.items():
        symbol[path[place]] = (2 * int(bit) - 1) * mask[place]
    return (rows + grid.MARGIN) * grid.SPAN + columns + grid.MARGIN, mask, shared


_TERMS = _generator()
_GENERATOR_TIMES = np.array([[_times(term, factor) for term in _TERMS] for factor in range(256)], np.uint8)
_PLACES, _MASK, SHARED = _layout()
