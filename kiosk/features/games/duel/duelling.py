"""Duels, from scans. A duel counts no card and changes no total."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle

from engine import codes
from engine.errors import BoothError
from engine.games.duel.cards import DuelDesign
from engine.games.duel.rules import RULES, TAKE_BACK, Allowed, Duel, Hand, Move, Play, Terms
from engine.games.game import Decide, IllegalMove, Seat
from engine.games.match import Match
from engine.tally.entries import DuelReopened
from engine.tally.verdicts import hole_unexplained
from kiosk.core.booth import Booth
from kiosk.core.logs import trace
from kiosk.features.games.decks import card_of
from kiosk.features.games.duel.seating import record_duel
from kiosk.features.games.halves import Halves, Lying
from kiosk.features.games.matches import KeptMatch
from scanner.camera.presence import Presence
from scanner.scans import Look, Scan, Sighting, distinct

KeptDuel = KeptMatch[Terms, Duel, Move, Hand]


def reveal(booth: Booth, seat: Seat, text: str, *, punched: bool = False) -> Play:
    """`punched` is what the camera saw."""
    card = card_of(booth, "heroes", text)
    assert isinstance(card.design, DuelDesign)
    standing = booth.ledger.standing(card.code)
    used = standing.used or hole_unexplained(card, standing, punched)
    return Play(seat, card.code, card.design, used=used, void=standing.void)


def settle_duel(booth: Booth, terms: Terms, texts: Sequence[str]) -> Duel:
    match = Match(RULES, terms)
    for number, (seat, text) in enumerate(zip(cycle(Seat), texts), 1):
        try:
            match.play(reveal(booth, seat, text))
        except BoothError as error:
            raise BoothError(f"Card {number} (player {seat}) is refused: {error} Use another card.") from error
    record_duel(booth, match.state)
    return match.state


@dataclass
class LyingPlay(Lying):
    """A duel card lies on a player's side."""

    play: Play
    examining: bool  # the camera has yet to say whether it is punched


class DuelTable:
    """The table turns scans and the camera's looks into a duel's moves."""

    def __init__(self, kept: KeptDuel, presence: Presence, overruled: Iterable[str] = ()) -> None:
        self._kept = kept
        self._presence = presence
        self.halves = Halves[LyingPlay](kept.booth.laptop, presence)
        self.overruled = set(overruled)  # by key
        self.suspects: dict[str, Play] = {}  # not yet in a settled hand, and used on the camera's word alone
        self.passes_seen: set[str] = set()  # by key
        self.recorded: str | None = None  # the entry that has the result on the ladder
        self.not_recorded: BoothError | None = None

    @property
    def duel(self) -> Duel:
        return self._kept.state

    def lying(self, seat: Seat) -> list[Play]:
        return [card.play for card in self.halves.on_side(seat)]

    def shown(self, seat: Seat) -> Play | None:
        """The player's card for the hand in play."""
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
        if self._kept.booth.passes.find(scan.text):
            raise BoothError("That is a pass. Passes are shown before the duel, with the terms: press Esc for those.")
        play = self._reveal(seat, scan.text)
        if lying := self.halves.lying.get(play.code):
            play = lying.play
        self._play(play)
        self._settle()

    def see(self, look: Look, fresh: Sequence[Sighting]) -> list[BoothError]:
        """Returns the refusals. A hand is settled when each side holds one new card."""
        self.halves.advance(look)
        fresh = distinct([*fresh, *self._newly_holed()])
        refusals = []
        for sighting in fresh if not self.duel.over else ():
            seat = self.halves.seat_of(look, sighting)
            try:
                if self._kept.booth.passes.find(sighting.text):  # players wear them
                    self.passes_seen.add(codes.key(sighting.text))
                    self._presence.take(sighting.text)
                    continue
                play = self._reveal(seat, sighting.text)
                if any(earlier.code == play.code for earlier in self.duel.plays):
                    self._presence.set_aside([sighting.text])
                    continue
                if play.used or not sighting.examining:  # a hole may yet make it used
                    Duel(self.duel.terms).apply(play)  # refuse it now, not when the other card comes
                self.halves.lying[play.code] = LyingPlay(seat, look.at, play, sighting.examining)
            except BoothError as error:
                key, lying = codes.key(sighting.text), self.halves.lying
                self.halves.lying = {code: card for code, card in lying.items() if codes.key(code) != key}
                self._presence.take(sighting.text)
                refusals.append(error)
        self._settle()
        return refusals

    def overrule(self) -> Play | None:
        """The latest suspect has no hole, and is judged again as unused."""
        if not self.suspects:
            return None
        key, play = self.suspects.popitem()
        self.overruled.add(key)
        self._reconsider(play.code)
        return play

    def withdraw(self) -> Play | None:
        """Takes back the card that lies face down, if one does. Nobody has seen it, so the duel is not marked."""
        if play := self.duel.waiting:
            self._kept.rewind(-1)
            self._presence.set_aside([play.code])
        return play

    def take_back_hand(self) -> None:
        """Both cards were seen, so this needs both players' word."""
        before = self.duel
        if self.recorded:
            self._kept.booth.record(DuelReopened(duel=self.recorded))
        self.recorded = self.not_recorded = None
        self._kept.play(TAKE_BACK)
        self._presence.set_aside(play.code for play in before.hands[-1].plays)

    def _reveal(self, seat: Seat, text: str) -> Play:
        play = reveal(self._kept.booth, seat, text)
        key, cards = codes.key(play.code), self.duel.terms.cards
        if play.used or play.void or key in self.overruled or not self._presence.has_hole(key):
            return play
        play = reveal(self._kept.booth, seat, text, punched=True)
        if play.used and cards is not Allowed.MIXED and all(p.code != play.code for p in self.duel.plays):
            self.suspects.pop(key, None)
            self.suspects[key] = play
            if cards is Allowed.UNUSED:
                raise IllegalMove(f"{play.design.name} looks used. If it has no hole or mark, press F6.")
        return play

    def _newly_holed(self) -> Iterator[Sighting]:
        """The cards that must be judged again, now that a hole has shown."""
        for sighting in self._presence.take_new_holes():
            key, waiting = codes.key(sighting.text), self.duel.waiting
            waits_as_unused = waiting and waiting.code == sighting.text and not waiting.used
            if key not in self.overruled and (waits_as_unused or not self._presence.is_set_aside(sighting.text)):
                self._reconsider(sighting.text)
                yield sighting

    def _reconsider(self, code: str) -> None:
        """The next look judges it afresh, even if it was refused or is waiting for the other player's card."""
        if self.duel.waiting and self.duel.waiting.code == code:
            self._kept.rewind(-1)
        self.halves.lying.pop(code, None)
        self._presence.release(code)

    def _settle(self) -> None:
        plays = [play for seat in Seat if (play := self.shown(seat))]
        examining = any(card.examining for card in self.halves.lying.values())
        if len(plays) == len(Seat) and not self.duel.over and not examining:
            for play in [play for play in plays if play is not self.duel.waiting]:
                self._play(play)

    def _play(self, play: Play) -> None:
        self._kept.play(play)
        if not self.duel.waiting:
            self.suspects.clear()
        self.halves.set_aside(play.code)
        if self.duel.over:
            try:
                self.recorded = record_duel(self._kept.booth, self.duel)
            except BoothError as error:  # the players still need their result
                trace(error)
                self.not_recorded = error
