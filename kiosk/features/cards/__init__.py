"""From a spreadsheet to printed cards."""

from kiosk.core.feature import Destination, Feature

FEATURE = Feature(
    __name__,
    Destination("Cards", "Import a list, and print", f"{__name__}.ui.home:CardsScreen", for_lead=True),
    commands=["cards", "print"],
)
