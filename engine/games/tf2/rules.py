"""A match: what is agreed beforehand, the opening position, and the protocol that every game speaks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from pydantic import TypeAdapter

from engine.games.game import Decide, Holder, IllegalMove, Prompt, Roll, Rules, Seat
from engine.games.match import Match, Step
from engine.games.tf2.abilities.rule import Occasion
from engine.games.tf2.abilities.running import run
from engine.games.tf2.applying import apply_move
from engine.games.tf2.board import BLU, RED, SIDE, Board, Mode, Square, squares_of
from engine.games.tf2.decks import Deck, Team, listed
from engine.games.tf2.designs import Maneuver, Teammate, Weapon
from engine.games.tf2.draft import Draft
from engine.games.tf2.events import Event
from engine.games.tf2.map_text import parse_map
from engine.games.tf2.moves import Move
from engine.games.tf2.position import Leap, Numbers, Piece, Position, Side, Turn
from engine.games.tf2.roles import Role
from engine.games.tf2.turns import begin_turn, count_survivors

# No list of every move: `orders` gives a teammate's actions, and an action's targets.
DECIDE = {seat: Decide(seat) for seat in Seat}
ROLL = {seat: Roll(seat, 1) for seat in Seat}


@dataclass(frozen=True)
class Setup:
    """The set-up holds whole copies of the map, decks and numbers, so that a saved match outlives their files."""

    map: str
    decks: tuple[Deck, Deck]  # whole, as the players brought them
    holders: tuple[Holder, Holder] = (Holder.PRINTED, Holder.PRINTED)
    own_dice: bool = False
    seed: int = 0  # of the kiosk's shuffles, dice and play
    squad: Team = tuple(Role)  # both sides' classes if none were picked. The first release saved three-a-side so
    numbers: Numbers = field(default_factory=Numbers)
    teams: tuple[Team, Team] | None = None  # the classes that each player picked

    def team(self, seat: Seat) -> Team:
        return self.teams[seat - 1] if self.teams else self.squad

    def whole_deck(self, seat: Seat) -> Deck:
        return self.decks[seat - 1]

    def deck(self, seat: Seat) -> Deck:
        """The cards that are in the match."""
        return self._in_play[seat - 1]

    @cached_property
    def _in_play(self) -> tuple[Deck, ...]:
        return tuple(map(Deck.for_team, self.decks, self.teams)) if self.teams else self.decks

    def why_left_out(self, seat: Seat, card: Teammate | Weapon | Maneuver) -> str | None:
        """Why this card of the side's whole deck is not in the match."""
        deck, team = self.deck(seat), self.team(seat)
        if card in deck.teammates or card in deck.loadout:
            return None
        if isinstance(card, Maneuver) and set(card.roles) & set(team):
            return f"{card.name} needs a {card.needs}, and {SIDE[seat]}'s deck has none."
        return f"{card.name} is not for {SIDE[seat]}'s team: {listed(team)}."

    def holder(self, seat: Seat) -> Holder:
        return self.holders[seat - 1]


class Game(Position):
    """The state of a match: a position that can apply a move."""

    __slots__ = ()

    def prompt(self) -> Prompt:
        if self.outcome:
            return self.outcome
        pending = self.pending
        rolls = pending is not None and not self.rulings and not (isinstance(pending, Leap) and pending.distance)
        return (ROLL if rolls else DECIDE)[self.turn.seat]

    def apply(self, move: Move) -> tuple["Game", Sequence[Event]]:
        draft = apply_move(self, move)
        return Game._make(draft.position()), draft.events


def start(setup: Setup) -> Game:
    board, numbers = parse_map(setup.map), setup.numbers
    pieces: dict[Square, Piece] = {}
    sides = {}
    for seat in Seat:
        deck = setup.deck(seat)
        if faults := setup.whole_deck(seat).faults():
            raise IllegalMove(f"{SIDE[seat]} cannot play {deck.name}. {' '.join(faults)}")
        hand = min(numbers.opening_loadout, len(deck.loadout))
        team: tuple[Role | None, ...] = (None,) * len(setup.team(seat))
        if board.mode is Mode.ARENA or (numbers.defenders_ready and seat is not board.attacker):
            squares, cards = _starting_squares(board, seat), {card.role: card for card in deck.teammates}
            pieces |= {at: cards[role].piece(seat) for at, role in zip(squares, setup.team(seat), strict=False)}
            team = setup.team(seat)[len(squares) :]  # those that a small base has no room for
        queue, waiting = team[numbers.opening_teammates :], team[: numbers.opening_teammates]
        intel = board.intel[seat].bit_length() - 1 if board.mode is Mode.INTELLIGENCE else None
        sides[seat] = Side(len(deck.loadout) - hand, hand, queue, waiting, intel=intel)
    draft = Draft(
        Position(board, numbers, Turn(board.starter, 1), pieces, sides, holders=_first_holders(board, numbers))
    )
    for square, piece in pieces.items():
        [card] = (card for card in setup.whole_deck(piece.seat).teammates if card.role is piece.role)
        run(draft, card.script.played, Occasion(piece, square))
    count_survivors(draft)
    begin_turn(draft, draft.turn)
    return Game._make(draft.position())


def _first_holders(board: Board, numbers: Numbers) -> tuple[Seat | None, ...]:
    ready = max(0, min(numbers.points_ready, (len(board.points) - 1) // 2))
    return (RED,) * ready + (None,) * (len(board.points) - 2 * ready) + (BLU,) * ready


def _starting_squares(board: Board, seat: Seat) -> list[Square]:
    """Nearest the enemy first. BLU counts from the far corner, so that a map's symmetry holds."""
    base = squares_of(board.bases[seat])[:: -1 if seat is BLU else 1]
    return sorted(base, key=board.steps_to(seat, board.bases[seat.other]).__getitem__)


RULES = Rules("tf2", 2, TypeAdapter(Setup), TypeAdapter(list[Move]), start, Game.apply, oldest=1)
Tf2Match = Match[Setup, Game, Move, Event]
Tf2Step = Step[Game, Move, Event]
