"""Turning the map of the table."""

from collections.abc import Sequence

from textual.app import ComposeResult

from engine.cards import Card
from kiosk.core.map_view import MapView
from kiosk.core.notices import Notice, Tone
from kiosk.core.samples import sample_cards
from kiosk.ui.keys import Key
from kiosk.ui.screen import BoothScreen
from kiosk.ui.widgets.camera_view import Mark
from kiosk.ui.widgets.table_map import TableMap
from scanner.scans import Sighting

TURNED = ("as the camera sees it", "turned right", "upside down", "turned left")
ADVICE = "Lay three cards in an L. Turn and mirror until the map matches what you see."


class MapScreen(BoothScreen):
    """Here staff match the map to the table as they see it. The laptop remembers it, for the games too."""

    HEADING = "Turn the map"
    KEYS = [Key("Esc", "Done", "back"), Key("→", "Turn", "turn"), Key("↑", "Mirror", "mirror")]

    def body(self) -> ComposeResult:
        yield TableMap()

    def on_mount(self) -> None:
        self._describe(self.booth.laptop.recall(MapView))

    def mark(self, sighting: Sighting) -> Mark:
        return Mark.READ

    def sample_cards(self) -> Sequence[Card]:
        return sample_cards(self.booth, 5)

    def action_turn(self) -> None:
        self._use(self.booth.laptop.recall(MapView).turned())

    def action_mirror(self) -> None:
        self._use(self.booth.laptop.recall(MapView).flipped())

    def _use(self, view: MapView) -> None:
        with self.explaining("The map was not turned"):
            self.booth.laptop.remember(view)
            self.query_one(TableMap).turn(view)
            self._describe(view)

    def _describe(self, view: MapView) -> None:
        self.tell(
            Notice(Tone.NEUTRAL, f"The map is {TURNED[view.turns]}{', mirrored' if view.mirrored else ''}", ADVICE)
        )
