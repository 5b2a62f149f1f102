"""Duels, from scans. A duel reads the log and never writes to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle

from engine.errors import BoothError
from engine.games.duel.cards import DuelDesign
from engine.games.duel.rules import RULES, Duel, Play, Terms
from engine.games.game import Decide, IllegalMove, Seat
from engine.games.match import Match
from kiosk.booth.booth import Booth
from kiosk.booth.laptop import Preferences
from kiosk.booth.matches import KeptMatch
from scanner.presence import Presence
from scanner.scans import Look, Scan, Sighting

LINGER = 1.0  # seconds that a card still lies on its side after the camera last read it


def reveal(booth: Booth, seat: Seat, text: str) -> Play:
    card = booth.require_card(text)
    if not isinstance(card.design, DuelDesign):
        raise IllegalMove(f"{card.design.name} belongs to another game.")
    standing = booth.ledger.standing(card.code)
    return Play(seat, card.code, card.design, used=standing.used, void=standing.void)


def settle_duel(booth: Booth, terms: Terms, texts: Sequence[str]) -> Duel:
    match = Match(RULES, terms)
    for number, (seat, text) in enumerate(zip(cycle(Seat), texts), 1):
        try:
            match.play(reveal(booth, seat, text))
        except BoothError as error:
            raise BoothError(f"Card {number} (player {seat}) is refused: {error} Use another card.") from error
    return match.state


class Sides(Preferences):
    topic = "duel"
    swapped: bool = False


@dataclass(frozen=True)
class Lying:
    """A new card that the camera sees on a player's side."""

    play: Play
    at: float


class DuelTable:
    def __init__(self, kept: KeptMatch[Duel], presence: Presence) -> None:
        self._kept = kept
        self._presence = presence
        self._lying: dict[str, Lying] = {}
        self.sides = kept.booth.laptop.recall(Sides)

    @property
    def duel(self) -> Duel:
        return self._kept.state

    def lying(self, seat: Seat) -> list[Play]:
        return [card.play for card in self._lying.values() if card.play.seat is seat]

    def shown(self, seat: Seat) -> Play | None:
        """This player's card for the hand in play."""
        if self.duel.waiting and self.duel.waiting.seat is seat:
            return self.duel.waiting
        lying = self.lying(seat)
        return lying[0] if len(lying) == 1 else None

    @property
    def next_seat(self) -> Seat | None:
        prompt = self.duel.prompt()
        if not isinstance(prompt, Decide):
            return None
        waits_for_other = self.shown(prompt.player) and not self.shown(prompt.player.other)
        return prompt.player.other if waits_for_other else prompt.player

    def scan(self, scan: Scan) -> None:
        """A reader's scan is the card of whoever is next. Raises the reason for a refusal."""
        seat = self.next_seat or Seat.FIRST
        play = reveal(self._kept.booth, seat, scan.text)
        if lying := self._lying.get(play.code):
            play = lying.play
        self._play(play)
        self._settle()

    def see(self, look: Look, fresh: Sequence[Sighting]) -> list[BoothError]:
        """Returns the refusals. A hand is settled when each side holds one new card."""
        self._lying = {code: card for code, card in self._lying.items() if look.at - card.at < LINGER}
        refusals = []
        for sighting in fresh if not self.duel.over else ():
            on_left = sighting.centre[0] < look.size[0] / 2
            seat = Seat.FIRST if on_left != self.sides.swapped else Seat.SECOND
            try:
                play = reveal(self._kept.booth, seat, sighting.text)
                if any(earlier.code == play.code for earlier in self.duel.plays):
                    self._presence.set_aside([sighting.text])
                    continue
                Duel(self.duel.terms).apply(play)  # refuse it now, not when the other card comes
                self._lying[play.code] = Lying(play, look.at)
            except BoothError as error:
                self._presence.take(sighting.text)
                refusals.append(error)
        self._settle()
        return refusals

    def undo(self) -> Play | None:
        play: Play | None = self._kept.undo()
        if play:
            self._presence.set_aside([play.code])
        return play

    def swap_sides(self) -> None:
        self.sides = Sides(swapped=not self.sides.swapped)
        self._lying.clear()
        self._kept.booth.laptop.remember(self.sides)

    def _settle(self) -> None:
        plays = [play for seat in Seat if (play := self.shown(seat))]
        if len(plays) == len(Seat) and not self.duel.over:
            for play in [play for play in plays if play is not self.duel.waiting]:
                self._play(play)

    def _play(self, play: Play) -> None:
        self._kept.play(play)
        self._lying.pop(play.code, None)
        self._presence.set_aside([play.code])
