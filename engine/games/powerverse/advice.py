"""The move that a bot of each level makes, and why."""

from collections.abc import Sequence

from engine.games.game import Chance
from engine.games.levels import Advice, Level
from engine.games.powerverse.cards import Challenge, Fighter, Wildcard
from engine.games.powerverse.expert import expert_move
from engine.games.powerverse.hands import Deck, legal_moves
from engine.games.powerverse.moves import Direct, Done, Mode, Move, Piece, Play, Shed
from engine.games.powerverse.novice import novice_move
from engine.games.powerverse.rules import PowerVerse
from engine.games.powerverse.state import PENALTY, Phase
from engine.games.powerverse.tactics import director_edge


def advise(deck: Deck, board: PowerVerse, hand: Sequence[Piece], level: Level, chance: Chance) -> Advice[Move]:
    """Choose a move for the seat that must decide. It changes nothing but `chance`, so any thread may call it."""
    moves = legal_moves(board, hand)
    if level is Level.RANDOM:
        return Advice(chance.choice(moves), "")
    for move in moves:
        outcome = board.apply(move)[0].outcome
        if outcome and outcome.winner is board.player:
            return Advice(move, "It wins the game.")
    chosen = expert_move(deck, board, hand, chance) if level is Level.EXPERT else novice_move(board, hand)
    return Advice(chosen, _why(board, chosen, forced=len(moves) == 1))


def _why(board: PowerVerse, move: Move, *, forced: bool) -> str:
    if isinstance(move, Done):
        return "The card leaves this to the players."
    if isinstance(move, Shed):
        return "It is the only card that you hold." if forced else "Your other cards are of as much use, or more."
    if isinstance(move, Direct):
        if move.card.design.director_text:
            return "Its Director Bonus backs the cards that you play."
        return "It defends you against a Challenge, which beats an empty seat at once."
    if not isinstance(move, Play):
        return _why_pass(board) if forced else "Your cards are of more use later."
    design = move.card.design
    if isinstance(design, Challenge):
        if (edge := director_edge(board)) > 0:
            return f"Your Director is stronger by {edge:g}, and the loser draws {PENALTY}."
        return f"You cannot go out while you hold it, and the loser draws {PENALTY}."
    if isinstance(design, Wildcard):
        return "It needs no match, and their lead is spent." if board.lead else "It leaves your hand with no battle."
    return _why_fight(board, design)


def _why_pass(board: PowerVerse) -> str:
    if board.phase is Phase.OPENING:
        return "Only a character can direct, so your hand is dealt again."
    if board.phase is Phase.REPLACING:
        return "You hold no character to seat."
    return (
        "You draw only once, and still hold nothing that will do." if board.drawn else "You hold nothing that will do."
    )


def _why_fight(board: PowerVerse, fighter: Fighter) -> str:
    side, lead = board.side(board.player), board.lead
    if board.mode is Mode.EASY:
        return "It takes the top card, with no dice." if lead else "They must match it, or draw."
    played = board.if_played(fighter)
    bonus = played.attack(()).bonuses
    if lead:
        theirs = played.rival.attack(()).bonuses
        return f"It adds {bonus} to your dice, and their card adds {theirs}."
    return f"It adds {bonus} to your dice, and the winner {'unlocks a card' if side.lockdown else 'leads'}."
