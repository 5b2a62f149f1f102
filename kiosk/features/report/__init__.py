"""The committee's report: how the game went, and what to print next year."""

from kiosk.core.feature import Destination, Feature

FEATURE = Feature(
    __name__,
    Destination("Report", "Two pages for the committee", f"{__name__}.ui.screen:ReportScreen", for_lead=True),
    commands=["report"],
)
