"""The table as both players see it, and which moves it allows. Named tuples, because bots make millions of these."""

from collections.abc import Callable, Sequence
from enum import Enum, StrEnum, auto
from typing import NamedTuple, cast

from engine.games.game import IllegalMove, Outcome, Seat
from engine.games.powerverse.abilities.actions import Action
from engine.games.powerverse.abilities.corner import PLAIN, Part, Throw
from engine.games.powerverse.battle import AbilitySource, Attack, Contender, face_off
from engine.games.powerverse.cards import AnyDesign, Challenge, Character, Fighter, TeamCard
from engine.games.powerverse.moves import Mode, Piece
from engine.games.powerverse.traits import Trait

HAND = 5
LOCKDOWN = 4
PENALTY = 4
KNOCKOUTS_TO_WIN = 4
TURN_LIMIT = 200  # some lists of abilities would never let a player go out
UNSEEN = ""  # the code of a card that was discarded face down
DEALER, NON_DEALER = Seat.FIRST, Seat.SECOND
SEATS = (DEALER, NON_DEALER)
WENT_OUT, KNOCKOUT, DIRECTORLESS, OUT_OF_TURNS = ENDINGS = ("went_out", "knockout", "directorless", "turn_limit")


class Whereabouts(StrEnum):
    """Where a card is that cannot be in a hand."""

    SEATED = "seated as a Director"
    ARENA = "in the arena"
    SPENT = "spent"


class Phase(Enum):
    """What kind of move is due."""

    OPENING = auto()  # choosing the first Directors
    LEAD = auto()
    ANSWER = auto()
    BATTLE = auto()
    DIRECTOR_BATTLE = auto()
    REPLACING = auto()  # Directors, after their battle
    DISCARDING = auto()
    GIVING = auto()
    LEFT_TO_PLAYERS = auto()


ROLLING, SEATING = (Phase.BATTLE, Phase.DIRECTOR_BATTLE), (Phase.OPENING, Phase.REPLACING)


class Skip(Enum):
    NONE = auto()
    DUE = auto()
    SERVED = auto()  # nobody skips two turns running


class Side(NamedTuple):
    """What both players can see of one player's cards."""

    hand: int = HAND
    lockdown: int = 0
    director: Piece | None = None
    arena: Piece | None = None
    knockouts: int = 0
    dice: tuple[int, ...] = ()  # that stand, in the battle under way
    boost: int = 0  # for the next battle
    skip: Skip = Skip.NONE
    won_last: bool | None = None  # of the battles with dice

    @property
    def cards(self) -> int:
        """How many the player must still be rid of."""
        return self.hand + self.lockdown

    @property
    def out(self) -> bool:
        return not (self.hand or self.lockdown)

    # `_replace` would do, but these run at every move, and it is slow.

    def holding(self, hand: int, lockdown: int) -> "Side":
        return Side(hand, lockdown, *self[2:])

    def showing(self, arena: Piece | None, hand: int) -> "Side":
        return Side(hand, self.lockdown, self.director, arena, *self[4:])

    def with_dice(self, dice: tuple[int, ...]) -> "Side":
        return Side(*self[:5], dice, *self[6:])

    def after_battle(self, *, won: bool) -> "Side":
        return Side(*self[:5], (), 0, self.skip, won)

    @property
    def directed_by(self) -> Character | None:
        return self.director.design if self.director else None  # type: ignore[return-value]

    def in_arena(self, design: AnyDesign | Fighter | None, *, leads: bool) -> Contender:
        """Return this side with that card in the arena. A Director backs only a card that fights."""
        director = self.directed_by
        if type(design) is Character or type(design) is TeamCard:
            contender = Contender(self, design, director, self.dice, leads)
            contender.sources = [AbilitySource(design, design.ability, director)]
            if director and director.director_bonus.each:
                contender.sources.append(AbilitySource(director, director.director_bonus, design, Part.DIRECTOR_BONUS))
        else:
            contender = Contender(self, None, director, (), leads)
            contender.sources = [AbilitySource(design, design.ability, director)] if design else []
            contender.protected = True  # it calls the battle off, so the waiting card cancels nothing
        contender.boost = self.boost
        return contender

    def in_seat(self, *, leads: bool) -> Contender:
        """Return this side with its Director acting for itself, backed by any Challenge that it played."""
        director = self.directed_by
        contender = Contender(self, director, director, self.dice, leads)
        contender.directing, contender.boost, contender.sources = True, self.boost, []
        if director:
            contender.sources.append(AbilitySource(director, director.ability.as_director, None))
            contender.sources.append(
                AbilitySource(director, director.director_bonus.as_director, None, Part.DIRECTOR_BONUS)
            )
        if self.arena and type(challenge := self.arena.design) is Challenge:
            contender.sources.append(AbilitySource(challenge, challenge.ability, director))
        return contender


def contenders(first: Side, second: Side, leader: Seat, *, directors: bool) -> tuple[Contender, Contender]:
    """Return both sides as they stand, by seat, with their battle effects applied."""
    leads = leader is DEALER
    if directors:
        one, two = first.in_seat(leads=leads), second.in_seat(leads=not leads)
    else:
        one = first.in_arena(first.arena.design if first.arena else None, leads=leads)
        two = second.in_arena(second.arena.design if second.arena else None, leads=not leads)
    face_off(one, two)
    return one, two


class Task(NamedTuple):
    """An action that was set off, and waits for its turn."""

    seat: Seat
    name: str  # of the card that has it
    action: Action
    times: int


class Owed(NamedTuple):
    """What the game waits for from a player, before the rest of its agenda."""

    seat: Seat
    phase: Phase
    cards: int = 1
    text: str = ""  # of a card that leaves its effect to the players


class Then(NamedTuple):
    """The step of the rules that follows the abilities before it."""

    step: Callable[..., None]
    arguments: tuple[object, ...]


class Pile(NamedTuple):
    """An Action Deck's size and its spent cards."""

    deck: int
    spent: tuple[str, ...] = ()  # codes


class Board(NamedTuple):
    """The table as both players see it."""

    mode: Mode
    sides: tuple[Side, ...]
    piles: tuple[Pile, ...]  # one that is shared, or one a seat
    phase: Phase = Phase.OPENING
    player: Seat = DEALER  # whose move it is
    drawn: bool = False  # the player has had their one draw
    rerolling: int = 0  # dice
    victor: Seat | None = None  # of the Director battle whose Directors are being replaced
    emptied: Seat | None = None  # who ran out of cards first
    outcome: Outcome | None = None
    throws: tuple[Throw, Throw] = (PLAIN, PLAIN)  # by seat, in the battle under way
    leader: Seat = NON_DEALER  # of the cards in the arena
    next_leader: Seat | None = None  # as an ability has ruled
    fought_with: tuple[Piece | None, ...] = ()  # by seat, while the abilities that follow a battle act
    agenda: tuple[Task | Owed | Then, ...] = ()
    turns_left: int | None = None

    def side(self, seat: Seat) -> Side:
        return self.sides[seat - 1]

    def pile(self, seat: Seat) -> Pile:
        return self.piles[(seat - 1) % len(self.piles)]

    @property
    def rolling(self) -> bool:
        return self.phase in ROLLING

    @property
    def seating(self) -> bool:
        return self.phase in SEATING

    @property
    def dice_due(self) -> int:
        return self.rerolling or self.throws[self.player - 1].rolled

    @property
    def owed(self) -> Owed | None:
        return cast(Owed, self.agenda[0]) if self.agenda else None

    @property
    def shedding(self) -> bool:
        return self.phase in (Phase.DISCARDING, Phase.GIVING)

    @property
    def lead(self) -> Fighter | None:
        """The card that waits for an answer."""
        card = self.sides[2 - self.player].arena
        return cast(Fighter, card.design) if card and self.phase is Phase.ANSWER else None

    @property
    def may_seat(self) -> bool:
        side = self.side(self.player)
        return side.director is None and side.hand > 0 and not (self.rolling or self.agenda)

    @property
    def may_pass(self) -> bool:
        """A leader with a Director can play whatever they hold."""
        side = self.side(self.player)
        if self.rolling or self.agenda:
            return False
        return not (self.phase is Phase.LEAD and side.director and side.hand and not self.drawn)

    @property
    def needs(self) -> tuple[str, ...]:
        """The traits that a character must have one of. Empty when any character will do."""
        lead, director = self.lead, self.side(self.player).director
        if lead is None or type(lead) is TeamCard:
            return ()
        if self.mode is Mode.HARD and director and director.design.card_class is not lead.card_class:
            return lead.card_class, lead.attribute, director.design.card_class
        return lead.card_class, lead.attribute

    @property
    def barred(self) -> tuple[Trait, ...]:
        """The traits that the waiting card's abilities forbid in an answer."""
        other = self.sides[2 - self.player]
        if not other.arena:
            return ()
        director = other.directed_by
        if not (other.arena.design.ability.may_bar_answers or (director and director.director_bonus.may_bar_answers)):
            return ()
        return contenders(self.sides[0], self.sides[1], self.leader, directors=False)[2 - self.player].barred

    def playable(self, cards: Sequence[Piece]) -> list[Piece]:
        """Return those that could be the lead or answer that is due."""
        needs, director = self.needs, self.sides[self.player - 1].directed_by
        backed = director is not None and director.director_bonus.may_match_any
        playable, barred = [], self.barred
        for card in cards:
            design = card.design
            if type(design) is not Character:
                fits = director is not None or type(design) is not Challenge
            elif not needs or design.card_class in needs or design.attribute in needs:
                fits = True
            else:
                fits = (backed or design.ability.may_match_any) and self.if_played(design).matches_any
            if fits and not (barred and design.has_any(barred)):
                playable.append(card)
        return playable

    def if_played(self, design: Fighter) -> Contender:
        """Return the side that is to move, as it would stand with this card against any that waits."""
        side, lead = self.side(self.player), self.lead
        own = side.in_arena(design, leads=lead is None)
        own.side = side.holding(side.hand - 1, side.lockdown)
        face_off(own, self.side(self.player.other).in_arena(lead, leads=lead is not None))
        return own

    def whereabouts(self, code: str) -> Whereabouts | None:
        """Where a card is, if it cannot be in a hand."""
        for side in self.sides:
            if side.director and side.director.code == code:
                return Whereabouts.SEATED
            if side.arena and side.arena.code == code:
                return Whereabouts.ARENA
        for pile in self.piles:
            if code in pile.spent:
                return Whereabouts.SPENT
        return None

    def check_unplayed(self, card: Piece) -> None:
        if place := self.whereabouts(card.code):
            raise IllegalMove(f"{card.design.name} is already {place}.")

    def contenders(self) -> tuple[Contender, Contender]:
        """The two sides of the battle under way. Dice that wait for a reroll meet no condition yet."""
        first, second = (
            side.with_dice(()) if seat is self.player else side for seat, side in zip(SEATS, self.sides, strict=True)
        )
        return contenders(first, second, self.leader, directors=self.phase is Phase.DIRECTOR_BATTLE)

    def attacks(self) -> tuple[Attack, Attack]:
        """The sums of the battle under way, with the dice so far."""
        one, two = self.contenders()
        return one.attack(self.sides[0].dice), two.attack(self.sides[1].dice)
