"""Players' mode: a laptop that offers only games."""

from kiosk.core.feature import Feature

FEATURE = Feature(__name__, commands=["players"])
