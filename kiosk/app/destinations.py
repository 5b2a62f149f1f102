"""Where the menu leads. A screen's module loads when it is first opened, to keep start-up short."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from textual.screen import Screen


@dataclass(frozen=True)
class Destination:
    title: str
    blurb: str
    screen: str  # "module:Class", made with no arguments
    for_players: bool = False  # offered in players' mode
    for_lead: bool = False  # behind the PIN

    def make(self) -> Screen[Any]:
        made: Screen[Any] = resolve_name(self.screen)()
        return made


DESTINATIONS = (
    Destination(
        "Duel", "Heroes vs Villains, card against card", "kiosk.features.games.duel.ui.setup:SetupScreen", True
    ),
    Destination(
        "PowerVerse",
        "Cross Play: match cards, and they fight",
        "kiosk.features.games.powerverse.ui.setup:SetupScreen",
        True,
    ),
    Destination("TF2", "A board game of RED against BLU", "kiosk.features.games.tf2.ui.setup:SetupScreen", True),
    Destination("Devices", "Check the reader, camera, sound and disk", "kiosk.features.doctor.ui.screen:DoctorScreen"),
    Destination("Camera", "Aim it, or switch to another", "kiosk.features.camera.ui.screen:CameraSetupScreen"),
    Destination(
        "Lead's desk", "Corrections, conflicts and charts", "kiosk.features.lead.ui.home:LeadScreen", for_lead=True
    ),
    Destination("Cards", "Import a list, and print", "kiosk.features.cards.ui.home:CardsScreen", for_lead=True),
    Destination(
        "Backup",
        "A USB stick or folder, and other laptops",
        "kiosk.features.backup.ui.screen:BackupScreen",
        for_lead=True,
    ),
    Destination(
        "TV and closing",
        "The scoreboard, the ceremony, export",
        "kiosk.features.closing.ui.screen:ClosingScreen",
        for_lead=True,
    ),
)
