"""Sheets of other people's version 1 codes, at every size from barely there to close up."""

import math

import qrcode

from harness.spreads import INK, PAPER, move
from scanner.camera.vision import Grey, Matrix, cv2, np

MOST_CODES = 12
SUPER = 4  # the sheet is drawn this many times finer than the frame


def sheet(size: tuple[int, int], module: float, degrees: float, blur: float, seed: int) -> tuple[Grey, set[str]]:
    """Return a frame of codes with modules of this many pixels, all turned alike, and their texts."""
    rng, frame, texts = np.random.default_rng([seed, 9]), np.full(size[::-1], PAPER, np.float32), set()
    cell = math.ceil(40 * module)
    places = [(x, y) for y in range(0, size[1] - cell + 1, cell) for x in range(0, size[0] - cell + 1, cell)]
    for x, y in places[:: -(-len(places) // MOST_CODES)]:
        texts.add(text := f"LOT {rng.integers(10**9)}")
        code = qrcode.QRCode(border=0, mask_pattern=int(rng.integers(8)))
        code.add_data(text)
        modules: Matrix = np.where(code.get_matrix(), INK, PAPER).astype(np.uint8)
        middle = cell * SUPER / 2 + rng.uniform(0, SUPER)
        place = move(middle, middle, degrees, module * SUPER) @ move(-10, -10)
        fine = cv2.warpAffine(modules, place[:2], (cell * SUPER,) * 2, flags=cv2.INTER_NEAREST, borderValue=PAPER)
        frame[y : y + cell, x : x + cell] = cv2.resize(fine, (cell, cell), interpolation=cv2.INTER_AREA)
    noisy = cv2.GaussianBlur(frame, (0, 0), blur) + 2 * rng.standard_normal(frame.shape, np.float32)
    return noisy.clip(0, 255).astype(np.uint8), texts
