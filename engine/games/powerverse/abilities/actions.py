"""Effects that a trigger sets off. None of them sets off a trigger in turn, so abilities cannot loop."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Protocol

from engine.games.game import Seat
from engine.games.powerverse.abilities.corner import Who
from engine.words import plural

MOST_CARDS = 4


class Tabletop(Protocol):
    """What an action can do to a game. Each method does as much as the cards allow."""

    def draw(self, seat: Seat, wanted: int) -> None: ...
    def unlock(self, seat: Seat, cards: int) -> None: ...
    def lock(self, seat: Seat, cards: int) -> None: ...
    def discard_at_random(self, seat: Seat, cards: int) -> None: ...
    def discard_hand(self, seat: Seat) -> None: ...
    def steal(self, thief: Seat, cards: int) -> None: ...
    def swap_hands(self, seat: Seat) -> None: ...
    def show_hand(self, seat: Seat) -> None: ...
    def take_back(self, seat: Seat) -> None: ...
    def unseat(self, seat: Seat) -> None: ...
    def add_knockout(self, seat: Seat, change: int) -> None: ...
    def boost(self, seat: Seat, amount: int) -> None: ...
    def skip_turn(self, seat: Seat) -> None: ...
    def lead_next(self, seat: Seat) -> None: ...
    def ask_discard(self, seat: Seat, cards: int) -> None: ...
    def ask_gift(self, seat: Seat, cards: int) -> None: ...
    def ask_players(self, seat: Seat, text: str) -> None: ...


@dataclass(frozen=True)
class Action(ABC):
    # Roughly how many cards nearer it brings whoever does it to going out first. The bots' first impression of a card
    # comes from this, and their rehearsals do the rest.
    GAIN: ClassVar[float] = 0
    who: Who

    def act(self, table: Tabletop, seat: Seat, times: int) -> None:
        if self.who is not Who.OPPONENT:
            self._do(table, seat, times)
        if self.who is not Who.YOU:
            self._do(table, seat.other, times)

    @property
    def gain(self) -> float:
        return self.GAIN * self.who.sign

    @abstractmethod
    def _do(self, table: Tabletop, seat: Seat, times: int) -> None: ...

    @abstractmethod
    def text(self) -> str: ...


@dataclass(frozen=True)
class CardAction(Action):
    """An action on some number of cards."""

    cards: int

    def _do(self, table: Tabletop, seat: Seat, times: int) -> None:
        self._move(table, seat, min(self.cards * times, MOST_CARDS))

    @property
    def gain(self) -> float:
        return self.GAIN * self.who.sign * self.cards

    @abstractmethod
    def _move(self, table: Tabletop, seat: Seat, cards: int) -> None: ...


class Draw(CardAction):
    GAIN = -1

    def _move(self, table: Tabletop, seat: Seat, cards: int) -> None:
        table.draw(seat, cards)

    def text(self) -> str:
        return f"{self.who.does('draw')} {self.cards}"


class Unlock(CardAction):
    GAIN = 1

    def _move(self, table: Tabletop, seat: Seat, cards: int) -> None:
        table.unlock(seat, cards)

    def text(self) -> str:
        return f"{self.who.does('unlock')} {self.cards}"


class Lock(CardAction):
    GAIN = -1

    def _move(self, table: Tabletop, seat: Seat, cards: int) -> None:
        table.lock(seat, cards)

    def text(self) -> str:
        return f"{self.who.does('lock')} {self.cards} up again, at random"


class Discard(CardAction):
    GAIN = 1

    def _move(self, table: Tabletop, seat: Seat, cards: int) -> None:
        table.ask_discard(seat, cards)

    def text(self) -> str:
        return f"{self.who.does('discard')} {self.cards}"


class DiscardAtRandom(CardAction):
    GAIN = 0.8

    def _move(self, table: Tabletop, seat: Seat, cards: int) -> None:
        table.discard_at_random(seat, cards)

    def text(self) -> str:
        return f"{self.who.does('discard')} {self.cards} at random"


class Steal(CardAction):
    GAIN = -1.6

    def _move(self, table: Tabletop, seat: Seat, cards: int) -> None:
        table.steal(seat, cards)

    def text(self) -> str:
        return f"{self.who.does('steal')} {self.cards} at random"


class Give(CardAction):
    GAIN = 2

    def _move(self, table: Tabletop, seat: Seat, cards: int) -> None:
        table.ask_gift(seat, cards)

    def text(self) -> str:
        receiver = {Who.YOU: "your opponent", Who.OPPONENT: "you", Who.BOTH: "the other"}[self.who]
        return f"{self.who.does('give')} {receiver} {plural(self.cards, 'card')}"


class SwapHands(Action):
    def _do(self, table: Tabletop, seat: Seat, times: int) -> None:
        table.swap_hands(seat)

    def text(self) -> str:
        return "swap hands"


class DiscardHand(Action):
    GAIN = 3

    def _do(self, table: Tabletop, seat: Seat, times: int) -> None:
        table.discard_hand(seat)

    def text(self) -> str:
        return f"{self.who.does('discard')} {self.who.whose} whole hand"


class ShowHand(Action):
    def _do(self, table: Tabletop, seat: Seat, times: int) -> None:
        table.show_hand(seat)

    def text(self) -> str:
        return f"{self.who.does('show')} {self.who.whose} hand"


class ReturnToHand(Action):
    GAIN = -1

    def _do(self, table: Tabletop, seat: Seat, times: int) -> None:
        table.take_back(seat)

    def text(self) -> str:
        return f"{self.who.whose} card returns to {self.who.whose} hand"


class LoseDirector(Action):
    GAIN = -0.5

    def _do(self, table: Tabletop, seat: Seat, times: int) -> None:
        table.unseat(seat)

    def text(self) -> str:
        return f"{self.who.does('discard')} {self.who.whose} Director"


class GainKnockout(Action):
    GAIN = 1

    def _do(self, table: Tabletop, seat: Seat, times: int) -> None:
        table.add_knockout(seat, 1)

    def text(self) -> str:
        return f"{self.who.does('gain')} 1 Knockout, but not the last"


class LoseKnockout(Action):
    GAIN = -0.5

    def _do(self, table: Tabletop, seat: Seat, times: int) -> None:
        table.add_knockout(seat, -1)

    def text(self) -> str:
        return f"{self.who.does('lose')} 1 Knockout"


class SkipTurn(Action):
    GAIN = -1

    def _do(self, table: Tabletop, seat: Seat, times: int) -> None:
        table.skip_turn(seat)

    def text(self) -> str:
        return f"{self.who.does('skip')} a turn"


class LeadNext(Action):
    GAIN = 0.5

    def _do(self, table: Tabletop, seat: Seat, times: int) -> None:
        table.lead_next(seat)

    def text(self) -> str:
        return f"{self.who.value or 'you'} {'lead' if self.who is Who.YOU else 'leads'} next"


@dataclass(frozen=True)
class NextBattle(Action):
    GAIN = 0.15
    amount: int

    def _do(self, table: Tabletop, seat: Seat, times: int) -> None:
        table.boost(seat, self.amount * times)

    @property
    def gain(self) -> float:
        return self.GAIN * self.who.sign * self.amount

    def text(self) -> str:
        return f"{self.amount:+} in {self.who.whose} next battle"


@dataclass(frozen=True)
class LeftToPlayers(Action):
    words: str

    def _do(self, table: Tabletop, seat: Seat, times: int) -> None:
        table.ask_players(seat, self.words)

    def text(self) -> str:
        return self.words
