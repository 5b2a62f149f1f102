"""Which moves are legal, and how a game starts."""

from collections.abc import Sequence

from pydantic import TypeAdapter

from engine.games.game import Decide, IllegalMove, Prompt, Roll, Rolled, Rules, Seat
from engine.games.match import Match, Step
from engine.games.powerverse import events as e
from engine.games.powerverse.abilities.corner import MOST_DICE
from engine.games.powerverse.cards import Challenge, Character
from engine.games.powerverse.moves import Direct, Done, Move, PassTurn, Play, Recount, Setup, Shed
from engine.games.powerverse.state import HAND, LOCKDOWN, WENT_OUT, Board, Phase, Pile, Side
from engine.games.powerverse.traits import either
from engine.games.powerverse.turn import Turn

DONE = Done()
PASS = PassTurn()
# Made once, since bots ask for millions.
ROLLS = {(seat, dice): Roll(seat, dice) for seat in Seat for dice in range(1, MOST_DICE + 1)}
DECISIONS = {(seat, may): Decide(seat, (PASS,) if may else ()) for seat in Seat for may in (False, True)}


class CountForbids(IllegalMove):
    """The number of cards in a hand forbids the move. For a printed hand, that number may be wrong."""


class PowerVerse(Board):
    """The state of a game: a board that can check a move and apply it."""

    __slots__ = ()

    def prompt(self) -> Prompt:
        if self.outcome:
            return self.outcome
        if self.rolling:
            return ROLLS[self.player, self.dice_due]
        if self.agenda and not self.shedding:
            return Decide(self.player, (DONE,))
        return DECISIONS[self.player, self.may_pass]

    def apply(self, move: Move) -> tuple["PowerVerse", Sequence[e.Event]]:
        self.check(move)
        turn = Turn(self)
        match move:
            case Play():
                turn.play(move.card)
            case Rolled():
                turn.roll(move.faces)
            case Direct():
                turn.direct(move.card)
            case PassTurn():
                turn.pass_()
            case Shed():
                turn.shed(move.card)
            case Done():
                turn.done()
            case Recount(seat, hand, lockdown):
                turn.recount(seat, hand, lockdown)
        return PowerVerse._make(turn.finish()), turn.events

    def check(self, move: Move) -> None:
        if self.outcome and not self._reopens(move):
            raise IllegalMove("The game is over.")
        if isinstance(move, Rolled):
            if not self.rolling:
                raise IllegalMove("No dice are due.")
            move.check(ROLLS[self.player, self.dice_due])
        elif self.rolling:
            raise IllegalMove("The dice come first.")
        elif isinstance(move, Recount):
            self._check_recount(move)
        elif self.agenda or isinstance(move, (Shed, Done)):
            self._check_owed(move)
        elif isinstance(move, PassTurn):
            if not self.may_pass:
                raise CountForbids("A leader with a card and a Director must play. Any card will do.")
        else:
            self._check_card(move)

    @property
    def went_out(self) -> Seat | None:
        """The winner, if it was the count of their cards that ended the game."""
        return self.outcome.winner if self.outcome and self.outcome.reason == WENT_OUT else None

    def _reopens(self, move: Move) -> bool:
        return isinstance(move, Recount) and move.player is self.went_out and move.hand + move.lockdown > 0

    def _check_recount(self, move: Recount) -> None:
        side, deck = self.side(move.player), self.pile(move.player).deck
        if self.phase is Phase.OPENING:
            raise IllegalMove(f"Each hand starts with {HAND} cards. Deal again if one does not.")
        if move.hand < 0 or not 0 <= move.lockdown <= LOCKDOWN:
            raise IllegalMove(f"A hand holds 0 cards or more, and a Lockdown 0 to {LOCKDOWN}.")
        if move.hand + move.lockdown > side.cards + deck:
            raise IllegalMove(f"Extra cards come from the Action Deck, which has {deck}.")

    def _check_owed(self, move: Move) -> None:
        if self.shedding:
            if not isinstance(move, Shed):
                raise CountForbids(f"First choose a card to {'give' if self.phase is Phase.GIVING else 'discard'}.")
            self.check_unplayed(move.card)
        elif not self.agenda:
            raise IllegalMove("No card asks for that now.")
        elif not isinstance(move, Done):
            raise IllegalMove("First do what the card says.")

    def _check_card(self, move: Play | Direct) -> None:
        design, side = move.card.design, self.side(self.player)
        self.check_unplayed(move.card)
        if not side.hand:
            raise CountForbids("Your hand is empty.")
        if isinstance(move, Direct):
            if side.director:
                raise IllegalMove("Your Director Seat is taken.")
            if type(design) is not Character:
                raise IllegalMove(f"Only a character can direct, and {design.name} is a {design.KIND} card.")
        elif self.seating:
            raise IllegalMove("Seat a Director first.")
        elif not self.playable([move.card]):
            if design.has_any(self.barred):
                raise IllegalMove(f"No {either(self.barred)} card can answer this one.")
            if isinstance(design, Challenge):
                raise IllegalMove("A Challenge needs a Director in your seat.")
            traits = f"{design.card_class.title()} {design.attribute.title()}"
            raise IllegalMove(f"Needs {either(self.needs)}. {design.name} is {traits}.")


def start(setup: Setup) -> PowerVerse:
    """Start a game, with five cards dealt to each player."""
    sizes = [setup.deck_size - 2 * HAND]
    if setup.solo and not setup.solo.shared:
        sizes = [setup.deck_size - HAND, sum(copies for _, copies in setup.solo.deck) - HAND]
    return PowerVerse(setup.mode, (Side(), Side()), tuple(map(Pile, sizes)), turns_left=setup.turn_limit)


RULES = Rules("powerverse", 2, TypeAdapter(Setup), TypeAdapter(list[Move]), start, PowerVerse.apply, oldest=1)
PowerVerseMatch = Match[Setup, PowerVerse, Move, e.Event]
PowerVerseStep = Step[PowerVerse, Move, e.Event]
