"""The lead's PIN."""

from kiosk.core.feature import Feature

FEATURE = Feature(__name__, commands=["pin"], service=f"{__name__}.service:PinService")
