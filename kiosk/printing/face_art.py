"""What a face needs to know of the organiser's pictures."""

import io
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from PIL import Image, ImageEnhance, ImageFilter, ImageOps, ImageStat

from engine.cards import Crop, Design
from engine.catalog.legibility import fits_beside_a_portrait
from engine.store.queries.ledger import Ledger
from kiosk.printing.run import Layout

PICTURES_THAT_DECIDE = 15  # the first ones, so that a later batch seldom changes the look of a reprint
PORTRAIT_SHAPE = 0.9  # width over height
GROUND_PIXELS = (150, 100)
PLAIN_SPREAD = 8  # of 255: a scan of white paper stays under it


def choose_layout(ledger: Ledger, designs: Sequence[Design]) -> Layout:
    """Choose one layout for all of a game's designs. It is tall if most pictures are portraits, and all words fit."""
    first = list(islice((design for design in designs if design.art), PICTURES_THAT_DECIDE))
    portraits = sum(design.crop is Crop.WHOLE and _is_portrait(ledger.artwork(design.art)) for design in first)
    return "tall" if 2 * portraits > len(first) and all(map(fits_beside_a_portrait, designs)) else "wide"


def _is_portrait(data: bytes | None) -> bool:
    """A picture that has not arrived is none, since it must not stop other cards from printing."""
    if data is None:
        return False
    with Image.open(io.BytesIO(data)) as picture:
        return picture.width / picture.height < PORTRAIT_SHAPE


def is_clear(picture: Image.Image) -> bool:
    return picture.mode == "RGBA" and any(picture.getchannel("A").histogram()[:255])


def save_ground(picture: Image.Image, path: Path) -> None:
    """Save what fills the rest of the picture's window: the colour of its edge if that is plain, or else a dim blur."""
    picture.draft("RGB", GROUND_PIXELS)
    small = picture.convert("RGB").resize(GROUND_PIXELS)
    rim = ImageOps.expand(Image.new("L", (small.width - 2, small.height - 2)), 1, fill=255)
    edge = ImageStat.Stat(small, rim)
    if max(edge.stddev) < PLAIN_SPREAD:
        Image.new("RGB", (1, 1), tuple(edge.median)).save(path, "PNG")
    else:
        ImageEnhance.Brightness(small.filter(ImageFilter.GaussianBlur(9))).enhance(0.6).save(path, "JPEG", quality=85)
