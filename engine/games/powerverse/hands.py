"""Virtual cards: the hidden side of a game that the kiosk deals."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import ceil
from statistics import mode
from typing import cast

from engine.cards import Design
from engine.errors import BoothError
from engine.games.game import Chance, Seat
from engine.games.powerverse import events as e
from engine.games.powerverse.cards import AnyDesign, Character, shortfalls
from engine.games.powerverse.moves import Choice, Direct, Move, Piece, Play, Shed
from engine.games.powerverse.rules import DONE, PASS
from engine.games.powerverse.state import HAND, LOCKDOWN, Board

USUAL_LARGEST_DECK = 100
LARGEST_DECK = 200
NO_CARD_MOVES = (e.Threw, e.Fought, e.Triggered)
Deck = tuple[tuple[AnyDesign, int], ...]


def one_deck(copies: Sequence[tuple[Design, int]]) -> Deck:
    """An event may print its deck many times over, for many tables. The commonest number of copies says how many."""
    total = sum(number for _, number in copies)
    deck = _share(copies, max(1, ceil(total / LARGEST_DECK)))
    if total > USUAL_LARGEST_DECK:
        printings = mode(number for _, number in copies if number)
        if total <= printings * LARGEST_DECK and not shortfalls(single := _share(copies, printings)):
            deck = single
    if reasons := shortfalls(deck):
        raise BoothError(f"{reasons[0]} Import more with `cardbooth cards import FILE --game powerverse`.")
    return deck


def _share(copies: Sequence[tuple[Design, int]], decks: int) -> Deck:
    running = [0, *(ceil(cards / decks) for cards in accumulate(number for _, number in copies))]
    return tuple(
        (cast(AnyDesign, design), end - start)
        for (design, _), (start, end) in zip(copies, pairwise(running), strict=True)
        if end > start
    )


def pieces(deck: Deck, owner: str) -> list[Piece]:
    designs = (design for design, copies in deck for _ in range(copies))
    return [Piece(f"{owner} {number}", design) for number, design in enumerate(designs)]


class Hands:
    """Holds one shuffled deck, and the hands and Lockdowns of the seats that draw from it."""

    def __init__(self, cards: Sequence[Piece], seats: Sequence[Seat], chance: Chance) -> None:
        self._chance = chance
        self.deck = list(cards)
        chance.shuffle(self.deck)
        self.spent: list[Piece] = []
        self.hand = {seat: self._take(HAND) for seat in seats}
        self.lockdown: dict[Seat, list[Piece]] = {seat: [] for seat in seats}
        self.last_shown: dict[Seat, tuple[Piece, ...]] = {}

    def observe(self, move: Move, events: Sequence[e.Event]) -> None:
        for event in events:
            if isinstance(event, NO_CARD_MOVES) or event.player not in self.hand:
                continue
            hand = self.hand[event.player]
            match event:
                case e.Spent():
                    self.spent.append(event.card)
                case e.Played() | e.Seated() if event.card:
                    hand[:] = [card for card in hand if card.code != event.card.code]
                case e.Drew():
                    hand += self._take(event.cards)
                case e.Unlocked():
                    hand += [self.lockdown[event.player].pop() for _ in range(event.cards)]
                case e.LockedDown():
                    self.lockdown[event.player] = self._take(LOCKDOWN)
                case e.Reshuffled():
                    self.deck, self.spent = self.spent, []
                    self._chance.shuffle(self.deck)
                case e.Redealt():
                    self.deck += hand
                    self._chance.shuffle(self.deck)
                    hand[:] = self._take(HAND)
                case e.Parted():
                    hand[:] = [card for card in hand if card.code != event.card.code]
                    self._place(event.player, event.to).append(event.card)
                case e.Lost():
                    self._place(event.player, event.to).extend(self._at_random(hand, event.cards))
                case e.SwappedHands():
                    other = self.hand[event.player.other]
                    hand[:], other[:] = other[:], hand[:]
                case e.Returned():
                    self.spent.remove(event.card)
                    hand.append(event.card)
                case e.ShowedHand():
                    self.last_shown[event.player] = tuple(hand)
                case e.Recounted():
                    self._recount(event)

    def legal_moves(self, board: Board) -> list[Choice]:
        return legal_moves(board, self.hand[board.player])

    def _take(self, cards: int) -> list[Piece]:
        return [self.deck.pop() for _ in range(cards)]

    def _place(self, seat: Seat, place: e.Place) -> list[Piece]:
        if place is e.Place.OPPONENT:
            return self.hand[seat.other]
        return self.lockdown[seat] if place is e.Place.LOCKDOWN else self.spent

    def _at_random(self, cards: list[Piece], number: int) -> list[Piece]:
        return [cards.pop(int(self._chance.random() * len(cards))) for _ in range(number)]

    def _recount(self, counts: e.Recounted) -> None:
        """Cards move between hand and Lockdown where that will do. The rest go under the deck, or come off its top."""
        places = (self.hand[counts.player], counts.hand), (self.lockdown[counts.player], counts.lockdown)
        spare = [card for cards, wanted in places for card in self._at_random(cards, max(0, len(cards) - wanted))]
        for cards, wanted in places:
            while len(cards) < wanted:
                cards += [spare.pop()] if spare else self._take(1)
        self.deck[:0] = spare


class StandInHands(Hands):
    """The kiosk's hand beside a printed deck. It avoids the cards that the person has shown, as if they shared it."""

    def __init__(self, cards: Sequence[Piece], seat: Seat, chance: Chance) -> None:
        self._seat = seat
        self._twins: dict[str, Piece] = {}  # by a printed card's code, the virtual card that it rules out
        self._in_play: set[str] = set()  # of those printed cards
        super().__init__(cards, [seat], chance)

    def observe(self, move: Move, events: Sequence[e.Event]) -> None:
        for event in events:
            if isinstance(event, e.Fought) or event.player is self._seat:
                super().observe(move, [event])
            elif isinstance(event, e.Played | e.Seated | e.Parted) and event.card:
                self._rule_out(event.card, in_play=not isinstance(event, e.Parted))
            elif isinstance(event, e.Spent):
                self._in_play.discard(event.card.code)
            elif isinstance(event, e.Reshuffled):
                self._twins = {code: twin for code, twin in self._twins.items() if code not in event.codes}
        for held in (self.hand[self._seat], self.lockdown[self._seat]):
            for number, card in enumerate(held):
                if (clash := self._clash(card)) and any(self._clash(other) < clash for other in self.deck):
                    held[number] = self._take(1)[0]
                    self.deck.insert(0, card)

    def _rule_out(self, printed: Piece, *, in_play: bool) -> None:
        cards = (*self.deck, *self.lockdown[self._seat], *self.hand[self._seat], *self.spent)
        free = (card for card in cards if card.design.name == printed.design.name and not self._clash(card))
        if printed.code not in self._twins and (twin := next(free, None)):
            self._twins[printed.code] = twin
        if in_play:
            self._in_play.add(printed.code)

    def _clash(self, card: Piece) -> int:
        """Return 2 if the person has it in play, 1 if they have spent it, and otherwise 0."""
        return next((1 + (code in self._in_play) for code, twin in self._twins.items() if twin is card), 0)

    def _take(self, cards: int) -> list[Piece]:
        if self._twins:
            self.deck.sort(key=self._clash, reverse=True)  # those that are ruled out sink to the bottom
        return super()._take(cards)


def legal_moves(board: Board, hand: Sequence[Piece]) -> list[Choice]:
    """Here the hand is known, so a pass is not taken on trust."""
    if board.agenda:
        return [Shed(card) for card in hand] if board.shedding else [DONE]
    seatings = [Direct(card) for card in hand if type(card.design) is Character] if board.may_seat else []
    if board.seating:
        return [*seatings] or [PASS]
    plays = [Play(card) for card in board.playable(hand)]
    return [*plays, *seatings, PASS] if board.drawn or not plays else [*plays, *seatings]
