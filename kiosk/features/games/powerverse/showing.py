"""Which of the cards that players show is meant as a move.

A reader's scan is deliberate. The camera sees everything on the table, so a card counts only when it is the one new
card on its player's side, and was not there before its turn. Any other waits until its player confirms it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.errors import BoothError
from engine.games.game import Seat
from engine.games.powerverse.events import Parted, Spent
from engine.games.powerverse.moves import Direct, Move, Piece, Play, Shed
from engine.games.powerverse.state import Whereabouts
from kiosk.features.games.halves import Halves, Lying
from kiosk.features.games.powerverse.referee import PERSON, PowerVerseReferee
from scanner.camera.presence import FORGET_AFTER, Presence
from scanner.scans import Look, Sighting

SETTLE = 0.25  # seconds in view before a card counts: of two laid together, one may be read a frame later


@dataclass
class LyingPiece(Lying):
    """A PowerVerse card lies on a player's side."""

    card: Piece
    since: float
    turn: int | None  # the move that it was laid for; None if that is in doubt


class ShownCards:
    """Turns the cards that players show into moves, and holds those that came early."""

    def __init__(self, referee: PowerVerseReferee, presence: Presence) -> None:
        self._referee = referee
        self._presence = presence
        self.halves = Halves[LyingPiece](referee.booth.laptop, presence, FORGET_AFTER)
        self._held: dict[Seat, Piece] = {}
        self._refused: set[str] = set()
        self._looked_at_turn = 0
        self._expected: tuple[str, Seat] | None = None

    @property
    def held(self) -> dict[Seat, Piece]:
        """Cards that were shown but not played."""
        return {seat: card for seat, card in self._held.items() if not self._referee.state.whereabouts(card.code)}

    @property
    def waiting(self) -> Piece | None:
        """The held card of the player whose move it is."""
        seat = self._referee.chooser
        return self.held.get(seat) if seat and not self.crowded else None

    @property
    def crowded(self) -> bool:
        seat = self._referee.chooser
        return seat is not None and self._looked_at_turn == self._turn and len(self.halves.on_side(seat)) > 1

    def was_refused(self, text: str) -> bool:
        return text in self._refused

    def expect(self, code: str) -> None:
        """Practice lays this card in the middle of the view, for whoever is next."""
        self._expected = code, self._referee.state.player

    def scan(self, text: str) -> None:
        """Raises the reason for a refusal."""
        referee = self._referee
        card = referee.identify(text)
        if referee.chooser or referee.state.outcome:
            self.lay(card)
        else:  # a reader does not say whose it is
            referee.state.check_unplayed(card)
            self._held |= dict.fromkeys([PERSON] if referee.setup.solo else Seat, card)
            self.halves.set_aside(card.code)

    def see(self, look: Look, fresh: Sequence[Sighting]) -> list[BoothError]:
        """Returns the refusals."""
        self._looked_at_turn = self._turn
        self.halves.advance(look)
        refusals = []
        if self._referee.holds_print(PERSON) and not self._referee.state.outcome:
            for sighting in fresh:
                try:
                    self._notice(look, sighting)
                except BoothError as refusal:
                    self._presence.take(sighting.text)
                    if sighting.text not in self._refused:  # a hand may cover it, and uncover it, all game long
                        refusals.append(refusal)
                    self._refused.add(sighting.text)
            try:
                self._take_settled(look)
            except BoothError as refusal:
                refusals.append(refusal)
        return refusals

    def lay(self, card: Piece) -> None:
        seat = self._referee.state.player
        self._referee.lay(card)
        self._held = {other: each for other, each in self._held.items() if other is not seat and each != card}
        self.halves.set_aside(card.code)

    def undo(self) -> Move:
        move = self._referee.undo().move
        for each in self.halves.lying.values():
            each.turn = None
        if isinstance(move, Play | Direct | Shed) and self._referee.holds_print(PERSON):
            self._held[self._referee.state.player] = move.card
            self.halves.set_aside(move.card.code)
        return move

    def swap_sides(self) -> None:
        self.halves.swap()
        self._held.clear()

    @property
    def _turn(self) -> int:
        return len(self._referee.steps)

    def _notice(self, look: Look, sighting: Sighting) -> None:
        card = self._referee.identify(sighting.text)
        place = self._referee.state.whereabouts(card.code)
        if place and (place is not Whereabouts.SPENT or self._just_spent(card)):
            self.halves.set_aside(card.code)
        else:
            self._referee.state.check_unplayed(card)
            seat = PERSON if self._referee.setup.solo else self.halves.seat_of(look, sighting)
            if self._expected and self._expected[0] == card.code:
                seat = self._expected[1]
            lying = self.halves.lying.get(card.code)
            if lying is None or lying.seat is not seat:
                in_turn = seat is self._referee.chooser and not self._just_spent(card)
                lying = LyingPiece(seat, look.at, card, look.at, self._turn if in_turn else None)
                self.halves.lying[card.code] = lying
                self._refused.discard(sighting.text)
            lying.at = look.at

    def _take_settled(self, look: Look) -> None:
        for seat in Seat:
            match self.halves.on_side(seat):
                case [lying] if lying.at == look.at and lying.at - lying.since >= SETTLE:
                    self._held = {other: each for other, each in self._held.items() if each != lying.card}
                    self._held[seat] = lying.card
                    if lying.turn == self._turn:
                        self.halves.set_aside(lying.card.code)
                        self.lay(lying.card)

    def _just_spent(self, card: Piece) -> bool:
        """Whether the card may still lie on the table, even if the deck has since been refilled with it."""
        return any(isinstance(event, Spent | Parted) and event.card == card for event in self._referee.news)
