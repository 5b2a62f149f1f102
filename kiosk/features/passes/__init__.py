"""Passes: badge stickers that give players a name, and the ladder."""

from kiosk.core.feature import Destination, Feature

FEATURE = Feature(
    __name__,
    Destination("Passes", "Badge stickers that name a player", f"{__name__}.ui.screen:PassesScreen", for_lead=True),
    commands=["passes", "ladder"],
)
