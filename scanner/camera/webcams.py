"""Which cameras there are just now. None is started to find out, since that can take many seconds."""

import sys
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from scanner.identity import Identity, usb_model, with_twins_marked

if TYPE_CHECKING:
    from cv2_enumerate_cameras import CameraInfo

SYSTEM: str = sys.platform
LINUX_DEVICES = Path("/sys/class/video4linux")


@dataclass(frozen=True)
class ListedCamera:
    """A camera in the system's list, with what OpenCV needs to open it until that list changes."""

    index: int
    backend: int
    identity: Identity


def webcams() -> list[ListedCamera]:
    """The first call loads OpenCV, so keep it off the screen's thread."""
    listed = _listed()
    identities = with_twins_marked([_identity(camera) for camera in listed])
    return [ListedCamera(c.index, c.backend, identity) for c, identity in zip(listed, identities, strict=True)]


def refresh_camera_list() -> None:
    """Let macOS update its list of cameras, which it does only while the main thread's run loop runs.

    Call this regularly from the main thread. It does not wait, and does nothing on other systems.
    """
    if SYSTEM == "darwin":
        foundation = import_module("Foundation")
        foundation.NSRunLoop.currentRunLoop().runUntilDate_(foundation.NSDate.date())


def find_camera(cameras: list[ListedCamera], index: int, identity: Identity | None) -> ListedCamera | None:
    """Find a camera by its identity. Only one that has never been seen goes by its index."""
    if identity is None:
        return next((camera for camera in cameras if camera.index == index), None)
    place = identity.find([camera.identity for camera in cameras])
    return None if place is None else cameras[place]


def _listed() -> list["CameraInfo"]:
    from scanner.camera.vision import cv2  # first: the library would import OpenCV without our settings

    # isort: split
    from cv2_enumerate_cameras import enumerate_cameras

    if SYSTEM == "darwin":
        return enumerate_cameras(cv2.CAP_AVFOUNDATION)
    if SYSTEM == "win32":  # a virtual camera, such as a phone's app, may be known only to the older DirectShow
        modern = enumerate_cameras(cv2.CAP_MSMF)
        names = {camera.name for camera in modern}
        return modern + [camera for camera in enumerate_cameras(cv2.CAP_DSHOW) if camera.name not in names]
    return sorted(enumerate_cameras(cv2.CAP_V4L2), key=lambda camera: camera.index)


def _identity(camera: "CameraInfo") -> Identity:
    name, socket = str(camera.name or f"Camera {camera.index}"), str(camera.path or "")
    if SYSTEM == "linux":  # its path is only the index again
        socket = (LINUX_DEVICES / f"video{camera.index}" / "device").resolve().name
    return Identity(name, usb_model(camera.vid, camera.pid) or name, socket)
