"""What the three tables share. Each game has a folder in here."""

from kiosk.core.feature import Feature

FEATURE = Feature(__name__, commands=["simulate"])
