"""Hand-outs: which printed sheets go to which panel or vendor."""

from kiosk.core.feature import Destination, Feature

FEATURE = Feature(
    __name__,
    Destination("Hand-outs", "Which sheets go where", f"{__name__}.ui.screen:HandOutsScreen", for_lead=True),
    commands=["handouts"],
)
