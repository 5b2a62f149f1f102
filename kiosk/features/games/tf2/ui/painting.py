"""The board as lines of coloured text: the ground, the lights on it, and the pieces."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import groupby
from string import ascii_uppercase
from typing import Self

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from engine.games.tf2.board import BASE, POINTS, WALL, WATER, Board, Square, squares_of
from engine.games.tf2.orders import Order
from engine.games.tf2.position import Piece, Position
from kiosk.features.games.tf2.ui import pictures, signs
from kiosk.features.games.tf2.ui.signs import BASE_GROUND, DEEP, EMBLEM, FILL, GOLD, GREEN, PALE, TEXT, WHITE, Ground
from kiosk.features.games.ui.hints import HINT_COLOUR
from kiosk.features.games.ui.pictures import halves
from kiosk.ui.palette import INK, MUTED, PAPER

# Columns and lines a square, best first. The last column of each is left bare, to keep pieces apart.
CELLS = ((10, 5), (8, 5), (10, 4), (8, 4), (8, 3), (7, 3), (6, 3), (6, 2), (5, 2), (4, 2), (4, 1))
MARGIN = 2  # for the rows' numbers

Size = tuple[int, int]
Character = tuple[str, str, str]  # with its ink and fill


@dataclass(frozen=True)
class Lights:
    """The squares that the board picks out."""

    reach: frozenset[Square] = frozenset()
    caps: Mapping[Square, int] = field(default_factory=dict)
    picked: Square | None = None
    cursor: Square | None = None
    suggested: Square | None = None
    watched: Square | None = None  # an enemy
    danger: frozenset[Square] = frozenset()  # where it could hit in its next turn
    trail: frozenset[Square] = frozenset()  # the way that a piece came
    shot: frozenset[Square] = frozenset()  # the way that an attack goes
    blows: Mapping[Square, str] = field(default_factory=dict)  # such as "-4", on whoever took it

    @classmethod
    def of(cls, orders: Iterable[Order], picked: Square | None, cursor: Square | None = None) -> Self:
        reach: set[Square] = set()
        caps: dict[Square, int] = {}
        for order in orders:
            reach.update(order.targets)
            caps |= {square: max(cap, caps.get(square, 0)) for square, cap in order.caps.items()}
        return cls(frozenset(reach), caps, picked, cursor)


class _Cell:
    """One square's characters, each with its ink and fill."""

    def __init__(self, size: Size, ground: Ground, shade: int, filler: str = " ") -> None:
        self.wide, self.high = size
        self.inner = self.wide - 1
        self.middle = (self.high - 1) // 2
        self.ink, self.fill = ground.ink, ground.fills[shade]
        self.lines = [[(filler, self.ink, self.fill)] * self.wide for _ in range(self.high)]

    @property
    def fits_picture(self) -> bool:
        return self.inner >= pictures.WIDTH and self.high > pictures.LINES

    def write(self, x: int, y: int, text: str, ink: str = "", fill: str = "") -> None:
        text = text[: self.wide - x]
        self.lines[y][x : x + len(text)] = [(character, ink or self.ink, fill or self.fill) for character in text]

    def centre(self, y: int, text: str, ink: str = "", fill: str = "") -> None:
        self.write(max(0, (self.inner - len(text)) // 2), y, text, ink, fill)

    def band(self, y: int, text: str, ink: str, fill: str) -> None:
        self.write(0, y, f"{text:^{self.inner}}"[: self.inner], ink, fill)

    def draw(self, picture: pictures.Picture, fill: str) -> None:
        left = (self.inner - pictures.WIDTH) // 2
        for y, line in enumerate(_characters(picture, fill)):
            self.band(y, "", fill, fill)
            self.lines[y][left : left + pictures.WIDTH] = line


@cache
def _characters(picture: pictures.Picture, fill: str) -> list[list[Character]]:
    lines = halves(picture, pictures.INKS)
    return [[(" " if top == bottom else "▀", top or fill, bottom or fill) for top, bottom in line] for line in lines]


def cell_size(board: Board, width: int, height: int) -> Size:
    """The line of letters above the board gives way before the squares shrink."""
    fitting = (
        (wide, high) for wide, high in CELLS if MARGIN + board.width * wide <= width and board.height * high <= height
    )
    return next(fitting, CELLS[-1])


def paint(position: Position, lights: Lights, size: Size, *, headed: bool = True) -> list[Strip]:
    """Draw the board. If it is not `headed` by a line of letters, they go in the corners of its top squares."""
    board, (wide, high) = position.board, size
    letters = "".join(f"{letter:^{wide - 1}} " for letter in ascii_uppercase[: board.width])
    strips = [Strip([_segment(" " * MARGIN + letters, MUTED, INK)])] if headed else []
    for y in range(board.height):
        cells = [_cell(position, lights, board.square(x, y), size) for x in range(board.width)]
        if y == 0 and not headed and high > 1:
            for cell, letter in zip(cells, ascii_uppercase, strict=False):
                cell.write(cell.inner, 0, letter, PAPER)
        for n in range(high):
            number = str(y + 1) if n == (high - 1) // 2 else ""
            runs = groupby((each for cell in cells for each in cell.lines[n]), key=lambda each: each[1:])
            row = [_segment("".join(each[0] for each in run), *colours) for colours, run in runs]
            strips.append(Strip([_segment(number.ljust(MARGIN), MUTED, INK), *row]))
    return strips


@lru_cache(maxsize=4096)
def _segment(text: str, ink: str, fill: str) -> Segment:
    return Segment(text, Style(color=ink, bgcolor=fill, bold=ink in (WHITE, INK, GOLD) and "▀" not in text))


def _cell(position: Position, lights: Lights, square: Square, size: Size) -> _Cell:
    board = position.board
    sign, shade = board.signs[square], sum(board.place(square)) % 2
    if sign == WALL:
        return _wall(size)
    if sign == WATER:
        cell = _water(size)
    else:
        ground, label = _ground(position, square)
        label_ink = GOLD if sign in POINTS else ""  # a held point must not look like a base
        if square in lights.danger:
            ground = Ground.DANGER
        elif square in lights.reach and square not in position.pieces:
            ground = Ground.REACH
        cell = _Cell(size, ground, shade)
        if piece := position.pieces.get(square):
            _piece(cell, position, lights, square, piece)
            return cell
        if square in board.track:
            _rails(cell, board, square, ahead=position.cart < board.track.index(square) <= position.finish)
        cell.write(0 if cell.high == 1 else max(0, (cell.inner - len(label)) // 2), 0, label, label_ink)
        if position.has_checkpoint and square == board.track[position.finish]:
            cell.band(0, "Goal" if cell.inner >= len("Goal") else "End", INK, GREEN)
        _objective(cell, position, square)
    _light(cell, lights, square, covered=bool(_lying(position, square)))
    return cell


# The ground


def _wall(size: Size) -> _Cell:
    cell = _Cell(size, Ground.WALL, 0, signs.BRICK)
    if cell.high > 2:
        for y in range(cell.high):
            cell.write(0, y, ("─┴─┬" * cell.wide)[y % 2 * 2 :], Ground.FLOOR.fills[0])
    return cell


def _water(size: Size) -> _Cell:
    cell = _Cell(size, Ground.WATER, 0)
    for y in range(cell.high):
        cell.write(0, y, (f" {signs.WAVE}  " * cell.wide)[y % 2 * 2 :])
    return cell


def _ground(position: Position, square: Square) -> tuple[Ground, str]:
    sign = position.board.signs[square]
    for seat, base in BASE.items():
        if sign == base:
            return BASE_GROUND[seat], signs.HOME[seat]
    if sign not in POINTS:
        return Ground.FLOOR, ""
    holder = position.holders[POINTS.index(sign)]
    return (BASE_GROUND[holder], EMBLEM[holder] + sign) if holder else (Ground.POINT, sign)


def _rails(cell: _Cell, board: Board, square: Square, *, ahead: bool) -> None:
    track, ink = board.track, GOLD if ahead else MUTED
    number = track.index(square)
    base = squares_of(board.spread(1 << track[-1]) & board.bases[board.attacker.other])[0]
    joined = {at - square for at in (*track, base)[max(0, number - 1) : number + 2]}
    left, right, up, down = (step in joined for step in (-1, 1, -board.stride, board.stride))
    bend = ("╝╗" if left else "╚╔")[down] if (left or right) and (up or down) else "║" if up or down else "═"
    x = (cell.inner - 1) // 2
    for y in range(cell.high):
        if up if y < cell.middle else down:
            cell.write(x, y, "║", ink)
    cell.write(0, cell.middle, ("═" if left else " ") * x + bend + ("═" if right else " ") * cell.wide, ink)


def _lying(position: Position, square: Square) -> str:
    """Return the sign of the cart or the Intel, if one is on the square."""
    track = position.board.track
    if track and square == track[min(position.cart, len(track) - 1)]:
        return signs.CART
    return signs.INTEL if any(side.intel == square for side in position.sides.values()) else ""


def _objective(cell: _Cell, position: Position, square: Square) -> None:
    if not (lying := _lying(position, square)):
        return
    owners = "".join(EMBLEM[seat] for seat, side in position.sides.items() if side.intel == square)
    picture, word = (pictures.CASE, "Intel") if owners else (pictures.WAGON, "Cart")
    if cell.fits_picture:
        cell.draw(picture, cell.fill)
        cell.band(pictures.LINES, f"{owners}{word}", INK, GOLD)
        return
    cell.band(0, lying + owners if owners else f"[{lying}]", INK, GOLD)
    if cell.high > 1:
        cell.band(1, word if len(word) <= cell.inner else "Int" if owners else "o-o", INK, GOLD)


def _light(cell: _Cell, lights: Lights, square: Square, *, covered: bool) -> None:
    """Mark an empty square. The mark goes beside the cart or the Intel, and never hides it."""
    marks = (
        (square == lights.suggested, signs.SUGGESTED, HINT_COLOUR),
        (square in lights.shot, signs.SHOT, GOLD),
        (square in lights.danger, signs.DANGER, Ground.DANGER.ink),
        (square in lights.reach, signs.REACH, Ground.REACH.ink),
        (square in lights.trail, signs.TRAIL, WHITE),
    )
    mark, ink = next(((mark, ink) for is_so, mark, ink in marks if is_so), ("", ""))
    if square in lights.reach and square in lights.danger and cell.high > 1 and not covered:
        mark = (signs.SUGGESTED if square == lights.suggested else signs.REACH) + signs.DANGER
    if square in lights.blows and not covered:  # whoever took it fell
        cell.band(cell.middle, lights.blows[square], INK, GOLD)
        return
    if square == lights.cursor:
        if covered:
            for y in range(cell.high):
                cell.write(cell.inner, y, signs.AIMED_AT, INK, PAPER)
            return
        for y in range(cell.high):
            cell.band(y, "", INK, PAPER)
        cell.band(cell.middle, f"[{mark[-1:]:^{min(3, cell.inner - 2)}}]", INK, PAPER)
    elif covered:
        cell.write(cell.inner, cell.middle, mark, ink)
    elif cell.high == 1:
        cell.write(2, 0, mark, ink)
    else:
        cell.centre(max(1, cell.middle), mark, ink)


# The pieces


@dataclass(frozen=True)
class _Token:
    """How one piece looks: its name in its side's colour, over a plate with its health."""

    piece: Piece
    spent: bool
    picked: bool
    lit: str | None  # the plate's colour, if the piece can be aimed at
    objective: str  # see `_objective_sign`
    cap: str
    blow: str

    @property
    def colours(self) -> tuple[str, str]:
        seat = self.piece.seat
        if self.picked:
            return FILL[seat], PAPER
        return (PALE[seat], DEEP[seat]) if self.spent else (WHITE, FILL[seat])

    @property
    def plate(self) -> tuple[str, str]:
        return (INK, self.lit) if self.lit else (WHITE, DEEP[self.piece.seat])

    @property
    def badge(self) -> tuple[str, str]:
        return (WHITE, DEEP[self.piece.seat]) if self.objective == signs.GUARD else (INK, GOLD)

    @property
    def states(self) -> str:
        return self.objective + "".join(sign for sign in signs.states(self.piece) if sign != self.objective)

    @property
    def armed(self) -> str:
        return signs.ARMED if self.piece.weapon else ""

    def name(self, room: int) -> str:
        role = self.piece.role
        name = role.label if len(role.label) <= room else signs.SHORT[role][:room]
        return name.lower() if self.spent else name


def _objective_sign(position: Position, square: Square, piece: Piece) -> str:
    """Only a carrier has the Intel's sign. A piece that stands over one has the guard's."""
    if piece.carrying:
        return signs.INTEL
    lying = _lying(position, square)
    return signs.GUARD if lying == signs.INTEL else lying


def _piece(cell: _Cell, position: Position, lights: Lights, square: Square, piece: Piece) -> None:
    is_hit = square in lights.caps or square in lights.blows
    token = _Token(
        piece,
        spent=position.has_moved(square) if piece.is_teammate else position.has_attacked(square),
        picked=square in (lights.picked, lights.cursor, lights.watched),
        lit=GOLD if is_hit else GREEN if square in lights.reach else None,
        objective=_objective_sign(position, square, piece),
        cap=f"≤{lights.caps[square]}" if square in lights.caps else "",
        blow=lights.blows.get(square, ""),
    )
    if cell.high == 1:
        _in_one_line(cell, token)
        return
    if cell.fits_picture:
        _as_portrait(cell, token)
    else:
        _in_letters(cell, token)
    if square == lights.suggested:
        cell.write(cell.inner, 0, signs.SUGGESTED, HINT_COLOUR)
    if square in lights.reach or square == lights.cursor:
        cell.write(cell.inner, cell.high - 1, signs.AIMED_AT, GOLD)
    elif square in lights.danger:
        cell.write(cell.inner, cell.high - 1, signs.DANGER)


def _in_one_line(cell: _Cell, token: _Token) -> None:
    """The emblem stands on the bare ground, and so keeps neighbours apart."""
    piece = token.piece
    cell.write(0, 0, token.states[:1] or EMBLEM[piece.seat], TEXT[piece.seat])
    colours = token.plate if token.lit and not token.picked else token.colours
    cell.write(1, 0, (token.blow or f"{token.name(3 - len(str(piece.health)))}{piece.health}").ljust(3), *colours)


def _in_letters(cell: _Cell, token: _Token) -> None:
    piece, (ink, fill) = token.piece, token.colours
    if cell.high > 2:
        cell.band(0, "▄" * cell.inner, fill, cell.fill)
    cell.band(cell.high - 2, token.name(cell.inner), ink, fill)
    cell.write(cell.inner, cell.high - 2, token.objective, *token.badge)
    words = f"{EMBLEM[piece.seat]}{token.states[:1] or signs.HEART}{piece.health}"
    words += token.cap if token.cap and len(words + token.cap) <= cell.inner else token.armed
    cell.band(cell.high - 1, token.blow or words, *token.plate)


def _as_portrait(cell: _Cell, token: _Token) -> None:
    piece, seat = token.piece, token.piece.seat
    health = f"{signs.HEART}{piece.health}"
    cell.draw(pictures.of_piece(piece.role), DEEP[seat] if token.spent else FILL[seat])
    cell.write(0, 0, f" {token.states[:2]} " if token.states else "", *token.badge)
    cell.write(cell.inner - 1, pictures.LINES - 1, token.armed, WHITE, DEEP[seat])
    if cell.high - 1 > pictures.LINES:
        cell.band(pictures.LINES, token.name(cell.inner), *token.colours)
        words = f"{EMBLEM[seat]} {health} {token.cap}".strip()
    else:
        words = f"{EMBLEM[seat]}{token.cap or token.name(cell.inner - 4)}".ljust(cell.inner - len(health)) + health
    cell.band(cell.high - 1, token.blow or words, *(token.colours if token.picked and not token.lit else token.plate))
    if token.picked:
        for y in range(cell.high):
            cell.write(cell.inner, y, "▌", PAPER)
