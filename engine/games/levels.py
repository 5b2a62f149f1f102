"""How well a bot plays, and what it answers when it is asked for a move."""

from enum import StrEnum
from typing import Generic, NamedTuple

from engine.games.game import M


class Level(StrEnum):
    """How well a bot plays."""

    RANDOM = "random"  # any legal move: the yardstick for the others
    NOVICE = "novice"  # rules of thumb
    EXPERT = "expert"  # searches


Levels = tuple[Level, Level]  # player 1's and player 2's


class Advice(NamedTuple, Generic[M]):
    """Advice is the move that a bot would make, with its reason as a sentence for the player who is to move."""

    move: M
    why: str
