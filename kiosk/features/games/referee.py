"""What every game with dice and a bot shares: whose move it is, the kiosk's dice and moves, and undo."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic

from engine.games.bots import roll, seeded
from engine.games.game import E, M, Outcome, Roll, Rolled, S, Seat, U
from engine.games.match import Step
from kiosk.features.games.matches import KeptMatch


class Referee(ABC, Generic[U, S, M, E]):
    """A referee runs one match for the people at the table, and moves and rolls for the kiosk."""

    def __init__(
        self, kept: KeptMatch[U, S, M | Rolled, E], *, seed: int, kiosk_seats: Sequence[Seat], own_dice: bool
    ) -> None:
        self._kept = kept
        self._seed = seed
        self._own_dice = own_dice
        self.kiosk_seats = kiosk_seats
        self.booth = kept.booth
        self.setup = kept.match.setup

    @property
    def state(self) -> S:
        return self._kept.state

    @property
    def steps(self) -> Sequence[Step[S, M | Rolled, E]]:
        return self._kept.match.steps

    @property
    def kiosk_is_due(self) -> bool:
        return self._falls_to_kiosk(self.state)

    @property
    def dice_due(self) -> Roll | None:
        """From a person."""
        prompt = self.state.prompt()
        return prompt if isinstance(prompt, Roll) and not self.kiosk_is_due else None

    def move_kiosk(self) -> None:
        """One move or roll, so that a person can follow."""
        if not self.kiosk_is_due:
            return
        if isinstance(asked := self.state.prompt(), Roll):
            thrown = sum(isinstance(step.move, Rolled) for step in self.steps)
            self._make(roll(asked, seeded(self._seed, "die", thrown)))
        else:
            self._make(self._choose())

    def undo(self) -> Step[S, M | Rolled, E] | None:
        """Takes back a person's last move, and whatever the kiosk did after it."""
        last = self._last_own_step()
        return None if last is None else self._kept.rewind(last)[0]

    @abstractmethod
    def _choose(self) -> M:
        """The move of the seat that the kiosk plays."""

    def _make(self, move: M | Rolled) -> None:
        self._kept.play(move)

    def _falls_to_kiosk(self, state: S) -> bool:
        prompt = state.prompt()
        if isinstance(prompt, Outcome):
            return False
        return prompt.player in self.kiosk_seats or (isinstance(prompt, Roll) and not self._own_dice)

    def _last_own_step(self) -> int | None:
        numbers = reversed(range(len(self.steps)))
        return next((n for n in numbers if not self._falls_to_kiosk(self._kept.match.before(n))), None)
