"""TF2 at the kiosk: decks, maps, a match in play, and what the player is picking."""

from kiosk.core.feature import Destination, Feature

FEATURE = Feature(
    __name__,
    Destination(
        "TF2", "A board game of RED against BLU", f"{__name__}.ui.setup:Tf2SetupScreen", for_players=True, game="tf2"
    ),
    commands=["tf2"],
)

PLAY_NOW = Destination(
    "Play now", "TF2 against the kiosk. No cards needed", f"{__name__}.ui.setup:Tf2NowScreen", for_players=True
)
