"""The move that a bot of each level makes, and why."""

from collections.abc import Sequence

from engine.games.game import Chance
from engine.games.levels import Advice, Level
from engine.games.tf2.expert import expert_move
from engine.games.tf2.hands import Held, KnownHand
from engine.games.tf2.moves import Move
from engine.games.tf2.novice import Novice
from engine.games.tf2.random_player import RandomPlayer
from engine.games.tf2.reasons import why
from engine.games.tf2.rules import Game, Setup


def advise(setup: Setup, game: Game, hand: Sequence[Held], level: Level, chance: Chance) -> Advice[Move]:
    """Choose a move for the side that must decide. It changes nothing but `chance`, so any thread may call it."""
    known = KnownHand(game.turn.seat, hand)
    if level is Level.RANDOM:
        return Advice(RandomPlayer(known, chance).choose(game), "")
    if level is Level.NOVICE:
        move = Novice(known, chance).choose(game)
    else:
        move = expert_move(setup.deck(game.turn.seat.other), game, known, chance)
    return Advice(move, why(game, move))


def hint(game: Game, hand: Sequence[Held], chance: Chance) -> Advice[Move]:
    """The novice's move, but it also defends and escorts."""
    move = Novice(KnownHand(game.turn.seat, hand), chance, defends=True).choose(game)
    return Advice(move, why(game, move))
