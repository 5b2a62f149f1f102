"""All that both players can see. Tuples, because a simulation makes a million of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from engine.games.game import Outcome, Seat
from engine.games.tf2.board import FAR, SIDE, Board, Square
from engine.games.tf2.roles import Building, Role

if TYPE_CHECKING:
    from engine.games.tf2.abilities.rule import CardRule
    from engine.games.tf2.designs import Maneuver, Weapon

CRITICAL = 6
HIGHEST_CAP, LONGEST_RANGE = 5, 8
TOP_SPEED, MOST_HEALTH = 9, 12  # whatever abilities add


class Ending(StrEnum):
    """The reason why a match is over."""

    INTELLIGENCE = "intelligence"
    CONTROL_POINTS = "control_points"
    PAYLOAD = "payload"
    DEFENDED = "defended"
    LAST_STANDING = "last_standing"
    AHEAD = "ahead"  # after a short form's last turn
    STALEMATE = "stalemate"
    DRAW = "draw"


@dataclass(frozen=True)
class Numbers:
    """The game's numbers that are on no card. A saved match carries its own."""

    opening_loadout: int = 3
    opening_teammates: int = 1
    captures: int = 3
    last_turn: int | None = None  # with none, the match ends when both loadout decks are empty
    cart_speed: int = 1  # squares a push
    checkpoint: int | None = None  # how many squares the cart must go, if not the whole track
    defenders_ready: bool = False  # in Payload, the defender's team starts on the board
    lifting_leads: bool = False  # an Intel that is carried counts towards a lead even on its starting square
    points_ready: int = 0  # in Control Point, those that each side starts with, short of half of them
    points_spared: int = 0  # and how many a winner may lack

    def points_to_win(self, points: int) -> int:
        """Always more than half of them."""
        return max(points // 2 + 1, points - self.points_spared)


class Figures(NamedTuple):
    """What a piece's own card gives it."""

    health: int
    speed: int
    melee: int
    caps: tuple[int, ...]
    rules: tuple["CardRule", ...]


class TimedRule(NamedTuple):
    """A rule that a piece has for a while."""

    rule: "CardRule"
    turns: int  # of either side, that have yet to end


class Piece(NamedTuple):
    """A teammate or a building. A side has one of each `role` at most, so that names it wherever it goes."""

    seat: Seat
    role: Role | Building
    own: Figures
    health: int
    weapon: "Weapon | None" = None
    statuses: tuple[TimedRule, ...] = ()
    burning: int = 0  # turns
    fire: int = 0  # damage in each
    carrying: bool = False
    # The rest follows from its card, weapon and statuses: see `refitted`.
    full_health: int = 0
    speed: int = 0
    melee: int = 0
    caps: tuple[int, ...] = ()  # by range, from 1
    rules: tuple["CardRule", ...] = ()
    weapon_rules: tuple["CardRule", ...] = ()  # for attacks with the weapon alone
    heals: bool = False
    charged: bool = False
    seen_from: int = FAR  # the furthest range at which an enemy can target it
    rooted: bool = False
    jammed: bool = False

    @staticmethod
    def of(seat: Seat, role: Role | Building, own: Figures) -> "Piece":
        return Piece(seat, role, own, 0).refitted()

    def refitted(self) -> "Piece":
        """Work its figures out afresh. It gains any Health that its full Health gains."""
        own, weapon = self.own, self.weapon
        rules = own.rules + tuple([status.rule for status in self.statuses])
        caps, weapon_rules = own.caps, self.weapon_rules[:0]
        if weapon:
            script = weapon.script
            caps, rules, weapon_rules = weapon.damage, rules + script.held, script.attack
        piece = bare = Piece._make(
            (
                *self[:_KEPT],
                own.health,
                own.speed,
                own.melee,
                caps,
                rules,
                weapon_rules,
                False,
                False,
                FAR,
                False,
                False,
            )
        )
        for rule in rules + weapon_rules:
            if not rule.moment:
                piece = rule.effect.fit(piece)
        if piece is bare and piece.full_health == self.full_health:
            return piece
        full = min(MOST_HEALTH, max(1, piece.full_health))
        return piece._replace(
            health=min(full, self.health + max(0, full - self.full_health)),
            full_health=full,
            speed=min(TOP_SPEED, max(1, piece.speed)) if own.speed else 0,
            melee=min(HIGHEST_CAP, max(1, piece.melee)) if own.melee else 0,
        )

    @property
    def cloaked(self) -> bool:
        return self.seen_from < FAR

    @property
    def is_teammate(self) -> bool:
        return self.speed > 0

    @property
    def title(self) -> str:
        return f"{SIDE[self.seat]} {self.role.label}"


_KEPT = Piece._fields.index("full_health")


class Side(NamedTuple):
    """Counts one player's cards. A teammate card that has never been shown is None."""

    deck: int
    hand: int
    queue: tuple[Role | None, ...]  # the teammate deck, from the top
    waiting: tuple[Role | None, ...]  # teammates in hand
    lost: int = 0
    captures: int = 0
    intel: Square | None = None  # where its own lies, unless it is being carried


class Strike(NamedTuple):
    """An attack that waits for its die."""

    by: Square
    to: Square
    cap: int
    heals: bool
    rules: tuple["CardRule", ...]  # the attacker's, its weapon's and the maneuver's
    sure: bool = False  # critical whatever the die
    card: "Maneuver | None" = None


class Leap(NamedTuple):
    """A jump that waits for its die, and then for its square."""

    by: Square
    card: "Maneuver"
    cap: int
    distance: int = 0


class Turn(NamedTuple):
    """Whose move it is, and how far its Setup phase has come."""

    seat: Seat
    number: int  # RED's and BLU's first are both 1
    mission: bool = False  # the Setup phase is over
    spawned: bool = False
    attached: bool = False


class Position(NamedTuple):
    """All that both players can see."""

    board: Board
    numbers: Numbers
    turn: Turn
    pieces: Mapping[Square, Piece]
    sides: Mapping[Seat, Side]
    moved: int = 0  # an Area: the squares of the pieces that have moved this turn
    attacked: int = 0
    played: frozenset[str] = frozenset()  # codes
    holders: tuple[Seat | None, ...] = ()  # of the points
    cart: int = 0  # along the track
    pending: Strike | Leap | None = None
    outcome: Outcome | None = None
    rulings: tuple[str, ...] = ()  # what `players:` cards say, until the players have done it

    @property
    def finish(self) -> int:
        """How far along the track the cart must come. Past its last square is the defender's base."""
        track = len(self.board.track)
        return min(track, self.numbers.checkpoint or track)

    @property
    def has_checkpoint(self) -> bool:
        return self.finish < len(self.board.track)

    def find(self, seat: Seat, role: Role | Building) -> Square | None:
        for square, piece in self.pieces.items():
            if piece.role is role and piece.seat is seat:
                return square
        return None

    def has_moved(self, square: Square) -> bool:
        return bool(self.moved >> square & 1)

    def has_attacked(self, square: Square) -> bool:
        return bool(self.attacked >> square & 1)
