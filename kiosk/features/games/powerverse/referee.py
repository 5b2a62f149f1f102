"""One game in play: the people's moves, the kiosk's own, and undo. It reads the log and never writes to it."""

import random
from collections.abc import Sequence
from itertools import takewhile

from engine.cards import Card
from engine.games.bots import roll, seeded
from engine.games.game import IllegalMove, Roll, Seat
from engine.games.match import Step
from engine.games.powerverse.cards import Challenge, Character, TeamCard, Wildcard
from engine.games.powerverse.events import Event, Fought
from engine.games.powerverse.hands import Hands, pieces
from engine.games.powerverse.moves import Direct, Move, Pass, Piece, Play, Setup
from engine.games.powerverse.rules import PASS, RULES, PowerVerse
from engine.games.powerverse.state import DEALER, NON_DEALER
from kiosk.features.games.decks import card_to_play
from kiosk.features.games.matches import KeptMatch

PERSON, KIOSK = DEALER, NON_DEALER  # in a solo game


class Referee:
    def __init__(self, kept: KeptMatch[PowerVerse]) -> None:
        self._kept = kept
        self.booth = kept.booth
        self.setup: Setup = kept.match.setup
        self._to_seat = False
        self.revisited = bool(self.steps)  # by a resume or an undo, so the news may have been acted on
        self._hands = self._deal()

    @property
    def state(self) -> PowerVerse:
        return self._kept.state

    @property
    def steps(self) -> Sequence[Step[PowerVerse]]:
        return self._kept.match.steps

    def is_kiosk(self, seat: Seat) -> bool:
        return self.setup.solo is not None and seat is KIOSK

    def holds_print(self, seat: Seat) -> bool:
        """Whether this seat's cards are real ones, which somebody must move."""
        return seat not in self._hands

    @property
    def kiosk_is_due(self) -> bool:
        return not self.state.outcome and self.is_kiosk(self.state.player)

    @property
    def chooser(self) -> Seat | None:
        """The person from whom a card is due."""
        state = self.state
        return None if state.outcome or state.rolling or self.is_kiosk(state.player) else state.player

    @property
    def dice_due(self) -> Roll | None:
        """From a person."""
        prompt = self.state.prompt()
        return prompt if isinstance(prompt, Roll) and not self.kiosk_is_due else None

    @property
    def seating(self) -> bool:
        """Whether the next card goes to the Director Seat."""
        return self.state.seating or self._to_seat

    @property
    def hand(self) -> Sequence[Piece]:
        """The person's, when the kiosk deals it."""
        return self._hands[PERSON].hand[PERSON] if PERSON in self._hands else ()

    @property
    def last_battle(self) -> Fought | None:
        return next((x for step in reversed(self.steps) for x in step.events if isinstance(x, Fought)), None)

    @property
    def news(self) -> list[Event]:
        """What has happened from a person's last move on."""
        return [event for step in self.steps[max(0, self._last_own_step()) :] for event in step.events]

    def identify(self, text: str) -> Piece:
        if not self.holds_print(PERSON):
            raise IllegalMove("This game is played with the cards on the screen.")
        card = card_to_play(self.booth, RULES.game, text)
        assert isinstance(card.design, Character | TeamCard | Wildcard | Challenge)
        return Piece(card.code, card.design)

    def objection(self, card: Piece) -> str | None:
        """Why `lay` would refuse this card."""
        try:
            self.state.check(self._laying(card))
        except IllegalMove as refusal:
            return str(refusal)
        return None

    def sample_card(self) -> Card | None:
        """For practice: any printed card that would do now."""
        if self.chooser is None or not self.holds_print(self.chooser):
            return None
        cards = [card for card, now in self.booth.ledger.cards(RULES.game) if not now.void]
        fitting = [card for card in cards if not self.objection(self.identify(card.code))]
        return random.choice(fitting) if fitting else None

    def lay(self, card: Piece) -> None:
        self.move(self._laying(card))

    @property
    def may_pass(self) -> bool:
        seat = self.chooser
        if seat is None or not self.state.may_pass:
            return False
        return self.holds_print(seat) or PASS in self._hands[seat].legal_moves(self.state)

    def move(self, move: Move) -> None:
        """A person's."""
        if self.kiosk_is_due:
            raise IllegalMove("It is the kiosk's move.")
        if isinstance(move, Pass) and not self.may_pass:
            self.state.check(move)
            raise IllegalMove("You hold a card that will do.")
        self._make(move)
        self.revisited = False

    def switch_seating(self) -> None:
        """An empty seat may be filled before a lead or an answer, so the player says which the card is for."""
        self._to_seat = not self._to_seat and self.chooser is not None and self.state.may_seat

    def move_kiosk(self) -> None:
        if self.kiosk_is_due and self.setup.solo:
            prompt = self.state.prompt()
            if isinstance(prompt, Roll):  # seeded, so that an undo does not buy another roll
                self._make(roll(prompt, seeded(self.setup.solo.seed, "dice", len(self.steps))))
            else:
                self._make(self._hands[KIOSK].best_move(self.state))

    def undo(self) -> Move | None:
        """Takes back a person's last move, and whatever the kiosk did after it."""
        move: Move | None = None
        if (last := self._last_own_step()) >= 0:
            while len(self.steps) > last:
                move = self._kept.undo()
            self._to_seat, self.revisited = False, True
            self._hands = self._deal()
        return move

    def _laying(self, card: Piece) -> Play | Direct:
        return Direct(card) if self.seating else Play(card)

    def _make(self, move: Move) -> None:
        events = self._kept.play(move)
        self._to_seat = False
        for hands in self._hands.values():
            hands.observe(move, events)

    def _last_own_step(self) -> int:
        """-1 if no person has moved."""
        before = [self._kept.match.opening, *(step.state for step in self.steps)][:-1]
        kiosks = takewhile(lambda state: self.is_kiosk(state.player), reversed(before))
        return len(before) - len(list(kiosks)) - 1

    def _deal(self) -> dict[Seat, Hands]:
        """Virtual hands follow from the seed and the moves, so they are never saved."""
        dealt = {}
        if solo := self.setup.solo:
            for seat in (KIOSK,) if solo.printed else (PERSON, KIOSK):
                dealt[seat] = Hands(pieces(solo.deck, f"virtual {seat}"), [seat], seeded(solo.seed, "deck", seat))
                for step in self.steps:
                    dealt[seat].observe(step.move, step.events)
        return dealt
