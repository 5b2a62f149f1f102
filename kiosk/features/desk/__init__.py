"""The counting desk."""

from kiosk.core.feature import Feature

FEATURE = Feature(__name__, commands=["count", "flag", "score"])
