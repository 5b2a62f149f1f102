"""Which way round this laptop draws the table, so that the map matches what staff see."""

from typing import Literal

from kiosk.core.laptop import Preferences
from scanner.scans import Point


class MapView(Preferences):
    """The camera's picture is turned clockwise, and then mirrored from left to right."""

    topic = "map"

    turns: Literal[0, 1, 2, 3] = 0  # quarters
    mirrored: bool = False

    @property
    def sideways(self) -> bool:
        return self.turns % 2 == 1

    def turned(self) -> "MapView":
        """A quarter clockwise as staff see it, which a mirror reverses."""
        return self.model_copy(update={"turns": (self.turns + (-1 if self.mirrored else 1)) % 4})

    def flipped(self) -> "MapView":
        return self.model_copy(update={"mirrored": not self.mirrored})

    def place(self, point: Point, size: tuple[int, int]) -> Point:
        """Where a pixel of a picture lies on the map, from 0 to 1 across and down."""
        x, y = point[0] / size[0], point[1] / size[1]
        for _ in range(self.turns):
            x, y = 1 - y, x
        return 1 - x if self.mirrored else x, y
