"""The two halves of the table, one a player, and the new cards that lie in each."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from engine.games.game import Seat
from kiosk.core.laptop import Laptop, Preferences
from kiosk.core.map_view import MapView
from scanner.camera.presence import Presence
from scanner.scans import Look, Sighting

LINGER = 1.0  # seconds that a card still lies on its side after the camera last read it


class Sides(Preferences):
    """A laptop remembers which half is whose, for every game."""

    topic = "sides"
    swapped: bool = False


@dataclass
class Lying:
    """A new card lies on a player's side. Each game adds what it knows of the card."""

    seat: Seat
    at: float  # when the camera last read it


L = TypeVar("L", bound=Lying)


class Halves(Generic[L]):
    """The halves hold the cards that the camera has read and the game has not yet taken."""

    def __init__(self, laptop: Laptop, presence: Presence, forget_after: float = LINGER) -> None:
        self._laptop = laptop
        self._presence = presence
        self._forget_after = forget_after
        self._swapped = laptop.recall(Sides).swapped
        self._view = laptop.recall(MapView)  # so that left and right are as the map shows them
        self._now = 0.0
        self.lying: dict[str, L] = {}  # by code

    @property
    def caption(self) -> str:
        return "Player 2 │ Player 1" if self._swapped else "Player 1 │ Player 2"

    def seat_of(self, look: Look, sighting: Sighting) -> Seat:
        on_left = self._view.place(sighting.centre, look.size)[0] < 0.5
        return Seat.FIRST if on_left != self._swapped else Seat.SECOND

    def on_side(self, seat: Seat) -> list[L]:
        return [card for card in self.lying.values() if card.seat is seat and self._now - card.at < LINGER]

    def advance(self, look: Look) -> None:
        self._now = look.at
        self.lying = {code: card for code, card in self.lying.items() if look.at - card.at < self._forget_after}

    def set_aside(self, code: str) -> None:
        """The card was dealt with, and may stay in view."""
        self.lying.pop(code, None)
        self._presence.set_aside([code])

    def swap(self) -> None:
        self._laptop.remember(Sides(swapped=not self._swapped))
        self._swapped = not self._swapped
        self.lying.clear()
