"""The codes in a photo or a video."""

import warnings
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from scanner.camera.deck import NO_DECK, Deck
from scanner.camera.decoder import Survey, survey
from scanner.camera.feeds import VideoFile
from scanner.camera.tracker import Tracker
from scanner.camera.vision import Grey, np
from scanner.scans import ScanError, Sighting, distinct

MOST_MEGAPIXELS = 100


class NotAPhoto(ScanError):
    pass


def survey_file(path: Path, deck: Deck = NO_DECK) -> Survey:
    """Each distinct code once, in the order first seen."""
    try:
        return survey(open_photo(path), deck)
    except NotAPhoto:
        if (found := _survey_video(path, deck)) is None:
            raise
        return found


def open_photo(path: Path) -> Grey:
    """Upright. Its size is checked before any pixel is unpacked."""
    too_large = ScanError(f"{path} has over {MOST_MEGAPIXELS} megapixels. Take the photo at 12 to 50, or shrink it.")
    not_a_photo = NotAPhoto(f"{path} is not a photo or a video. Use JPEG, PNG, WebP, MP4 or AVI.")
    try:
        # Pillow warns of sizes that are allowed here, and of flaws in a phone's metadata.
        with warnings.catch_warnings(action="ignore"), Image.open(path) as photo:
            if photo.format == "MPEG":  # Pillow knows the name, but cannot unpack it
                raise not_a_photo
            if photo.width * photo.height > MOST_MEGAPIXELS * 1e6:
                raise too_large
            photo.draft("L", None)
            return np.asarray(ImageOps.exif_transpose(_grey(photo)))
    except UnidentifiedImageError:
        raise not_a_photo from None
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError) as error:  # Pillow raises all three for a damaged file
        raise ScanError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}. Check the file.") from error


def _grey(photo: Image.Image) -> Image.Image:
    if photo.mode.startswith("I;16"):  # converting would clip it to white
        return photo.point(lambda level: level / 256).convert("L")
    grey = photo.convert("L")
    if photo.has_transparency_data:
        opacity = (photo if "A" in photo.getbands() else photo.convert("RGBA")).getchannel("A")
        grey.paste(255, mask=ImageOps.invert(opacity))
    return grey


def _survey_video(path: Path, deck: Deck) -> Survey | None:
    """None if it has no frames. The unread codes are those of its last frame."""
    video, tracker, look = VideoFile(path, paced=False), Tracker(), None
    interval = video.interval
    sightings: list[Sighting] = []
    for number, frame in enumerate(video.frames()):
        look = tracker.look(frame, number * interval, deck)
        sightings = distinct([*sightings, *look.sightings])
    return Survey(sightings, sum(not code.probably for code in look.unread)) if look else None
