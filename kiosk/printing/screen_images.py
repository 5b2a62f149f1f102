"""Every picture that players see on a screen. None shows a code, since anybody could photograph and count it.

Each function raises BoothError if it has no such picture to give.
"""

import io
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from engine.cards import Card, Design
from engine.collection import Tier
from engine.errors import BoothError
from engine.store.queries.ledger import Ledger
from kiosk.core.booth import Booth
from kiosk.core.decks import event_deck
from kiosk.printing.look import look_of

if TYPE_CHECKING:
    from PIL.Image import Image
    from typst import Fonts

    from scanner.camera.deck import CodeDeck

DPI = 480  # so that a face is 1,190 pixels wide, about what a 4K screen shows
FACE_SHAPE = 53.2 / 63  # face-height over card-width, in parts.typ
LOGO_SIZE = (600, 200)
PORTRAIT_GAMES = ("heroes", "powerverse")
PICTURE_PIXELS = 160  # across, which is more than a terminal has dots for


def face_image(booth: Booth, game: str, design: Design) -> "Image":
    """Draw the part of the printed card above its code. Art that shows a code gives way to the drawn picture."""
    from kiosk.printing.visible_codes import shows_a_code

    deck = event_deck(booth)
    if design.art and not shows_a_code(_artwork(booth.ledger, design.art), deck):
        face = _face(booth.ledger, game, design)
        if not shows_a_code(face, deck):
            return face
    # The logo or a template may hold one too.
    return _checked(_face(booth.ledger, game, design.model_copy(update={"art": ""})), deck)


def art_image(booth: Booth, digest: str) -> "Image":
    return _checked(_artwork(booth.ledger, digest), event_deck(booth))


def picture_image(booth: Booth, game: str, design: Design, tier: Tier) -> tuple["Image", bool]:
    """Return a small copy of the picture in a card's window, and whether it has a face in its middle."""
    from typst import Fonts

    from kiosk.printing.press import open_press

    if design.art:
        with suppress(BoothError):  # as on the TV, it gives way to the drawn picture
            art = art_image(booth, design.art).convert("RGBA")
            art.thumbnail((PICTURE_PIXELS, PICTURE_PIXELS))
            return art, False
    if game in look_of(booth.ledger).templates:
        raise BoothError("These cards have a template of their own, so the drawn picture is not on them.")
    # It has no words, and nothing of the organiser's that could hold a code.
    with open_press(booth.ledger, fonts=Fonts(include_system_fonts=False, include_embedded_fonts=False)) as press:
        [png] = press.pngs("picture.typ", {"game": game, "face": design.face() | {"tier": tier}}, PICTURE_PIXELS / 2)
    return _opened(png).convert("RGBA"), game in PORTRAIT_GAMES


def logo_image(booth: Booth, digest: str) -> "Image":
    image = art_image(booth, digest)
    image.thumbnail(LOGO_SIZE)
    return image


def _checked(image: "Image", deck: "CodeDeck") -> "Image":
    from kiosk.printing.visible_codes import shows_a_code

    if shows_a_code(image, deck):
        raise BoothError("A picture holds a QR code, so players are not shown it.")
    return image


def _face(ledger: Ledger, game: str, design: Design) -> "Image":
    from kiosk.printing.press import open_press

    with open_press(ledger, fonts=_fonts()) as press:
        data = press.face_data(Card("", game, design, "", "", 0, own_code=False), on_screen=True)
        image = _opened(press.pngs("single.typ", {"faces": [data]}, DPI)[0])
    return image.crop((0, 0, image.width, int(image.width * FACE_SHAPE))).convert("RGB")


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
