"""A board that can be changed, for the length of one move: cards changing places, and what else abilities do to it."""

from engine.games.game import Seat
from engine.games.powerverse import events as e
from engine.games.powerverse.abilities.corner import MOST_BONUS
from engine.games.powerverse.moves import Piece
from engine.games.powerverse.state import (
    DEALER,
    KNOCKOUTS_TO_WIN,
    LOCKDOWN,
    NON_DEALER,
    UNSEEN,
    Board,
    Owed,
    Phase,
    Pile,
    Skip,
)


class WorkingCopy:
    def __init__(self, state: Board) -> None:
        self.mode, (first, second), piles, self.phase, self.player, self.drawn, self.rerolling = state[:7]
        self.victor, self.emptied, self.outcome, self.throws, self.leader, self.next_leader = state[7:13]
        self.fought_with, self.agenda, self.turns_left = state[13:]
        self.sides = {DEALER: first, NON_DEALER: second}
        self.piles = list(piles)
        self.events: list[e.Event] = []
        self.asked: list[Owed] = []  # by the action that is acting

    def fields(self) -> tuple[object, ...]:
        """Return the board's, in order."""
        return (
            self.mode,
            tuple(self.sides.values()),
            tuple(self.piles),
            self.phase,
            self.player,
            self.drawn,
            self.rerolling,
            self.victor,
            self.emptied,
            self.outcome,
            self.throws,
            self.leader,
            self.next_leader,
            self.fought_with,
            self.agenda,
            self.turns_left,
        )

    # Into a hand

    def draw(self, seat: Seat, wanted: int) -> None:
        at = self.pile_of(seat)
        deck, spent = self.piles[at]
        if wanted > deck and spent:
            if deck:
                self.draw(seat, deck)
            self.events.append(e.Reshuffled(seat, spent))
            wanted, deck, spent = wanted - deck, len(spent), ()
        cards = min(wanted, deck)
        self.piles[at] = Pile(deck - cards, spent)
        self.events.append(e.Drew(seat, cards))
        self._add_to_hand(seat, cards)

    def unlock(self, seat: Seat, cards: int) -> None:
        side = self.sides[seat]
        if cards := min(cards, side.lockdown):
            self.sides[seat] = side.holding(side.hand + cards, side.lockdown - cards)
            self.events.append(e.Unlocked(seat, cards))

    def take_back(self, seat: Seat) -> None:
        """The card that has just fought, unless a draw has already shuffled it away."""
        card, at = self.fought_with[seat - 1], self.pile_of(seat)
        deck, spent = self.piles[at]
        if card and card.code in spent:
            self.piles[at] = Pile(deck, tuple(code for code in spent if code != card.code))
            self.events.append(e.Returned(seat, card))
            self._add_to_hand(seat, 1)

    # Out of a hand

    def lock(self, seat: Seat, cards: int) -> None:
        side = self.sides[seat]
        if cards := min(cards, side.hand, LOCKDOWN - side.lockdown):
            self.sides[seat] = side.holding(side.hand - cards, side.lockdown + cards)
            self.events.append(e.Lost(seat, cards, e.Place.LOCKDOWN))

    def discard_at_random(self, seat: Seat, cards: int) -> None:
        if cards := min(cards, self.sides[seat].hand):
            self._add_to_spent(seat, (UNSEEN,) * cards)
            self.events.append(e.Lost(seat, cards, e.Place.SPENT))
            self._add_to_hand(seat, -cards)

    def discard_hand(self, seat: Seat) -> None:
        self.discard_at_random(seat, self.sides[seat].hand)

    def discard(self, seat: Seat, card: Piece) -> None:
        self._add_to_spent(seat, (card.code,))
        self.events.append(e.Parted(seat, card, e.Place.SPENT))
        self._add_to_hand(seat, -1)

    # Between hands. No card can cross from a printed deck to a virtual one: there, one discards and the other draws.

    def give(self, seat: Seat, card: Piece) -> None:
        if len(self.piles) > 1:
            self.discard(seat, card)
            self.draw(seat.other, 1)
        else:
            self.events.append(e.Parted(seat, card, e.Place.OPPONENT))
            self._hand_over(seat, 1)

    def steal(self, thief: Seat, cards: int) -> None:
        if not (cards := min(cards, self.sides[thief.other].hand)):
            return
        if len(self.piles) > 1:
            self.discard_at_random(thief.other, cards)
            self.draw(thief, cards)
        else:
            self.events.append(e.Lost(thief.other, cards, e.Place.OPPONENT))
            self._hand_over(thief.other, cards)

    def swap_hands(self, seat: Seat) -> None:
        own, other = self.sides[seat].hand, self.sides[seat.other].hand
        if len(self.piles) > 1:
            for each, old, new in ((seat, own, other), (seat.other, other, own)):
                self.discard_at_random(each, old)
                if new:
                    self.draw(each, new)
        else:
            self.events.append(e.SwappedHands(seat))
            self._hand_over(seat, own - other)

    def show_hand(self, seat: Seat) -> None:
        self.events.append(e.ShowedHand(seat))

    # Directors, battles and turns

    def unseat(self, seat: Seat) -> None:
        if director := self.sides[seat].director:
            self._spend(seat, director)
            self.sides[seat] = self.sides[seat]._replace(director=None)

    def add_knockout(self, seat: Seat, change: int) -> None:
        """The last one must be won in a Director battle."""
        side = self.sides[seat]
        self.sides[seat] = side._replace(knockouts=min(max(0, side.knockouts + change), KNOCKOUTS_TO_WIN - 1))

    def boost(self, seat: Seat, amount: int) -> None:
        side = self.sides[seat]
        self.sides[seat] = side._replace(boost=max(-MOST_BONUS, min(side.boost + amount, MOST_BONUS)))

    def skip_turn(self, seat: Seat) -> None:
        if self.sides[seat].skip is Skip.NONE:
            self.sides[seat] = self.sides[seat]._replace(skip=Skip.DUE)

    def lead_next(self, seat: Seat) -> None:
        self.next_leader = seat

    def clear_arena(self, but: Seat | None = None) -> None:
        for seat, side in self.sides.items():
            if side.arena and seat is not but:
                self._spend(seat, side.arena)
                self.sides[seat] = side.showing(None, side.hand)

    # What needs a player

    def ask_discard(self, seat: Seat, cards: int) -> None:
        self.asked.append(Owed(seat, Phase.DISCARDING, cards))

    def ask_gift(self, seat: Seat, cards: int) -> None:
        self.asked.append(Owed(seat, Phase.GIVING, cards))

    def ask_players(self, seat: Seat, text: str) -> None:
        self.asked.append(Owed(seat, Phase.LEFT_TO_PLAYERS, text=text))

    # Counts

    def pile_of(self, seat: Seat) -> int:
        return (seat - 1) % len(self.piles)

    def note_count(self, seat: Seat) -> None:
        """Keeps track of who ran out of cards first."""
        if self.sides[seat].out:
            self.emptied = self.emptied or seat
        elif self.emptied is seat:
            self.emptied = seat.other if self.sides[seat.other].out else None

    def _add_to_hand(self, seat: Seat, cards: int) -> None:
        side = self.sides[seat]
        self.sides[seat] = side.holding(side.hand + cards, side.lockdown)
        self.note_count(seat)

    def _hand_over(self, seat: Seat, cards: int) -> None:
        self._add_to_hand(seat, -cards)
        self._add_to_hand(seat.other, cards)

    def _spend(self, seat: Seat, card: Piece) -> None:
        self._add_to_spent(seat, (card.code,))
        self.events.append(e.Spent(seat, card))

    def _add_to_spent(self, seat: Seat, codes: tuple[str, ...]) -> None:
        at = self.pile_of(seat)
        deck, spent = self.piles[at]
        self.piles[at] = Pile(deck, spent + codes)
