"""What a face needs to know of the organiser's pictures."""

from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from typing import Literal

from PIL import Image, ImageEnhance, ImageFilter

from engine.cards import Crop, Design
from engine.catalog.legibility import fits_beside_a_portrait

Layout = Literal["wide", "tall"]
PICTURES_THAT_DECIDE = 15  # the first ones, so that a later batch seldom changes the look of a reprint
PORTRAIT_SHAPE = 0.9  # width over height
BLUR_PIXELS = (180, 100)


def choose_layout(designs: Sequence[Design], shape_of: Callable[[str], float]) -> Layout:
    """Choose one layout for all of a game's designs. It is tall if most pictures are portraits, and all words fit."""
    first = list(islice((design for design in designs if design.art), PICTURES_THAT_DECIDE))
    portraits = sum(design.crop is Crop.WHOLE and shape_of(design.art) < PORTRAIT_SHAPE for design in first)
    return "tall" if 2 * portraits > len(first) and all(map(fits_beside_a_portrait, designs)) else "wide"


def is_clear(picture: Image.Image) -> bool:
    return picture.mode == "RGBA" and any(picture.getchannel("A").histogram()[:255])


def save_blur(picture: Image.Image, path: Path) -> None:
    """Save a dim blur of the picture, which fills what the picture leaves of its window."""
    picture.draft("RGB", BLUR_PIXELS)
    blur = picture.convert("RGB").resize(BLUR_PIXELS).filter(ImageFilter.GaussianBlur(9))
    ImageEnhance.Brightness(blur).enhance(0.6).save(path, "JPEG", quality=85)
