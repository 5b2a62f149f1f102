"""One game in play. It is saved as its set-up and moves, and resumed by replaying them."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from engine.errors import BoothError, NewerFormat
from engine.games.game import Rules, S

FORMAT = 1


@dataclass(frozen=True)
class Step(Generic[S]):
    move: Any
    state: S
    events: Sequence[Any]


class Match(Generic[S]):
    def __init__(self, rules: Rules[S], setup: Any, moves: Iterable[Any] = ()) -> None:
        self.rules = rules
        self.setup = setup
        self.opening = rules.start(setup)
        self.steps: list[Step[S]] = []
        for move in moves:
            self.play(move)

    @property
    def state(self) -> S:
        return self.steps[-1].state if self.steps else self.opening

    @property
    def moves(self) -> list[Any]:
        return [step.move for step in self.steps]

    def play(self, move: Any) -> Sequence[Any]:
        """What happened. An illegal move raises, and changes nothing."""
        state, events = self.state.apply(move)
        self.steps.append(Step(move, state, events))
        return events

    def undo(self) -> Any | None:
        """Takes the last move back and returns it."""
        return self.steps.pop().move if self.steps else None

    def save(self) -> str:
        return json.dumps(
            {
                "format": FORMAT,
                "game": self.rules.game,
                "rules": self.rules.version,
                "setup": self.rules.setup.dump_python(self.setup, mode="json"),
                "moves": self.rules.moves.dump_python(self.moves, mode="json"),
            }
        )

    @classmethod
    def resume(cls, rules: Rules[S], saved: str) -> "Match[S]":
        try:
            data = json.loads(saved)
            if data["format"] > FORMAT:
                raise NewerFormat("This saved match", data["format"], FORMAT)
            if data["rules"] > rules.version:
                raise NewerFormat("This saved match", data["rules"], rules.version)
            return cls(rules, rules.setup.validate_python(data["setup"]), rules.moves.validate_python(data["moves"]))
        except (ValueError, KeyError, TypeError) as error:
            raise BoothError("The saved match is damaged. Start a new one.") from error
