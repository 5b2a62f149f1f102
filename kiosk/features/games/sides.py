"""Whose half of the camera's picture is whose. Every table that has halves shares the choice."""

from engine.games.game import Seat
from kiosk.core.laptop import Laptop, Preferences
from scanner.scans import Look, Sighting

LINGER = 1.0  # seconds that a card still lies on its side after the camera last read it


class Sides(Preferences):
    topic = "sides"
    swapped: bool = False

    @property
    def caption(self) -> str:
        return "Player 2 │ Player 1" if self.swapped else "Player 1 │ Player 2"

    def seat_of(self, look: Look, sighting: Sighting) -> Seat:
        on_left = sighting.centre[0] < look.size[0] / 2
        return Seat.FIRST if on_left != self.swapped else Seat.SECOND

    def swap(self, laptop: Laptop) -> "Sides":
        laptop.remember(swapped := Sides(swapped=not self.swapped))
        return swapped
