"""The codes in a photo or a video."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from scanner.decoder import decode
from scanner.feeds import VideoFile
from scanner.scans import ScanError, Sighting


def scan_file(path: Path) -> list[Sighting]:
    """Each distinct code once, in the order first seen."""
    try:
        with Image.open(path) as photo:
            return decode(np.asarray(ImageOps.exif_transpose(photo).convert("L")))
    except UnidentifiedImageError:
        return _scan_video(path)
    except (OSError, Image.DecompressionBombError) as error:
        raise ScanError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}. Check the file.") from error


def _scan_video(path: Path) -> list[Sighting]:
    looks = [decode(frame) for frame in VideoFile(path, paced=False).frames()]
    if not looks:
        raise ScanError(f"{path} is not a photo or a video. Use JPEG, PNG, WebP, MP4 or AVI.")
    return list({sighting.text: sighting for look in looks for sighting in look}.values())
