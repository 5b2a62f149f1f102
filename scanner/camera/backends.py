"""Checks that OpenCV has the back ends through which this system's cameras are opened. It needs no camera."""

import ctypes
import sys

from scanner.scans import ScanError

BACKENDS = {"win32": ("MSMF", "DSHOW"), "darwin": ("AVFOUNDATION",), "linux": ("V4L2",)}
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


def missing_backends() -> list[str]:
    """The list of cameras comes from the system, so it also shows those that this OpenCV cannot open."""
    from scanner.camera.vision import cv2

    needed = BACKENDS.get(sys.platform, ())
    return [name for name in needed if not cv2.videoio_registry.hasBackend(getattr(cv2, f"CAP_{name}"))]
