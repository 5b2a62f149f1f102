"""The codes in a photo or a video."""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from scanner.camera.containers import is_cut_off
from scanner.camera.deck import NO_DECK, CodeDeck
from scanner.camera.decoder import Survey, survey
from scanner.camera.feeds import VideoFile
from scanner.camera.tracker import Tracker
from scanner.camera.vision import Grey, np
from scanner.scans import ScanError, Sighting, distinct

MOST_MEGAPIXELS = 100  # a page
MOST_PAGES = 200
PAGED = ("TIFF", "HEIF")  # in other formats, the later pictures are previews or an animation

HEIC_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif", b"ftypmsf")  # from the file's fifth byte

with suppress(ModuleNotFoundError):  # it is not made for Python 3.15 or later
    import pi_heif

    pi_heif.register_heif_opener()


class NotAPhoto(ScanError):
    """The file is in no format of still picture, though it may be a video."""


def survey_file(path: Path, deck: CodeDeck = NO_DECK) -> Survey:
    """Return each distinct code once, in the order first seen."""
    try:
        surveys = [survey(page, deck) for page in pages(path)]
    except NotAPhoto:
        if (found := _survey_video(path, deck)) is None:
            raise
        return found
    return Survey(distinct(seen for each in surveys for seen in each.sightings), sum(each.unread for each in surveys))


def pages(path: Path) -> Iterator[Grey]:
    """Yield each picture of a photo or a scan, upright. Its size is checked before any pixel is unpacked."""
    too_large = ScanError(f"{path} has over {MOST_MEGAPIXELS} megapixels. Take the photo at 12 to 50, or shrink it.")
    not_a_photo = NotAPhoto(f"{path} is not a photo or a video. Use JPEG, HEIC, PNG, WebP, TIFF, MP4 or AVI.")
    try:
        # Pillow warns of sizes that are allowed here, and of flaws in a phone's metadata.
        with warnings.catch_warnings(action="ignore"), Image.open(path) as photo:
            if photo.format == "MPEG":  # Pillow knows the name, but cannot unpack it
                raise not_a_photo
            if photo.format == "HEIF" and is_cut_off(path):
                raise EOFError("it is cut off")
            count = getattr(photo, "n_frames", 1) if photo.format in PAGED else 1
            if count > MOST_PAGES:
                raise ScanError(f"{path} has over {MOST_PAGES} pages. Split it into smaller files.")
            for number in range(count):
                photo.seek(number)
                if photo.width * photo.height > MOST_MEGAPIXELS * 1e6:
                    raise too_large
                photo.draft("L", None)
                yield np.asarray(ImageOps.exif_transpose(_grey(photo)))
    except UnidentifiedImageError:
        if "HEIF" not in Image.OPEN and _is_heic(path):  # FFmpeg would take one of its tiles for a video
            raise ScanError(
                f"{path} is a HEIC photo, which Cardbooth cannot read on Python 3.15 or later. "
                "Save it as JPEG, or install Cardbooth from a USB stick."
            ) from None
        raise not_a_photo from None
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError, TypeError, EOFError, RuntimeError) as error:  # all mean a damaged file
        cause = str(getattr(error, "strerror", None) or error).strip()
        raise ScanError(f"Cannot read {path}: {cause}. Check the file.") from error


def _is_heic(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(12)[4:].startswith(HEIC_BRANDS)


def _grey(photo: Image.Image) -> Image.Image:
    if photo.mode.startswith("I;16"):  # converting would clip it to white
        return photo.point(lambda level: level / 256).convert("L")
    grey = photo.convert("L")
    if photo.has_transparency_data:
        opacity = (photo if "A" in photo.getbands() else photo.convert("RGBA")).getchannel("A")
        grey.paste(255, mask=ImageOps.invert(opacity))
    return grey


def _survey_video(path: Path, deck: CodeDeck) -> Survey | None:
    """None if it has no frames. The unread codes are those of its last frame."""
    damaged = ScanError(f"Cannot read {path}: the video is cut off or damaged. Copy it again, or make a new one.")
    if is_cut_off(path):
        raise damaged
    tracker, look = Tracker(), None
    sightings: list[Sighting] = []
    try:
        for frame, at in VideoFile(path).every_frame():
            look = tracker.look(frame, at, deck)
            sightings = distinct([*sightings, *look.sightings])
    except EOFError:
        raise damaged from None
    return Survey(sightings, sum(not code.probably for code in look.unread)) if look else None
