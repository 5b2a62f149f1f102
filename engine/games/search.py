"""The expert's search, which serves every game.

It rehearses each of a few plans on the same guesses at the unseen cards and the dice. Then it drops the worse half, and
rehearses the rest twice as often, until one is left. Its work is counted in rehearsals, so no clock changes its answer.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Generic, NamedTuple, Protocol

from engine.games.game import Chance, E, E_contra, IllegalMove, M, Outcome, Roll, Rolled, S, S_contra, Seat

FACES = 6


class Rehearsal(Protocol[S_contra, M, E_contra]):
    """A rehearsal plays a little way ahead for both seats, with guessed cards in place of the unseen ones."""

    def choose(self, state: S_contra) -> M | None:
        """Return a quick move for the seat that must decide, or None when it has looked far enough."""
        ...

    def observe(self, move: M, events: Sequence[E_contra]) -> None: ...

    def value(self, state: S_contra) -> float:
        """Return how good the last state is for the seat that searches. The game may be over."""
        ...


class Decision(Protocol[S, M, E]):
    """A decision lets the search look ahead in one game. It is made only from what the deciding seat may see."""

    state: S

    def apply(self, state: S, move: M, /) -> tuple[S, Sequence[E]]: ...

    def deal(self, chance: Chance) -> Callable[[], Rehearsal[S, M, E]]:
        """Guess the unseen cards. Each call of the result starts a rehearsal with that same guess."""
        ...


class Candidate(NamedTuple, Generic[M]):
    """A run of moves that is worth trying."""

    plan: tuple[M, ...]
    head_start: float = 0.0  # from rules of thumb. It is added once, so it settles only what the rehearsals leave close


def search(
    decision: Decision[S, M | Rolled, E], candidates: Sequence[Candidate[M]], deals: int, chance: Chance
) -> tuple[M, ...]:
    """Return the plan that fares best, or the first of equals. Each is rehearsed on at least `deals` guesses."""
    left, totals = list(range(len(candidates))), [candidate.head_start for candidate in candidates]
    dice, dealt = _FairDice(chance), 0
    while len(left) > 1:
        for guess in range(dealt, deals):
            start = decision.deal(chance)
            for number in left:
                totals[number] += _rehearse(decision, candidates[number].plan, start(), dice.of(guess))
        left.sort(key=lambda number: -totals[number])
        del left[(len(left) + 1) // 2 :]
        dealt, deals = deals, 2 * deals
    return candidates[left[0]].plan


def _rehearse(
    decision: Decision[S, M | Rolled, E],
    plan: Sequence[M],
    rehearsal: Rehearsal[S, M | Rolled, E],
    dice: dict[Seat, Iterator[int]],
) -> float:
    state, planned = decision.state, list(plan)
    while not isinstance(prompt := state.prompt(), Outcome):
        move: M | Rolled | None
        if isinstance(prompt, Roll):
            move = Rolled(tuple([next(dice[prompt.player]) for _ in range(prompt.dice)]))
        else:
            move = planned.pop(0) if planned else rehearsal.choose(state)
        if move is None:
            break
        try:
            state, events = decision.apply(state, move)
        except IllegalMove:
            if move not in plan[1:]:
                raise
            continue  # a die has spoilt the rest of the plan
        rehearsal.observe(move, events)
    return rehearsal.value(state)


class _FairDice:
    """Shows each face once in every six guesses, so that a few guesses give a true average."""

    def __init__(self, chance: Chance) -> None:
        self._chance = chance
        self._orders: dict[tuple[Seat, int, int], list[int]] = defaultdict(self._shuffled_faces)

    def of(self, guess: int) -> dict[Seat, Iterator[int]]:
        """Return each seat's dice in that guess, which are the same for every plan."""
        return {seat: self._faces(seat, *divmod(guess, FACES)) for seat in (Seat.FIRST, Seat.SECOND)}

    def _faces(self, seat: Seat, six: int, place: int) -> Iterator[int]:
        return (self._orders[seat, six, die][place] for die in count())

    def _shuffled_faces(self) -> list[int]:
        faces = list(range(1, FACES + 1))
        self._chance.shuffle(faces)
        return faces
