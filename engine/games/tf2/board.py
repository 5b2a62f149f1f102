"""A map's geometry, worked out once. A square is a number, and a set of squares is the bits of an int."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from string import ascii_uppercase

from engine.games.game import Seat

RED, BLU = Seat.FIRST, Seat.SECOND
SIDE = {RED: "RED", BLU: "BLU"}
FOE = {RED: BLU, BLU: RED}
FAR = 99  # steps to where one cannot walk

FLOOR, WALL, WATER, INTEL, CART, TRACK = ".#~IC="
BASE = {RED: "R", BLU: "B"}
POINTS = "12345"

Square = int
Area = int


class Mode(StrEnum):
    """How a match is won."""

    ARENA = "arena"
    INTELLIGENCE = "intelligence"
    CONTROL_POINT = "control-point"
    PAYLOAD = "payload"

    @property
    def label(self) -> str:
        return self.value.replace("-", " ").title()


def area_of(squares: Iterable[Square]) -> Area:
    area = 0
    for square in squares:
        area |= 1 << square
    return area


def squares_of(area: Area) -> list[Square]:
    squares = []
    while area:
        lowest = area & -area
        squares.append(lowest.bit_length() - 1)
        area ^= lowest
    return squares


@dataclass(frozen=True)
class Board:
    """One map, with the areas and distances that follow from its rows."""

    name: str
    mode: Mode
    rows: tuple[str, ...]
    _steps: dict[tuple[Seat, Area], list[int]] = field(default_factory=dict, compare=False, repr=False)
    _menaces: dict[tuple[Seat, Square, int, int], Area] = field(default_factory=dict, compare=False, repr=False)

    @cached_property
    def width(self) -> int:
        return len(self.rows[0])

    @cached_property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def stride(self) -> int:
        """One more than the width, so that a step off one edge never lands on the other."""
        return self.width + 1

    @cached_property
    def signs(self) -> dict[Square, str]:
        return {self.square(x, y): sign for y, row in enumerate(self.rows) for x, sign in enumerate(row)}

    def square(self, x: int, y: int) -> Square:
        return y * self.stride + x

    def place(self, square: Square) -> tuple[int, int]:
        return square % self.stride, square // self.stride

    def label(self, square: Square) -> str:
        x, y = self.place(square)
        return f"{ascii_uppercase[x]}{y + 1}"

    def marked(self, signs: str) -> Area:
        return area_of(square for square, sign in self.signs.items() if sign in signs)

    @cached_property
    def whole(self) -> Area:
        return area_of(self.signs)

    @cached_property
    def ground(self) -> Area:
        return self.whole & ~self.marked(WALL + WATER)

    @cached_property
    def bases(self) -> dict[Seat, Area]:
        return {seat: self.marked(sign) for seat, sign in BASE.items()}

    @cached_property
    def cover(self) -> Area:
        """Squares that cannot be attacked into or out of."""
        return 0 if self.mode is Mode.ARENA else self.bases[RED] | self.bases[BLU]

    @cached_property
    def open_to(self) -> dict[Seat, Area]:
        return {seat: self.ground & ~(self.cover & self.bases[FOE[seat]]) for seat in Seat}

    @cached_property
    def intel(self) -> dict[Seat, Area]:
        """Where each side's Intel starts."""
        return {seat: self.marked(INTEL) & self.spread(base) for seat, base in self.bases.items()}

    @cached_property
    def points(self) -> tuple[Area, ...]:
        """The control points, in order from RED's base to BLU's."""
        return tuple(area for sign in POINTS if (area := self.marked(sign)))

    @cached_property
    def track(self) -> tuple[Square, ...]:
        """The cart's track from its start, for as long as there is just one way on."""
        rails, ahead, track = self.marked(TRACK), self.marked(CART), []
        while ahead.bit_count() == 1:
            track += squares_of(ahead)
            rails &= ~ahead
            ahead = self.spread(ahead) & rails
        return tuple(track)

    @cached_property
    def attacker(self) -> Seat:
        """The side that pushes the cart in Payload. The track ends at the other's base."""
        end = self.spread(1 << self.track[-1]) if self.track else 0
        return RED if end & self.bases[BLU] and not end & self.bases[RED] else BLU

    @property
    def starter(self) -> Seat:
        """RED goes first, unless it attacks in Payload: the defender needs that turn to get into place."""
        return self.attacker.other

    def attacked_by(self, seat: Seat) -> "Board":
        """Return this map, with its bases swapped if that makes `seat` the attacker."""
        if self.mode is not Mode.PAYLOAD or seat is self.attacker:
            return self
        swapped = str.maketrans({BASE[RED]: BASE[BLU], BASE[BLU]: BASE[RED]})
        return Board(self.name, self.mode, tuple(row.translate(swapped) for row in self.rows))

    def spread(self, area: Area) -> Area:
        """An area and all that is beside it."""
        return (area | area << 1 | area >> 1 | area << self.stride | area >> self.stride) & self.whole

    def beside(self, square: Square) -> Area:
        return self.spread(1 << square) & ~(1 << square)

    @cached_property
    def neighbours(self) -> dict[Square, list[Square]]:
        """The squares beside each square that it could attack."""
        return {at: [to for to, distance in ranges.items() if distance == 1] for at, ranges in self.ranges.items()}

    def flood(self, area: Area, through: Area, steps: int) -> Area:
        stride = self.stride
        for _ in range(steps):
            area |= (area << 1 | area >> 1 | area << stride | area >> stride) & through
        return area

    def steps_to(self, seat: Seat, goal: Area) -> list[int]:
        """How far this side must walk from each square, if nobody is in the way."""
        if (steps := self._steps.get((seat, goal))) is None:
            steps = self._steps[seat, goal] = [FAR] * (self.stride * self.height)
            reached, edge, distance = goal, goal, 0
            while edge:
                for square in squares_of(edge):
                    steps[square] = distance
                edge = self.spread(edge) & self.open_to[seat] & ~reached
                reached |= edge
                distance += 1
        return steps

    def distance(self, a: Square, b: Square) -> int:
        return abs(a % self.stride - b % self.stride) + abs(a // self.stride - b // self.stride)

    @cached_property
    def steps_apart(self) -> dict[Square, dict[Square, int]]:
        """`distance`, as a table."""
        return {a: {b: self.distance(a, b) for b in self.signs} for a in self.signs}

    @cached_property
    def ranges(self) -> dict[Square, dict[Square, int]]:
        """The range from each square to every one that it can attack: in sight, and neither in cover."""
        ranges: dict[Square, dict[Square, int]] = {square: {} for square in self.signs}
        exposed = squares_of(self.ground & ~self.cover)
        for number, a in enumerate(exposed):
            for b in exposed[:number]:
                if self.in_sight(a, b):
                    ranges[a][b] = ranges[b][a] = self.distance(a, b)
        return ranges

    @cached_property
    def rings(self) -> dict[Square, list[Area]]:
        """The squares that each square can attack at each range, from 1."""
        found = {square: [0] * (self.width + self.height) for square in self.ranges}
        for square, ranges in self.ranges.items():
            for other, distance in ranges.items():
                found[square][distance - 1] |= 1 << other
        return found

    def menace(self, seat: Seat, square: Square, speed: int, distance: int) -> Area:
        """Return roughly where a piece could hit after a move, if nobody is in the way."""
        if (area := self._menaces.get((seat, square, speed, distance))) is None:
            stands = self.flood(1 << square, self.open_to[seat], speed) & ~self.cover
            area = self._menaces[seat, square, speed, distance] = (
                self.flood(stands, self.ground, distance) & ~self.cover
            )
        return area

    def in_sight(self, a: Square, b: Square) -> bool:
        """The line between the centres crosses no wall. It may graze one corner, but not slip between two."""
        (ax, ay), (bx, by) = self.place(a), self.place(b)
        wide, high = abs(bx - ax), abs(by - ay)
        across, down = (1 if bx > ax else -1), (self.stride if by > ay else -self.stride)
        x = y = 0
        while a != b:
            lead = (2 * x + 1) * high - (2 * y + 1) * wide  # which edge of this square the line leaves by
            if lead == 0 and self.signs[a + across] == self.signs[a + down] == WALL:
                return False
            if lead <= 0:
                a, x = a + across, x + 1
            if lead >= 0:
                a, y = a + down, y + 1
            if self.signs[a] == WALL:
                return False
        return True
