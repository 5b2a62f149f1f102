"""Decks that the kiosk deals. A hand follows from the shuffle and the position, so undo and resume need no more."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from engine.games.game import Chance, Seat
from engine.games.tf2.board import SIDE, Mode
from engine.games.tf2.decks import Deck
from engine.games.tf2.designs import Maneuver, Teammate, Weapon
from engine.games.tf2.position import Position


class Held(NamedTuple):
    """One copy of a card in a player's hand."""

    card: Teammate | Weapon | Maneuver
    code: str


class HandOfCards(ABC):
    """Gives the cards that one side holds in a position."""

    seat: Seat

    @abstractmethod
    def teammates(self, position: Position) -> list[Teammate]: ...

    @abstractmethod
    def loadout(self, position: Position) -> list[Held]: ...

    def hand(self, position: Position) -> list[Held]:
        return [Held(card, "") for card in self.teammates(position)] + self.loadout(position)


class KnownHand(HandOfCards):
    """A known hand is the cards that a side holds now, less those that it goes on to play. It draws nothing."""

    def __init__(self, seat: Seat, cards: Sequence[Held]) -> None:
        self.seat = seat
        self._teammates = [card for card, _ in cards if isinstance(card, Teammate)]
        self._loadout = [held for held in cards if not isinstance(held.card, Teammate)]

    def teammates(self, position: Position) -> list[Teammate]:
        return [card for card in self._teammates if position.find(self.seat, card.role) is None]

    def loadout(self, position: Position) -> list[Held]:
        return [held for held in self._loadout if held.code not in position.played]


class DealtDeck(HandOfCards):
    """A dealt deck is one side's cards, in the order of the kiosk's shuffle."""

    def __init__(self, seat: Seat, deck: Deck, chance: Chance) -> None:
        self.seat = seat
        self._teammates = list(deck.teammates)
        self._loadout = [Held(card, f"{SIDE[seat]} {number}") for number, card in enumerate(deck.loadout)]
        chance.shuffle(self._teammates)
        chance.shuffle(self._loadout)

    def teammates(self, position: Position) -> list[Teammate]:
        side = position.sides[self.seat]
        if position.board.mode is Mode.ARENA or not side.waiting:
            return []
        drawn = self._teammates[: len(self._teammates) - side.queue.count(None)]
        return [card for card in drawn if card.role not in side.queue and position.find(self.seat, card.role) is None]

    def loadout(self, position: Position) -> list[Held]:
        drawn = self._loadout[: len(self._loadout) - position.sides[self.seat].deck]
        return [held for held in drawn if held.code not in position.played]
