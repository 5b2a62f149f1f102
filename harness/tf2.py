"""What must hold of any TF2 match."""

from engine.games.game import Seat
from engine.games.match import Match
from engine.games.tf2.position import Position
from engine.games.tf2.roles import Role
from engine.games.tf2.rules import RULES, Setup, Tf2Match


def conserves_cards(setup: Setup, position: Position) -> bool:
    """Each card is in one place: a deck, a hand, the board, or out of the game."""
    for seat in Seat:
        side = position.sides[seat]
        pieces = [piece for piece in position.pieces.values() if piece.seat is seat]
        in_use = sum(piece.weapon is not None or not piece.is_teammate for piece in pieces)
        teammates = [*side.queue, *side.waiting, *(piece.role for piece in pieces if isinstance(piece.role, Role))]
        shown = [role for role in teammates if role]
        if side.deck + side.hand + in_use + side.lost != len(setup.deck(seat).loadout) or min(side.deck, side.hand) < 0:
            return False
        if len(teammates) != len(setup.team(seat)) or len(set(shown)) != len(shown):
            return False
    return True


def replays(match: Tf2Match) -> bool:
    return Match.resume(RULES, match.save()).state == match.state
