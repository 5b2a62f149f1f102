"""More than one event on a laptop, and which games each offers."""

from kiosk.core.feature import Destination, Feature

DESTINATION = Destination(
    "Events", "New, switch or join; games on offer", f"{__name__}.ui.screen:EventsScreen", for_lead=True
)
FEATURE = Feature(__name__, DESTINATION, commands=["events"])
