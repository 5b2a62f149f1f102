"""Finding and repairing damage to the open event."""

from kiosk.core.feature import Feature

FEATURE = Feature(__name__, commands=["check"], service=f"{__name__}.service:IntegrityService")
