"""PowerVerse at the kiosk: starting a game, refereeing it, and telling which shown card is meant."""

from kiosk.core.feature import Destination, Feature

FEATURE = Feature(
    __name__,
    Destination(
        "PowerVerse",
        "Cross Play: match cards, and they fight",
        f"{__name__}.ui.setup:PowerVerseSetupScreen",
        for_players=True,
        game="powerverse",
    ),
    commands=["powerverse"],
)

PLAY_NOW = Destination(
    "Play now",
    "PowerVerse against the kiosk. No cards needed",
    f"{__name__}.ui.setup:PowerVerseNowScreen",
    for_players=True,
)
