"""The page for a TV."""

from kiosk.core.feature import Feature

FEATURE = Feature(__name__, commands=["board", "tv"], service=f"{__name__}.service:TvService")
