"""Checks that OpenCV has the back ends through which this system's cameras are opened. It needs no camera."""

import sys

BACKENDS = {"win32": ("MSMF", "DSHOW"), "darwin": ("AVFOUNDATION",), "linux": ("V4L2",)}


def missing_backends() -> list[str]:
    """The list of cameras comes from the system, so it also shows those that this OpenCV cannot open."""
    from scanner.camera.vision import cv2

    needed = BACKENDS.get(sys.platform, ())
    return [name for name in needed if not cv2.videoio_registry.hasBackend(getattr(cv2, f"CAP_{name}"))]
