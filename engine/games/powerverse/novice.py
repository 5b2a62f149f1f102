"""Play by the few rules of thumb that a new player would be taught."""

from collections.abc import Sequence

from engine.games.powerverse.cards import Challenge, TeamCard, Wildcard
from engine.games.powerverse.hands import legal_moves
from engine.games.powerverse.moves import Choice, Direct, Done, Mode, Move, PassTurn, Piece, Shed
from engine.games.powerverse.state import Board, Phase
from engine.games.powerverse.tactics import advantage, director_edge, worth_keeping


def novice_move(board: Board, hand: Sequence[Piece]) -> Move:
    return max(legal_moves(board, hand), key=lambda move: _rank(board, move))


def _rank(board: Board, move: Choice) -> tuple[int, float]:
    """Fill the seat, unlock, challenge with the better Director, or play the strongest fighter. The rest wait."""
    if isinstance(move, PassTurn | Done):
        return 0, 0
    design, side = move.card.design, board.side(board.player)
    if isinstance(move, Shed):
        return 0, -worth_keeping(design)
    if isinstance(design, Challenge):
        return 5 if director_edge(board) > 0 else 1, 0
    if isinstance(design, Wildcard):
        return 5 if (side.lockdown and design.ability.unlocks) or design.ability.other_gain >= 1 else 2, 0
    if isinstance(move, Direct):
        return 6, design.attack_bonus + bool(design.director_text)
    # A Team needs no match, so it is kept for a battle that nothing else could answer.
    kept = isinstance(design, TeamCard) and (board.phase is Phase.LEAD or board.mode is Mode.EASY)
    return 3 if kept else 4, advantage(board.if_played(design))
