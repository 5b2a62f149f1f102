"""A card's face and the logo, for a screen that a hall can photograph."""

import io
from functools import cache
from typing import TYPE_CHECKING

from engine.cards import Card, Design
from engine.errors import BoothError
from engine.store.queries.ledger import Ledger

if TYPE_CHECKING:
    from PIL.Image import Image
    from typst import Fonts

DPI = 480  # so that a face is 1,190 pixels wide, about what a 4K screen shows
FACE_SHAPE = 53.2 / 63  # face-height over card-width, in parts.typ
LOGO_SIZE = (600, 200)


def face_image(ledger: Ledger, game: str, design: Design) -> "Image":
    """The part of the printed card above its code. The press is given no code to draw."""
    from kiosk.printing.press import open_press

    if design.art and _holds_a_code(_artwork(ledger, design.art)):  # such as a scan of a whole card
        design = design.model_copy(update={"art": ""})
    with open_press(ledger, fonts=_fonts()) as press:
        data = press.face_data(Card("", game, design, "", "", 0, own_code=False))
        image = _opened(press.pngs("single.typ", {"faces": [data]}, DPI)[0])
    return image.crop((0, 0, image.width, int(image.width * FACE_SHAPE)))


def logo_image(ledger: Ledger, digest: str) -> "Image":
    image = _artwork(ledger, digest)
    image.thumbnail(LOGO_SIZE)
    return image


@cache
def _fonts() -> "Fonts":
    """Found once, since a desk in the same process would wait each time."""
    from kiosk.printing.press import find_fonts

    return find_fonts()


def _artwork(ledger: Ledger, digest: str) -> "Image":
    if (picture := ledger.artwork(digest)) is None:
        raise BoothError("A picture has not reached this laptop yet.")
    return _opened(picture)


def _opened(picture: bytes) -> "Image":
    from PIL import Image

    return Image.open(io.BytesIO(picture))


def _holds_a_code(image: "Image") -> bool:
    import zxingcpp

    return bool(zxingcpp.read_barcodes(image.convert("L")))
