"""What is wrong with this laptop's set-up, and how to fix it."""

from kiosk.core.feature import Destination, Feature

FEATURE = Feature(
    __name__,
    Destination("Devices", "Check the reader, camera, sound and disk", f"{__name__}.ui.screen:DoctorScreen"),
    commands=["doctor"],
)
