"""What the bots work out about a card before they compare it with others."""

from engine.games.powerverse.abilities.corner import DICE
from engine.games.powerverse.battle import Contender, face_off
from engine.games.powerverse.cards import AnyDesign, Character, TeamCard, Wildcard
from engine.games.powerverse.moves import Piece
from engine.games.powerverse.state import Board, Side

# In points of a battle's total
DIE, SPARE_DIE, TIE_BREAK, VERDICT = 3.5, 1.5, 0.5, 10


def strength(contender: Contender) -> float:
    """Return what a side adds to two plain dice. Its own rerolls are left out, and weighed where they matter."""
    points: float = contender.attack(()).bonuses
    if contender.extra_dice or contender.spare_die:
        throw = contender.throw()
        spare = (throw.rolled - throw.counted) * (1 if throw.keeps_best else -1)
        points += DIE * (throw.counted - DICE) + SPARE_DIE * spare
    return points + TIE_BREAK * contender.tie_break + VERDICT * contender.verdict


def advantage(contender: Contender) -> float:
    lead = strength(contender) - strength(contender.rival)
    return -lead if contender.lowest_wins else lead


def as_director(card: Character, rival: Character | None) -> Contender:
    """Return the card as it would stand in a Director battle, with nothing else on the table."""
    own, other = (Side(director=Piece("", each) if each else None).in_seat(leads=False) for each in (card, rival))
    face_off(own, other)
    return own


def director_edge(board: Board) -> float:
    """Return by how much the Director of the player to move outfights the other, or 0 if a seat is empty."""
    side, other = board.side(board.player), board.side(board.player.other)
    if not (side.director and other.director):
        return 0
    own = side.in_seat(leads=True)
    face_off(own, other.in_seat(leads=False))
    return advantage(own)


def worth_keeping(design: AnyDesign) -> float:
    """Ranks a hand's cards, when one must be discarded or given away."""
    if isinstance(design, Character):
        return design.attack_bonus
    if isinstance(design, Wildcard):
        cell = design.ability
        return 3 + 2 * (cell.unlocks + cell.opponent_draws - cell.draws + cell.other_gain)
    return 2 + design.attack_bonus if isinstance(design, TeamCard) else 2
