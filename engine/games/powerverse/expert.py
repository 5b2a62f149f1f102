"""What PowerVerse gives the search: the moves to try, a guess at the unseen cards, and what a board is worth."""

from collections.abc import Callable, Sequence
from functools import partial
from math import exp

from engine.games.game import Chance, Seat
from engine.games.powerverse import events as e
from engine.games.powerverse.appeal import Appeal
from engine.games.powerverse.cards import AnyDesign, Challenge, Character, TeamCard, Wildcard
from engine.games.powerverse.hands import Deck, legal_moves
from engine.games.powerverse.moves import Move, Piece
from engine.games.powerverse.rules import PowerVerse
from engine.games.powerverse.state import HAND, SEATS, Phase
from engine.games.powerverse.tactics import director_edge
from engine.games.search import Candidate, search

DEALS = 24
MOST_CANDIDATES = 6
HEAD_START = 0.15  # for each point of appeal, in rehearsals won
CARELESS = 0.5  # the share of guesses in which the other player plays at random
CARDS_AHEAD = 3  # a rehearsal stops at the first fresh lead after this many cards
MOST_MOVES_AHEAD = 20  # in Easy mode a fresh lead may be long in coming

# In log odds of winning, fitted to simulated Normal games.
LOCKDOWN = (0.0, -1.14, -1.7, -2.09, -2.38)  # by its cards
CARD_IN_HAND = (-0.31, -0.16, -0.12, -0.1, -0.1)  # likewise, since a card is a burden only once few are locked
KNOCKOUTS = (0.0, 0.21, 0.57, 1.1)
LEAD, DIRECTOR_EDGE, EMPTY_SEAT = 0.11, 0.09, -0.17
NEEDS_NO_MATCH = 0.12  # a Team or a Challenge in hand
UNLOCKS, OTHER_DRAWS, DRAWS = 0.21, 0.12, -0.19  # for each card that the wildcards in hand would move
OTHER_GAIN = 0.12  # for each card that their other actions are worth
BOOST = 0.04  # for each point in the next battle
NO_CHARACTER = -0.19
OPEN_GOAL = 1.4  # a Challenge in hand, against an empty seat


def expert_move(deck: Deck, board: PowerVerse, hand: Sequence[Piece], chance: Chance) -> Move:
    appeal = Appeal(board, hand)
    moves = sorted(legal_moves(board, hand), key=appeal.of, reverse=True)[:MOST_CANDIDATES]
    candidates = [Candidate[Move]((move,), HEAD_START * appeal.of(move)) for move in moves]
    return search(PowerVerseDecision(deck, board, hand), candidates, DEALS, chance)[0]


class PowerVerseDecision:
    """One seat's choice of a move. It knows the board, that seat's hand and the deck's list."""

    apply = staticmethod(PowerVerse.apply)

    def __init__(self, deck: Deck, board: PowerVerse, hand: Sequence[Piece]) -> None:
        self.state = board
        self._hand = hand
        self._designs = [design for design, copies in deck for _ in range(copies)]

    def deal(self, chance: Chance) -> Callable[[], "PowerVerseRehearsal"]:
        return partial(PowerVerseRehearsal, self.state, self._hand, Guess(self._designs, chance))


class Guess:
    """Holds the cards that reach each seat unseen, in order, and how the other player will play.

    Each card is drawn from the deck's whole list. Counting out the spent cards won no more games.
    """

    def __init__(self, designs: Sequence[AnyDesign], chance: Chance) -> None:
        self._designs = designs
        self._chance = chance
        self._cards: dict[Seat, list[Piece]] = {seat: [] for seat in SEATS}
        self._cut: float | None = None
        self.whims = [chance.random() for _ in range(MOST_MOVES_AHEAD)] if chance.random() < CARELESS else []

    def at_random(self, hand: Sequence[Piece], cards: int) -> list[Piece]:
        """The same hand loses the same cards in each rehearsal of this guess."""
        if self._cut is None:
            self._cut = self._chance.random()
        return [hand[int(self._cut * len(hand)) - number] for number in range(cards)]

    def cards(self, seat: Seat, start: int, end: int) -> list[Piece]:
        cards = self._cards[seat]
        for number in range(len(cards), end):
            cards.append(Piece(f"guess {seat} {number}", self._chance.choice(self._designs)))
        return cards[start:end]


class PowerVerseRehearsal:
    """Plays both seats on for a lead or two, by first impressions."""

    def __init__(self, board: PowerVerse, hand: Sequence[Piece], guess: Guess) -> None:
        self._seat, other = board.player, board.player.other
        self._guess, self._whims = guess, iter(guess.whims)
        self._taken = dict.fromkeys(SEATS, 0)
        self._hands = {self._seat: list(hand), other: self._take(other, board.side(other).hand)}
        self._played = self._moves = 0

    def choose(self, state: PowerVerse) -> Move | None:
        fresh_lead = state.phase is Phase.LEAD and not state.drawn
        if self._moves >= MOST_MOVES_AHEAD or (fresh_lead and self._played >= CARDS_AHEAD):
            return None
        self._moves += 1
        hand = self._hands[state.player]
        moves = legal_moves(state, hand)
        if len(moves) == 1:
            return moves[0]
        if state.player is not self._seat and self._guess.whims:
            return moves[int(next(self._whims) * len(moves))]
        return max(moves, key=Appeal(state, hand).of)

    def observe(self, move: Move, events: Sequence[e.Event]) -> None:
        for event in events:
            if isinstance(event, (e.Played, e.Seated)):
                self._played += isinstance(event, e.Played)
                self._hands[event.player] = [card for card in self._hands[event.player] if card is not event.card]
            elif isinstance(event, (e.Drew, e.Unlocked)):
                self._hands[event.player] += self._take(event.player, event.cards)
            elif isinstance(event, e.Redealt):
                self._hands[event.player] = self._take(event.player, HAND)
            elif isinstance(event, (e.Parted, e.Lost, e.SwappedHands, e.Returned)):
                self._follow(event)

    def _follow(self, event: e.Parted | e.Lost | e.SwappedHands | e.Returned) -> None:
        hand, other = self._hands[event.player], self._hands[event.player.other]
        match event:
            case e.Returned(_, card):
                hand.append(card)
            case e.SwappedHands():
                hand[:], other[:] = other[:], hand[:]
            case _:
                gone = [event.card] if isinstance(event, e.Parted) else self._guess.at_random(hand, event.cards)
                hand[:] = [card for card in hand if not any(card is each for each in gone)]
                if event.to is e.Place.OPPONENT:
                    other += gone

    def value(self, state: PowerVerse) -> float:
        """Return the chance of winning."""
        if state.outcome:
            return float(state.outcome.winner is self._seat)
        return 1 / (1 + exp(self._standing(state, self._seat.other) - self._standing(state, self._seat)))

    def _standing(self, board: PowerVerse, seat: Seat) -> float:
        side, hand = board.side(seat), self._hands[seat]
        standing = LOCKDOWN[side.lockdown] + CARD_IN_HAND[side.lockdown] * side.hand + KNOCKOUTS[side.knockouts]
        standing += BOOST * side.boost
        if board.player is seat:
            standing += LEAD + DIRECTOR_EDGE * director_edge(board)
        kinds = [type(card.design) for card in hand]
        standing += NEEDS_NO_MATCH * (kinds.count(TeamCard) + kinds.count(Challenge))
        if Character not in kinds and side.hand + side.lockdown > 2:
            standing += NO_CHARACTER
        if side.director is None:
            standing += EMPTY_SEAT
        elif Challenge in kinds and board.side(seat.other).director is None:
            standing += OPEN_GOAL
        if cells := [card.design.ability for card in hand if type(card.design) is Wildcard]:
            standing += UNLOCKS * min(sum(cell.unlocks for cell in cells), side.lockdown)
            for cell in cells:
                standing += OTHER_DRAWS * cell.opponent_draws + DRAWS * cell.draws + OTHER_GAIN * cell.other_gain
        return standing

    def _take(self, seat: Seat, cards: int) -> list[Piece]:
        self._taken[seat] += cards
        return self._guess.cards(seat, self._taken[seat] - cards, self._taken[seat])
