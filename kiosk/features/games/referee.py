"""What every game with dice and a bot shares: whose move it is, the kiosk's dice and moves, and a fair undo.

Undo is for slips. Nobody may see a die, a drawn card or the other side's answer, and then choose differently.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Generic

from engine.errors import BoothError
from engine.games.bots import roll, seeded
from engine.games.game import E, Holder, M, Outcome, Roll, Rolled, S, Seat, U
from engine.games.levels import Advice, Level
from engine.games.match import Match, Player, Step
from engine.tally.entries import GameReopened
from kiosk.core.logs import traced
from kiosk.features.games.matches import KeptMatch
from kiosk.features.games.results import record_game

THE_KIOSK, YOU = "The kiosk", "You"


class TooLate(BoothError):
    """The players have seen something that they could use if the last move were taken back."""


class Referee(ABC, Generic[U, S, M, E]):
    """A referee runs one match for the people at the table, and moves and rolls for the kiosk."""

    def __init__(
        self, kept: KeptMatch[U, S, M | Rolled, E], holders: Mapping[Seat, Holder], seed: int | None, *, own_dice: bool
    ) -> None:
        self._kept, self._match = kept, kept.match
        self._seed = seed
        self._own_dice = own_dice
        self._recorded: str | None = None  # the entry that has the result
        self.holders = holders
        self.booth = kept.booth
        self.setup = kept.match.setup

    @property
    def state(self) -> S:
        return self._match.state

    @property
    def steps(self) -> Sequence[Step[S, M | Rolled, E]]:
        return self._match.steps

    @property
    def outcome(self) -> Outcome | None:
        """The state's own outcome knows nothing of a concession."""
        prompt = self._match.prompt()
        return prompt if isinstance(prompt, Outcome) else None

    # Who plays

    @property
    def kiosk_seat(self) -> Seat | None:
        return next((seat for seat in Seat if self.holders[seat] is Holder.KIOSK), None)

    @property
    def level(self) -> Level:
        return self._match.lineup.level

    @property
    def hints(self) -> bool:
        return self._match.lineup.hints

    def switch_hints(self) -> None:
        self._match.lineup = replace(self._match.lineup, hints=not self.hints)
        self._kept.save()

    def player(self, seat: Seat) -> Player | None:
        return self._match.lineup.players.get(seat)

    def name(self, seat: Seat) -> str:
        if player := self.player(seat):
            return player.name
        return THE_KIOSK if seat is self.kiosk_seat else self.side_name(seat)

    def side_name(self, seat: Seat) -> str:
        """What a person with no pass is called."""
        return YOU if self.kiosk_seat else f"Player {seat}"

    # Moves

    @property
    def kiosk_is_due(self) -> bool:
        return not self.outcome and self._falls_to_kiosk(self.state)

    @property
    def person_is_due(self) -> bool:
        return not (self.outcome or self.kiosk_is_due)

    @property
    def dice_due(self) -> Roll | None:
        """Return the roll that a player must enter."""
        prompt = self._match.prompt()
        return prompt if isinstance(prompt, Roll) and not self.kiosk_is_due else None

    def require_a_person(self) -> None:
        if self.outcome:
            raise BoothError("The game is over.")
        if self.kiosk_is_due:
            raise BoothError("It is the kiosk's turn.")

    def move(self, move: M | Rolled) -> None:
        """A person's choice, or dice that they threw."""
        self.require_a_person()
        self._make(move, by_kiosk=False)

    def move_kiosk(self) -> None:
        """One move or roll, found on this thread."""
        if self.kiosk_is_due:
            self.play_for_kiosk(self.thinker()())

    def thinker(self) -> Callable[[], M | Rolled]:
        """Returns a job that finds the kiosk's next move or roll. The match may change while it runs."""
        prompt = self.state.prompt()
        if isinstance(prompt, Roll):
            rolled = self._roll(prompt)
            return lambda: rolled
        search = self._search()
        return lambda: search().move

    def play_for_kiosk(self, move: M | Rolled) -> None:
        self._make(move, by_kiosk=True)

    def roll_for_person(self) -> None:
        if asked := self.dice_due:
            if len(self.steps) < self._match.thrown:
                raise BoothError("These dice were already thrown at the table. Enter what they showed.")
            self._make(self._roll(asked), by_kiosk=True)

    # Undo

    @property
    def may_undo(self) -> bool:
        return len(self.steps) > self._match.final

    @property
    def undo_needs_confirmation(self) -> bool:
        """Whether the last move had a printed card drawn. Only the players know if it has been looked at yet."""
        if not self.may_undo or isinstance(self.steps[-1].move, Rolled):
            return False
        return Holder.PRINTED in self._drawn_by(self.steps[-1])

    def undo(self) -> Step[S, M | Rolled, E]:
        """Takes back the last move, or raises the reason why it stands."""
        if not self.steps:
            raise BoothError("Nobody has moved yet.")
        if not self.may_undo:
            raise TooLate("A move stands once a die, a drawn card or the other side's move has been seen.")
        self._withdraw_result()
        [step] = self._match.rewind(-1)
        self._save()
        return step

    # The end

    @property
    def won_on_trust(self) -> bool:
        """Whether the win rests on nothing but the winner's word. Such a result is kept off the TV."""
        return False

    def concede(self, seat: Seat) -> None:
        self._match.concede(seat)
        self._save()

    def rematch(self) -> KeptMatch[U, S, M | Rolled, E]:
        """The same players and terms. It is nobody's first game, so it starts with no hints."""
        lineup = replace(self._match.lineup, hints=False)
        return KeptMatch(self.booth, Match(self._match.rules, self.rematch_setup(), lineup=lineup))

    # What each game supplies

    @abstractmethod
    def rematch_setup(self) -> U:
        """The same terms, with a new seed."""

    @abstractmethod
    def _search(self) -> Callable[[], Advice[M]]:
        """The search for the kiosk's move. It runs on another thread, so it must hold nothing that changes."""

    @abstractmethod
    def _drawers(self, events: Sequence[E]) -> set[Seat]:
        """The seats that took unseen cards into their hands."""

    def _make(self, move: M | Rolled, *, by_kiosk: bool) -> None:
        match = self._match
        match.play(move)
        if by_kiosk or Holder.SCREEN in self._drawn_by(self.steps[-1]):
            match.final = len(self.steps)
        else:
            earlier = range(match.final, len(self.steps) - 1)
            match.final = max((number + 1 for number in earlier if self._now_stands(number)), default=match.final)
            if isinstance(move, Rolled):
                match.thrown = max(match.thrown, len(self.steps))
        self._save()

    def _save(self) -> None:
        """A match that has ended is never resumed, so saving it first means that no result is recorded twice."""
        self._kept.save()
        if not self.won_on_trust:
            with traced(BoothError):  # the players still need their result
                self._recorded = record_game(self.booth, self._match, self.kiosk_seat)

    def _withdraw_result(self) -> None:
        if self._recorded:
            self.booth.record(GameReopened(game=self._recorded))
            self._recorded = None

    def _now_stands(self, number: int) -> bool:
        """Whether a person's latest move makes this earlier one final."""
        step = self.steps[number]
        if isinstance(step.move, Rolled):
            return False  # it was no choice, and a mistyped die must be put right
        if isinstance(self.steps[-1].move, Rolled) or Holder.PRINTED in self._drawn_by(step):
            return True
        return self._mover(number) is not self._mover(len(self.steps) - 1)

    def _mover(self, number: int) -> Seat | None:
        prompt = self._match.before(number).prompt()
        return None if isinstance(prompt, Outcome) else prompt.player

    def _drawn_by(self, step: Step[S, M | Rolled, E]) -> set[Holder]:
        return {self.holders[seat] for seat in self._drawers(step.events)}

    def _roll(self, asked: Roll) -> Rolled:
        thrown = sum(isinstance(step.move, Rolled) for step in self.steps)
        return roll(asked, None if self._seed is None else seeded(self._seed, "die", thrown))

    def _falls_to_kiosk(self, state: S) -> bool:
        prompt = state.prompt()
        if isinstance(prompt, Outcome):
            return False
        return self.holders[prompt.player] is Holder.KIOSK or (isinstance(prompt, Roll) and not self._own_dice)
