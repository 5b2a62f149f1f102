"""Notices a Windows that lacks the Media Feature Pack, without loading OpenCV."""

import ctypes
import sys

from scanner.scans import ScanError

ADD_MEDIA_FEATURE_PACK = (
    "This edition of Windows needs the Media Feature Pack for cameras and photos. With a network, search Settings "
    "for Optional features, add the pack, and restart. A reader works without it."
)


class NoMediaFeaturePack(ScanError, ImportError):
    """Raised in place of OpenCV's "DLL load failed", which names no cause."""


def lacks_media_feature_pack() -> bool:
    """Windows' N editions come without Media Foundation, and OpenCV does not load at all there."""
    if sys.platform == "win32":
        try:
            ctypes.CDLL("mfplat.dll")
        except OSError:
            return True
    return False
