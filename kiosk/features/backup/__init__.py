"""Sticks, joining an event, and sharing it live."""

from kiosk.core.feature import Destination, Feature

FEATURE = Feature(
    __name__,
    Destination(
        "Backup", "A USB stick or folder, and other laptops", f"{__name__}.ui.screen:BackupScreen", for_lead=True
    ),
    commands=["sync", "pair", "laptops", "unpair"],
    service=f"{__name__}.service:BackupService",
)
