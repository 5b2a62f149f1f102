"""Duels with the teams' cards."""

from kiosk.core.feature import Destination, Feature

FEATURE = Feature(
    __name__,
    Destination(
        "Duel",
        "Card against card, for two players",
        f"{__name__}.ui.setup:DuelSetupScreen",
        for_players=True,
        game="heroes",
    ),
    commands=["duel"],
)

AGAINST_KIOSK = Destination(
    "Duel the kiosk", "On your own, for fun", f"{__name__}.ui.against_kiosk:KioskDuelScreen", for_players=True
)
