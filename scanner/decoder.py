"""Every QR code in a frame: zxing-cpp first, then pyzbar on what it located but could not read."""

from functools import cache
from typing import Any

import zxingcpp

from scanner.scans import Corners, Sighting
from scanner.vision import Grey, cv2

# Plain QRCode includes Micro QR, which gives phantom reads.
FORMATS = zxingcpp.barcode_formats_from_str("QRCodeModel2")


@cache
def zbar() -> Any | None:
    """pyzbar, if the system has libzbar."""
    try:
        from pyzbar import pyzbar
    except (ImportError, OSError):
        return None
    return pyzbar


def decode(frame: Grey) -> list[Sighting]:
    found: dict[str, Sighting] = {}
    for code in zxingcpp.read_barcodes(frame, FORMATS, text_mode=zxingcpp.TextMode.Plain, return_errors=True):
        at = code.position
        a, b, c, d = ((float(p.x), float(p.y)) for p in (at.top_left, at.top_right, at.bottom_right, at.bottom_left))
        if text := code.text if code.valid else _retry(frame, (a, b, c, d)):
            found[text] = Sighting(text, (a, b, c, d))
    return list(found.values())


def _retry(frame: Grey, corners: Corners) -> str | None:
    xs, ys = zip(*corners, strict=True)
    margin = (max(xs) - min(xs)) / 4
    left, top = max(0, int(min(xs) - margin)), max(0, int(min(ys) - margin))
    crop = frame[top : int(max(ys) + margin), left : int(max(xs) + margin)]
    if not (pyzbar := zbar()) or not crop.size:
        return None
    read = pyzbar.decode(cv2.resize(crop, None, fx=2, fy=2), symbols=[pyzbar.ZBarSymbol.QRCODE])
    return str(read[0].data.decode(errors="replace")) if read else None
