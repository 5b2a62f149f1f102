"""The general decoders, for a QR code of any size: zxing-cpp first, and pyzbar on what is left."""

import math
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

import zxingcpp

from scanner.camera.vision import Grey, Matrix, cv2, np

# Plain QRCode includes Micro QR, which gives phantom reads.
FORMATS: Any = zxingcpp.BarcodeFormat.QRCodeModel2  # it takes one format too, though its stubs do not say so
PLAIN = zxingcpp.TextMode.Plain
CLOSE_UP = 200  # pixels that a code is made wide for a second try
ENLARGE_UP_TO = 1_000_000  # pixels
HOMEBREW = "/opt/homebrew/lib"


@dataclass(frozen=True)
class FoundQr:
    """A QR code that a decoding library found."""

    text: str | None  # None: located, but not read
    corners: Matrix
    on_grid: bool  # scanner.grid can follow it

    @property
    def area(self) -> float:
        return cv2.contourArea(self.corners)

    @property
    def side(self) -> float:
        return math.sqrt(self.area)


@cache
def zbar() -> Any | None:
    """pyzbar, if the system has libzbar."""
    if sys.platform == "darwin":  # only Homebrew's own Python looks where Homebrew puts libraries on Apple's processors
        import_module("ctypes.macholib.dyld").DEFAULT_LIBRARY_FALLBACK.append(HOMEBREW)
    try:
        from pyzbar import pyzbar
    except (ImportError, OSError):
        return None
    return pyzbar


def read_all(picture: Grey, scale: float = 1, *, quick: bool = False) -> list[FoundQr]:
    """`picture` is `scale` times the size of the frame whose pixels the corners are given in.

    A `quick` read leaves out light codes on dark, and the second try at a smaller size.
    """
    found = []
    for code in zxingcpp.read_barcodes(
        picture, FORMATS, try_downscale=not quick, try_invert=not quick, text_mode=PLAIN, return_errors=True
    ):
        # Any three finder patterns give a format error. A checksum error means that the format was sound.
        if code.valid or (code.error and code.error.type == zxingcpp.ErrorType.Checksum):
            at = code.position
            corners = np.array([(p.x, p.y) for p in (at.top_left, at.top_right, at.bottom_right, at.bottom_left)])
            text = code.text if code.valid else None
            if text != "":
                found.append(FoundQr(text, (corners / scale - 0.5).astype(np.float32), _suits_grid(code)))
    return found


def read_modules(modules: Matrix) -> str | None:
    """Ink is above 0."""
    picture = np.where(modules > 0, 0, 255).astype(np.uint8).repeat(2, 0).repeat(2, 1)
    fixed = zxingcpp.Binarizer.FixedThreshold
    code = zxingcpp.read_barcode(picture, FORMATS, False, False, False, PLAIN, fixed, is_pure=True)
    return code.text if code and _suits_grid(code) else None


def read_filtered(frame: Grey) -> Iterator[FoundQr]:
    """Through each filter in turn: for blur, for noise, and for fine grain."""
    scale = 2 if frame.size <= ENLARGE_UP_TO else 1
    yield from read_all(_resized(_sharpened(frame, 2, 1.5), scale), scale)
    yield from read_all(_sharpened(cv2.GaussianBlur(frame, (0, 0), 1), 6, 1))
    for other in {scale, 0.6} - {1}:
        yield from read_all(_resized(frame, other), other)


def read_close_up(frame: Grey, corners: Matrix) -> FoundQr | None:
    """The code at about these corners."""
    low, high = corners.min(0), corners.max(0)
    side = max(float((high - low).max()), 1)
    origin = np.maximum(low - side / 4, 0).astype(int)
    right, bottom = np.maximum(high + side / 4, 0).astype(int)
    crop = frame[origin[1] : bottom, origin[0] : right]
    if not crop.size:
        return None
    scale = max(CLOSE_UP / side, 1)
    large = _resized(crop, scale)
    for blur in (0, 3, 6):
        for code in read_all(_sharpened(large, blur, 1.5) if blur else large, scale):
            if code.text:
                return FoundQr(code.text, code.corners + origin.astype(np.float32), code.on_grid)
    if pyzbar := zbar():
        for code in pyzbar.decode(large, symbols=[pyzbar.ZBarSymbol.QRCODE]):
            if code.data and code.data.isascii():  # it guesses at any other encoding, often wrongly
                return FoundQr(code.data.decode(), corners, on_grid=False)
    return None


def _suits_grid(code: zxingcpp.Barcode) -> bool:
    """Level L has so few check bytes that two codes can look alike, and one guess in a few million would pass."""
    extra: Any = code.extra
    return code.valid and extra.get("Version") == "1" and code.ec_level != "L"


def _sharpened(picture: Grey, blur: float, amount: float) -> Grey:
    return cv2.addWeighted(picture, 1 + amount, cv2.GaussianBlur(picture, (0, 0), blur), -amount, 0)


def _resized(picture: Grey, scale: float) -> Grey:
    height, width = (max(1, round(side * scale)) for side in picture.shape)
    return cv2.resize(picture, (width, height), interpolation=cv2.INTER_CUBIC if scale > 1 else cv2.INTER_AREA)
