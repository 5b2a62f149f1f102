"""Whether somebody could take a code from a picture on a screen."""

from collections.abc import Iterator

from PIL import Image

from scanner.camera.deck import CodeDeck
from scanner.camera.decoder import survey
from scanner.camera.vision import Grey, cv2, np

SMALLEST_SIDE_PX = 120
MARGIN = 0.05  # of the longer side; a code is found by the blank around it


def shows_a_code(image: Image.Image, deck: CodeDeck) -> bool:
    """Look for any QR code, even one that is located but not read: a better look, or a later deck, may read it.

    Boxes in a logo can pass for an unread code at one size, so that takes two.
    """
    located = 0
    for view in _views(image):
        found = survey(view, deck)
        located += bool(found.unread)
        if found.sightings or located > 1:
            return True
    return False


def _views(image: Image.Image) -> Iterator[Grey]:
    """Yield the picture as a camera may get it. A blurred code sharpens with distance, and an editor can invert one."""
    for background in ("white", "black") if image.has_transparency_data else ("white",):
        flat = Image.alpha_composite(Image.new("RGBA", image.size, background), image.convert("RGBA"))
        grey: Grey = np.asarray(flat.convert("L"))
        while True:
            margin = round(MARGIN * max(grey.shape))
            yield np.pad(grey, margin, constant_values=255)
            yield np.pad(~grey, margin, constant_values=255)
            if max(grey.shape) < 2 * SMALLEST_SIDE_PX or min(grey.shape) < 2:
                break
            grey = cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
