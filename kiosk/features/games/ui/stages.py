"""Showing what happened one stage at a time, at a pace that a person can follow."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from textual.screen import Screen

PACE = 1.0  # every wait at a table is multiplied by this
DRUMMING = 0.7  # seconds within which a press is taken for more of the one before


@dataclass(frozen=True)
class Stage:
    """Draws one step of what happened, which then stays up for some seconds."""

    show: Callable[[], object]
    seconds: float


class Hurry:
    """A run of presses that began as a way to skip a wait. None of them is meant for what comes next."""

    def __init__(self) -> None:
        self._pressed_at = float("-inf")

    def begin(self) -> None:
        self._pressed_at = time.monotonic()

    def takes_press(self) -> bool:
        """Whether this press belongs to the run, which it then prolongs."""
        if time.monotonic() - self._pressed_at >= DRUMMING * PACE:
            return False
        self.begin()
        return True


class StagePlayer:
    """A stage player shows stages in turn, and then calls `ended`. It stands still behind a dialog."""

    def __init__(self, screen: Screen[None], ended: Callable[[], None]) -> None:
        self._screen = screen
        self._ended = ended
        self._timer: asyncio.TimerHandle | None = None
        self._waits_after_last = False
        self._to_come: deque[Stage] = deque()
        self.playing = False

    @property
    def has_more(self) -> bool:
        return bool(self._to_come)

    def play(self, stages: Iterable[Stage], *, wait_after_last: bool) -> None:
        self._show_the_rest()
        self._to_come.extend(stages)
        self._waits_after_last, self.playing = wait_after_last, True
        self._next()

    def finish(self) -> None:
        """Shows at once the stages that are to come. The last keeps its wait, so that it is seen."""
        while len(self._to_come) > 1:
            self._to_come.popleft().show()
        if self._to_come:
            self._next()

    def skip(self) -> None:
        """Goes to the last stage, or from there to the end."""
        if self._to_come:
            self.finish()
        elif self.playing:
            self._next()

    def go_on_after(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        if self.playing:
            # Textual's own timer never fires if the thread is held up for longer than the wait while it starts.
            self._timer = asyncio.get_running_loop().call_later(seconds * PACE, self._screen.call_next, self._waited)

    def _show_the_rest(self) -> None:
        while self._to_come:
            self._to_come.popleft().show()

    def _waited(self) -> None:
        if self.playing and self._screen.is_active:
            self._next()

    def _next(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._to_come:
            stage = self._to_come.popleft()
            stage.show()
            if self._to_come or self._waits_after_last:
                self.go_on_after(stage.seconds)
                return
        self.playing = False
        self._ended()
