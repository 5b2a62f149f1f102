"""A match that is saved after every move, so that it survives a crash and can be put aside."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Generic, Self

from engine.games.game import Outcome, Rules, S
from engine.games.match import Match
from engine.store.database import StoreError
from kiosk.core.booth import Booth


class KeptMatch(Generic[S]):
    """A laptop keeps one match a game."""

    def __init__(self, booth: Booth, match: Match[S]) -> None:
        self.booth = booth
        self.match = match
        self._save()

    @classmethod
    def resume(cls, booth: Booth, rules: Rules[S]) -> Self | None:
        """The match that was left unfinished, if there is one."""
        if saved := booth.drafts.get(_draft(rules)):
            match = Match.resume(rules, saved)
            if match.steps and not isinstance(match.state.prompt(), Outcome):
                return cls(booth, match)
        return None

    @property
    def state(self) -> S:
        return self.match.state

    def play(self, move: Any) -> Sequence[Any]:
        events = self.match.play(move)
        self._save()
        return events

    def undo(self) -> Any | None:
        move = self.match.undo()
        self._save()
        return move

    def _save(self) -> None:
        with suppress(StoreError):  # a game scores nothing, so a full disk need not stop it
            self.booth.drafts.put(_draft(self.match.rules), self.match.save())


def _draft(rules: Rules[Any]) -> str:
    return f"match:{rules.game}"
