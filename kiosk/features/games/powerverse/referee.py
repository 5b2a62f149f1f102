"""One game in play: the people's moves, the kiosk's own, and undo."""

import random
import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from engine.cards import Card
from engine.games.bots import seeded
from engine.games.game import Holder, IllegalMove, Seat
from engine.games.levels import Advice
from engine.games.powerverse import events as e
from engine.games.powerverse.advice import advise
from engine.games.powerverse.cards import Challenge, Character, TeamCard, Wildcard
from engine.games.powerverse.events import Event
from engine.games.powerverse.hands import Hands, StandInHands, pieces
from engine.games.powerverse.moves import Direct, Move, PassTurn, Piece, Play, Recount, Setup, Shed
from engine.games.powerverse.rules import PASS, RULES, PowerVerse, PowerVerseStep
from engine.games.powerverse.state import DEALER, NON_DEALER, SEATS, TURN_LIMIT, Phase
from kiosk.features.games.decks import card_to_play
from kiosk.features.games.matches import KeptMatch
from kiosk.features.games.referee import Referee

PERSON, KIOSK = DEALER, NON_DEALER  # in a solo game
KeptGame = KeptMatch[Setup, PowerVerse, Move, Event]


class PowerVerseReferee(Referee[Setup, PowerVerse, Move, Event]):
    """A referee that also knows which printed card a code is, and deals the hands that are not printed."""

    def __init__(self, kept: KeptGame) -> None:
        solo, holders = kept.match.setup.solo, dict.fromkeys(Seat, Holder.PRINTED)
        if solo:
            holders = {PERSON: Holder.PRINTED if solo.printed else Holder.SCREEN, KIOSK: Holder.KIOSK}
        super().__init__(kept, holders, solo.seed if solo else None, own_dice=kept.match.setup.own_dice)
        self._to_seat = False
        self.revisited = bool(self.steps)  # by a resume or an undo, so the news may have been acted on
        self._hands = self._deal()

    def holds_print(self, seat: Seat) -> bool:
        """Whether this seat's cards are real ones, which somebody must move."""
        return self.holders[seat] is Holder.PRINTED

    @property
    def chooser(self) -> Seat | None:
        """The person from whom a card is due."""
        state = self.state
        return None if state.outcome or state.rolling or self.kiosk_is_due or self.left_to_players else state.player

    @property
    def left_to_players(self) -> str:
        """The words of a card that the people must now carry out themselves, whoever played it."""
        return self.state.owed.text if self.state.owed and not self.outcome else ""

    def last_shown(self, seat: Seat) -> Sequence[Piece]:
        """The virtual hand that a card last had this seat show."""
        return self._hands[seat].last_shown[seat]

    @property
    def seating(self) -> bool:
        """Whether the next card goes to the Director Seat."""
        return self.state.seating or self._to_seat

    @property
    def hand(self) -> Sequence[Piece]:
        """The person's, when the kiosk deals it."""
        return self._hands[PERSON].hand[PERSON] if PERSON in self._hands else ()

    @property
    def can_play(self) -> bool:
        """Whether the person who is due may hold a card that will do. A printed hand is not known."""
        seat = self.chooser
        if seat is None or not self.state.side(seat).hand:
            return False
        return self.holds_print(seat) or not all(map(self.objection, self.hand))

    @property
    def can_seat(self) -> bool:
        """Whether that person may fill an empty Director Seat before their lead or answer."""
        seat = self.chooser
        if seat is None or self.state.seating or not self.state.may_seat:
            return False
        return self.holds_print(seat) or any(isinstance(card.design, Character) for card in self.hand)

    @property
    def news(self) -> list[Event]:
        """What has happened from a person's last move on."""
        # A recount after the end goes on from the last move, whose cards nobody was yet told to move.
        numbers = (number for number in reversed(range(len(self.steps))) if not self._match.before(number).outcome)
        last = next((number for number in numbers if not self._falls_to_kiosk(self._match.before(number))), 0)
        return [event for step in self.steps[last:] for event in step.events]

    def identify(self, text: str) -> Piece:
        if not self.holds_print(PERSON):
            raise IllegalMove("This game is played with the cards on the screen.")
        card = card_to_play(self.booth, RULES.game, text)
        assert isinstance(card.design, Character | TeamCard | Wildcard | Challenge)
        return Piece(card.code, card.design)

    def objection(self, card: Piece) -> str | None:
        """Why `lay` would refuse this card."""
        try:
            self._check(self._laying(card))
        except IllegalMove as refusal:
            return str(refusal)
        return None

    def sample_card(self) -> Card | None:
        """Any printed card that would do now, for practice."""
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
        if isinstance(move, Recount):
            self._recount(move)
            return
        self.require_a_person()
        if isinstance(move, PassTurn) and not self.may_pass:
            self.state.check(move)
            raise IllegalMove("You hold a card that will do.")
        self._check(move)
        super().move(move)

    def _check(self, move: Move) -> None:
        """The kiosk cannot see a printed hand, so it may have played its copy of a card that the person holds."""
        state, solo = self.state, self.setup.solo
        state.check(move)
        if solo and solo.one_deck and solo.printed and isinstance(move, Play | Direct) and state.pile(PERSON).deck:
            name, kiosk = move.card.design.name, state.side(KIOSK)
            in_play = sum(card.design.name == name for card in (kiosk.director, kiosk.arena) if card)
            if in_play and in_play >= sum(copies for design, copies in solo.deck if design.name == name):
                raise IllegalMove(f"The kiosk has {name} in play. Put yours under the Action Deck, and draw another.")

    @property
    def recountable(self) -> list[Seat]:
        """The seats whose cards may be recounted now. After the end, that is the player who went out."""
        if self.left_to_players:
            return list(Seat)
        if self.outcome:
            return [seat for seat in Seat if seat is self.state.went_out and self.holds_print(seat)]
        if self.chooser is None or self.state.phase is Phase.OPENING:
            return []
        return [seat for seat in Seat if self.holds_print(seat)]

    def _recount(self, move: Recount) -> None:
        self.state.check(move)
        if not (self.holds_print(move.player) or self.left_to_players):
            raise IllegalMove("The kiosk deals those cards itself, so its count is right.")
        if not self.outcome:
            self.require_a_person()
        self._withdraw_result()
        self._make(move, by_kiosk=False)

    @property
    def won_on_trust(self) -> bool:
        """The kiosk cannot tell an honest recount from one that drops the cards that were left to play."""
        winner = self.state.went_out
        for number, step in enumerate(self.steps):
            if winner and isinstance(step.move, Recount):
                before, after = self._match.before(number).side(winner), step.state.side(winner)
                if after.cards < before.cards or after.lockdown < before.lockdown:
                    return True
                if step.move.player is self.kiosk_seat and winner is PERSON:
                    return True
        return False

    def switch_seating(self) -> None:
        """An empty seat may be filled before a lead or an answer, so the player says which the card is for."""
        self._to_seat = not self._to_seat and self.can_seat

    def undo(self) -> PowerVerseStep:
        step = super().undo()
        self._to_seat, self.revisited = False, True
        self._hands = self._deal()
        return step

    def rematch_setup(self) -> Setup:
        solo = self.setup.solo and replace(self.setup.solo, seed=secrets.randbits(48), one_deck=True)
        return replace(self.setup, solo=solo, turn_limit=TURN_LIMIT)

    def _drawers(self, events: Sequence[Event]) -> set[Seat]:
        seats: set[Seat] = set()
        for event in events:
            match event:
                case e.Redealt(seat):
                    seats.add(seat)
                case e.Drew(seat, cards) | e.Unlocked(seat, cards) if cards:
                    seats.add(seat)
                case e.ShowedHand() | e.SwappedHands() | e.Lost(to=e.Place.OPPONENT):
                    seats |= set(Seat)
                case e.Lost(seat) | e.Recounted(seat) if not self.holds_print(seat):  # the screen shows chance's pick
                    seats.add(seat)
        return seats

    def _falls_to_kiosk(self, state: PowerVerse) -> bool:
        return state.phase is not Phase.LEFT_TO_PLAYERS and super()._falls_to_kiosk(state)

    def _search(self) -> Callable[[], Advice[Move]]:
        assert self.setup.solo
        chance = seeded(self.setup.solo.seed, "bot", len(self.steps))
        hand = tuple(self._hands[KIOSK].hand[KIOSK])
        return partial(advise, self.setup.solo.deck, self.state, hand, self.level, chance)

    def _laying(self, card: Piece) -> Play | Direct | Shed:
        if self.state.shedding:
            return Shed(card)
        return Direct(card) if self.seating else Play(card)

    def _make(self, move: Move, *, by_kiosk: bool) -> None:
        super()._make(move, by_kiosk=by_kiosk)
        self._to_seat = False
        if not self._falls_to_kiosk(self._match.before(len(self.steps) - 1)):
            self.revisited = False
        for hands in set(self._hands.values()):
            hands.observe(move, self.steps[-1].events)

    def _deal(self) -> dict[Seat, Hands]:
        """Virtual hands follow from the seed and the moves, so they are never saved."""
        solo, dealt = self.setup.solo, dict[Seat, Hands]()
        if solo and solo.shared:
            dealt = dict.fromkeys(SEATS, Hands(pieces(solo.deck, "virtual"), SEATS, seeded(solo.seed, "deck")))
        elif solo:
            for seat in (KIOSK,) if solo.printed else SEATS:
                cards, chance = pieces(solo.deck, f"virtual {seat}"), seeded(solo.seed, "deck", seat)
                dealt[seat] = StandInHands(cards, seat, chance) if solo.one_deck else Hands(cards, [seat], chance)
        for hands in set(dealt.values()):
            for step in self.steps:
                hands.observe(step.move, step.events)
        return dealt
