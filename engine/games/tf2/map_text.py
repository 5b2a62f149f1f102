"""Maps as text: a few `key: value` lines, then a row of signs for each row of squares."""

from functools import cache, lru_cache
from importlib import resources

from engine.cells import spelling
from engine.errors import BoothError, NewerFormat
from engine.games.game import Seat
from engine.games.tf2.board import (
    BASE,
    BLU,
    CART,
    FAR,
    FLOOR,
    INTEL,
    POINTS,
    RED,
    SIDE,
    TRACK,
    WALL,
    WATER,
    Area,
    Board,
    Mode,
    area_of,
    squares_of,
)
from engine.games.tf2.roles import Role
from engine.words import clean_line, shorten

FORMAT = 1
SHORT_SIDE, LONG_SIDE = 6, 9
WIDEST, HIGHEST = 13, 14  # what fits a terminal of 80 x 24
LONGEST_NAME = 30
KEYS = ("name", "mode", "format")
TERRAIN = FLOOR + WALL + WATER + BASE[RED] + BASE[BLU]
OBJECTIVES = {Mode.ARENA: "", Mode.INTELLIGENCE: INTEL, Mode.CONTROL_POINT: POINTS, Mode.PAYLOAD: CART + TRACK}


class BadMap(BoothError):
    """A map's text is refused, with the line and the reason."""

    def __init__(self, line: int, reason: str) -> None:
        self.line, self.reason = line, reason
        super().__init__(f"Line {line}: {reason}.")


@lru_cache(maxsize=64)
def parse_map(text: str, name: str = "Map") -> Board:
    """`name` serves if the text gives none. Raises BadMap."""
    header, rows = _split(text)
    first = min(rows, default=1)
    line, version = header.get("format", (1, str(FORMAT)))
    if not (version.isascii() and version.isdigit() and len(version) < 6):
        raise BadMap(line, f"the format is a number, such as {FORMAT}")
    if int(version) > FORMAT:
        raise NewerFormat("This map", int(version), FORMAT)
    line, word = header.get("mode", (first, ""))
    if (mode := next((mode for mode in Mode if spelling(mode) == spelling(word)), None)) is None:
        raise BadMap(line, f"the map needs a line 'mode: …' with one of: {', '.join(Mode)}")
    line, given = header.get("name", (1, ""))
    if len(given) > LONGEST_NAME:
        raise BadMap(line, f"keep the name to {LONGEST_NAME} characters")
    _check_shape(rows, mode)
    board = Board(given or shorten(clean_line(name), LONGEST_NAME), mode, tuple(rows.values()))
    _Survey(board, list(rows)).check()
    return board


def write_map(board: Board) -> str:
    return "\n".join([f"format: {FORMAT}", f"name: {board.name}", f"mode: {board.mode}", *board.rows, ""])


@cache
def built_in_maps() -> tuple[Board, ...]:
    files = sorted(resources.files("engine.games.tf2").joinpath("maps").iterdir(), key=lambda file: file.name)
    return tuple(parse_map(file.read_text(encoding="utf-8")) for file in files if file.name.endswith(".txt"))


def _split(text: str) -> tuple[dict[str, tuple[int, str]], dict[int, str]]:
    """The header's (line, value) by key, and the rows by line."""
    header: dict[str, tuple[int, str]] = {}
    rows: dict[int, str] = {}
    for number, line in enumerate(map(clean_line, text.splitlines()), 1):
        if not line or line.startswith(";"):
            continue
        word, colon, value = line.partition(":")
        if not colon:
            rows[number] = line.replace(" ", "").replace("…", "...").upper()  # editors join three dots into one sign
        elif (key := spelling(word)) not in KEYS:
            raise BadMap(number, f"'{shorten(word)}' is not one of: {', '.join(KEYS)}. Start a comment with ;")
        elif key in header:
            raise BadMap(number, f"the {key} was already given in line {header[key][0]}")
        else:
            header[key] = number, value.strip()
    return header, rows


def _check_shape(rows: dict[int, str], mode: Mode) -> None:
    signs = TERRAIN + OBJECTIVES[mode]
    widths = [len(row) for row in rows.values()]
    width = max(dict.fromkeys(widths[: HIGHEST + 1]), key=widths[: HIGHEST + 1].count, default=0)
    for count, (line, row) in enumerate(rows.items(), 1):
        if stray := next((sign for sign in row if sign not in signs), None):
            raise BadMap(
                line, f"'{stray}' is not a sign of {mode.label} maps ({' '.join(signs)}). Comments start with ;"
            )
        if len(row) > WIDEST or count > HIGHEST:
            raise BadMap(line, f"the map is too large for the screen: the most is {WIDEST} wide and {HIGHEST} high")
        if len(row) != width:
            raise BadMap(line, f"this row has {len(row)} squares, and the others have {width}")
    if min(width, len(rows)) < SHORT_SIDE or max(width, len(rows)) < LONG_SIDE:
        reason = f"the map is too small: {width} x {len(rows)} squares, and the least is {LONG_SIDE} x {SHORT_SIDE}"
        raise BadMap(min(rows, default=1), reason)


class _Survey:
    """Whether a match on this board can be won."""

    def __init__(self, board: Board, lines: list[int]) -> None:
        self.board = board
        self.lines = lines

    def check(self) -> None:
        board = self.board
        for seat, base in board.bases.items():
            if not base:
                raise self._bad(0, f"{SIDE[seat]} has no base. Mark its squares with {BASE[seat]}")
        goal = {
            Mode.ARENA: self._arena,
            Mode.INTELLIGENCE: self._intel,
            Mode.CONTROL_POINT: self._points,
            Mode.PAYLOAD: self._track,
        }[board.mode]()
        for seat in Seat:
            self._reachable(seat, goal)

    def _arena(self) -> Area:
        for seat, base in self.board.bases.items():
            if base.bit_count() < len(Role):
                raise self._bad(base, f"{SIDE[seat]}'s base needs {len(Role)} squares, one for each teammate")
        return self.board.bases[RED] | self.board.bases[BLU]

    def _intel(self) -> Area:
        intel, marked = self.board.intel, self.board.marked(INTEL)
        if stray := marked & ~(intel[RED] ^ intel[BLU]):
            raise self._bad(stray, f"the Intel at {self._first(stray)} must be beside just one base")
        for seat, area in intel.items():
            if area.bit_count() != 1:
                raise self._bad(area or self.board.bases[seat], f"{SIDE[seat]} needs one {INTEL} beside its base")
        return marked

    def _points(self) -> Area:
        board = self.board
        if len(board.points) < 2 or not all(board.marked(sign) for sign in POINTS[: len(board.points)]):
            raise self._bad(board.marked(POINTS), "number two or more points 1, 2, 3… from RED's base to BLU's")
        for sign, area in zip(POINTS, board.points, strict=False):
            if apart := area & ~board.flood(area & -area, area, area.bit_count()):
                raise self._bad(apart, f"point {sign} is in two parts: {self._first(apart)} does not touch the rest")
        return board.marked(POINTS)

    def _track(self) -> Area:
        board = self.board
        if (cart := board.marked(CART)).bit_count() != 1:
            raise self._bad(cart, f"mark the cart's start with one {CART}")
        end = 1 << board.track[-1]
        if stray := board.marked(TRACK) & ~area_of(board.track):
            raise self._bad(end, f"the track forks or breaks at {self._first(end)}, before {self._first(stray)}")
        if not board.spread(end) & board.bases[board.attacker.other]:
            raise self._bad(end, f"the track ends at {self._first(end)}, so the cart cannot reach a base")
        return area_of(board.track)

    def _reachable(self, seat: Seat, goal: Area) -> None:
        board, side = self.board, SIDE[seat]
        steps = board.steps_to(seat, board.bases[seat])
        if lost := area_of(square for square in squares_of(goal) if steps[square] == FAR):
            raise self._bad(lost, f"{side} cannot reach the objective at {self._first(lost)}")
        # A jump could leave a teammate there for good, or the Intel.
        steps = board.steps_to(seat, goal & -goal)
        if lost := area_of(square for square in squares_of(board.open_to[seat]) if steps[square] == FAR):
            raise self._bad(lost, f"{side} cannot walk between {self._first(lost)} and the objective")

    def _first(self, area: Area) -> str:
        return self.board.label(squares_of(area)[0])

    def _bad(self, area: Area, reason: str) -> BadMap:
        return BadMap(self.lines[self.board.place(squares_of(area)[0])[1] if area else 0], reason)
