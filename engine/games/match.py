"""One game in play. It is saved as its set-up and moves, and resumed by replaying them."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, Self

from pydantic import TypeAdapter

from engine.cards import Team
from engine.errors import BoothError, NewerFormat
from engine.games.game import CONCEDED, E, IllegalMove, M, Outcome, Prompt, Rules, S, Seat, U
from engine.games.levels import Level

FORMAT = 2


class OlderRules(BoothError):
    """A saved match was played under rules that have changed since, so its moves could now end differently."""


class Step(NamedTuple, Generic[S, M, E]):
    """One move, with the state and the events that it led to."""

    move: M
    state: S
    events: Sequence[E]


@dataclass(frozen=True)
class Player:
    """The holder of a pass, in a seat."""

    code: str
    team: Team
    name: str


@dataclass(frozen=True)
class Lineup:
    """The line-up says who plays a match, and with what help. No rule depends on it."""

    players: dict[Seat, Player] = field(default_factory=dict)
    level: Level = Level.NOVICE  # of the kiosk, if it plays
    hints: bool = False


LINEUP = TypeAdapter(Lineup)


class Match(Generic[U, S, M, E]):
    """One game in play: its set-up and every step since."""

    def __init__(
        self, rules: Rules[U, S, M, E], setup: U, moves: Iterable[M] = (), lineup: Lineup | None = None
    ) -> None:
        self.rules = rules
        self.setup = setup
        self.lineup = lineup or Lineup()
        self.conceded: Seat | None = None
        self.opening = rules.start(setup)
        self.steps: list[Step[S, M, E]] = []
        # An undo cannot make players forget what they saw, so it lowers neither of these.
        self.final = 0  # the moves that can no longer be taken back
        self.thrown = 0  # the moves up to the last dice that the players threw themselves
        for move in moves:
            self.play(move)

    @property
    def state(self) -> S:
        return self.steps[-1].state if self.steps else self.opening

    @property
    def moves(self) -> list[M]:
        return [step.move for step in self.steps]

    def prompt(self) -> Prompt:
        return Outcome(self.conceded.other, CONCEDED) if self.conceded else self.state.prompt()

    def before(self, number: int) -> S:
        """The state in which that step was made."""
        return self.steps[number - 1].state if number else self.opening

    def play(self, move: M) -> Sequence[E]:
        """What happened. An illegal move raises, and changes nothing."""
        if self.conceded:
            raise IllegalMove("The game is over.")
        state, events = self.rules.apply(self.state, move)
        self.steps.append(Step(move, state, events))
        return events

    def concede(self, seat: Seat) -> None:
        """Either player may, at any time. It is final, as is every move before it."""
        if isinstance(self.prompt(), Outcome):
            raise IllegalMove("The game is over.")
        self.conceded, self.final = seat, len(self.steps)

    def rewind(self, moves: int) -> list[Step[S, M, E]]:
        """Keeps that many moves. Returns the steps that were taken back, in the order played."""
        undone = self.steps[moves:]
        del self.steps[moves:]
        return undone

    def save(self) -> str:
        return json.dumps(
            {
                "format": FORMAT,
                "game": self.rules.game,
                "rules": self.rules.version,
                "setup": self.rules.setup.dump_python(self.setup, mode="json"),
                "moves": self.rules.moves.dump_python(self.moves, mode="json"),
                "final": self.final,
                "thrown": self.thrown,
                "lineup": LINEUP.dump_python(self.lineup, mode="json"),
                "conceded": self.conceded,
            }
        )

    @classmethod
    def resume(cls, rules: Rules[U, S, M, E], saved: str) -> Self:
        try:
            data = json.loads(saved)
            if data["format"] > FORMAT:
                raise NewerFormat("This saved match", data["format"], FORMAT)
            if data["rules"] > rules.version:
                raise NewerFormat("This saved match", data["rules"], rules.version)
            if data["rules"] < (rules.oldest or rules.version):
                raise OlderRules(
                    "It was saved under this game's older rules, and could end differently under today's. "
                    "Start a new one."
                )
            match = cls(rules, rules.setup.validate_python(data["setup"]), rules.moves.validate_python(data["moves"]))
            if data["format"] == 1:  # it does not say who rolled, or what was seen and then undone
                match.final = len(match.steps)
            else:
                match.final, match.thrown = int(data["final"]), int(data["thrown"])
            match.lineup = LINEUP.validate_python(data.get("lineup", {}))
            if data.get("conceded"):
                match.concede(Seat(data["conceded"]))
        except (ValueError, KeyError, TypeError, IllegalMove) as error:
            raise BoothError("The saved match is damaged. Start a new one.") from error
        return match
