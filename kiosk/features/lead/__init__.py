"""The lead's desk: corrections, conflicts and charts."""

from kiosk.core.feature import Destination, Feature

FEATURE = Feature(
    __name__,
    Destination(
        "Lead's desk",
        "Corrections, conflicts and charts",
        f"{__name__}.ui.home:LeadScreen",
        for_lead=True,
        needs_pin=True,
    ),
    commands=[
        "look-up",
        "visits",
        "extras",
        "corrections",
        "conflicts",
        "batches",
        "designs",
        "charts",
        "undo",
        "move",
        "void",
        "restore",
        "lift",
        "award",
        "amend",
        "bonus",
        "by-value",
    ],
)
