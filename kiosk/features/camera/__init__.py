"""Aiming the camera, and reading photos and videos."""

from kiosk.core.feature import Destination, Feature

FEATURE = Feature(
    __name__,
    Destination("Camera", "Aim it, or switch to another", f"{__name__}.ui.screen:CameraSetupScreen"),
    commands=["scan"],
    service=f"{__name__}.service:DeckService",
)
