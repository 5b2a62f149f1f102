"""The end of the event: close, seal, reveal and export."""

from kiosk.core.feature import Destination, Feature

FEATURE = Feature(
    __name__,
    Destination(
        "TV and closing", "The scoreboard, the ceremony, export", f"{__name__}.ui.screen:ClosingScreen", for_lead=True
    ),
    commands=["close", "take-seal", "give-seal", "seal", "reveal", "reopen", "result", "export"],
)
