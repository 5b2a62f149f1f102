"""A QR symbol as one SVG path, so that no seam shows between modules."""

from itertools import groupby

import qrcode

# Searching for each code's best mask takes seven times as long. Of the eight, this one reads best through a smear.
MASK = 5


def qr_svg(text: str) -> str:
    """Level Q at the smallest version, which is 1 for our codes. The template adds the quiet zone."""
    symbol = qrcode.QRCode(error_correction=qrcode.ERROR_CORRECT_Q, border=0, mask_pattern=MASK)
    symbol.add_data(text, optimize=0)
    matrix = symbol.get_matrix()
    bars = []
    for y, row in enumerate(matrix):
        x = 0
        for dark, run in groupby(row):
            length = len(list(run))
            if dark:
                bars.append(f"M{x} {y}h{length}v1h-{length}z")
            x += length
    side = len(matrix)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}"><path d="{"".join(bars)}"/></svg>'
