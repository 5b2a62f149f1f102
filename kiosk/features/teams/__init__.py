"""The teams' names, colours and emblems."""

from kiosk.core.feature import Destination, Feature

DESTINATION = Destination(
    "Teams", "Their names, colours and emblems", f"{__name__}.ui.screen:TeamsScreen", for_lead=True
)
FEATURE = Feature(__name__, DESTINATION, commands=["teams"])
