"""The TF2 maps of an event: those that come with the game, and the organiser's own."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from engine.cells import spelling
from engine.errors import BoothError
from engine.games.tf2.board import SIDE, Board, Mode, squares_of
from engine.games.tf2.map_text import built_in_maps, parse_map
from engine.games.tf2.position import Numbers
from engine.games.tf2.variants import VARIANTS
from engine.text_files import read_text
from engine.words import clean_line, shorten
from kiosk.core.saving import saving
from kiosk.printing.press import open_press
from kiosk.printing.sheets import Paper

FOLDER = "tf2-maps"
MAX_BYTES = 20_000
CHECKPOINT = "G"  # a sign of the printed map alone


def goal(board: Board, numbers: Numbers) -> str:
    mode, attacker, defender = board.mode, SIDE[board.attacker], SIDE[board.attacker.other]
    if (turns := numbers.last_turn) and mode is not Mode.ARENA:
        points = numbers.points_to_win(len(board.points))
        return {
            Mode.INTELLIGENCE: f"Bring the enemy's Intel home. After {turns} turns, the closer wins.",
            Mode.CONTROL_POINT: f"Take points in order. Hold {points}, or the most after {turns} turns.",
            Mode.PAYLOAD: f"{attacker} has {turns} turns to push the cart to its goal. {defender} stops it.",
        }[mode]
    return {
        Mode.ARENA: "The last side standing wins.",
        Mode.INTELLIGENCE: f"Carry the enemy's Intel to your base {numbers.captures} times.",
        Mode.CONTROL_POINT: "Take the points in order, and hold them all.",
        Mode.PAYLOAD: f"{attacker} pushes the cart to {defender}'s base. {defender} stops it.",
    }[mode]


@dataclass
class EventMaps:
    """An event's maps, and the files that were refused as maps."""

    boards: list[Board]
    files: dict[str, Path] = field(default_factory=dict)  # of the organiser's maps, by name
    refused: dict[Path, str] = field(default_factory=dict)

    def find(self, name: str) -> Board | None:
        return next((board for board in self.boards if _key(board.name) == _key(name)), None)

    def require(self, name: str) -> Board:
        """Find a map by its name, or read it from a file."""
        if board := self.find(name):
            return board
        if Path(name).is_file():
            return read_map(Path(name))
        raise BoothError(f"There is no map or file '{shorten(clean_line(name))}'. `cardbooth tf2 maps` lists the maps.")


def event_maps(event: Path) -> EventMaps:
    """A bad file is set apart with its reason, and hides no other."""
    found = EventMaps(list(built_in_maps()))
    for path in sorted((event / FOLDER).glob("*")):
        if path.name.startswith(".") or path.name.endswith("~") or not path.is_file():
            continue
        try:
            if path.suffix.lower() != ".txt":
                raise BoothError("A map is a plain text file whose name ends in .txt.")
            board = read_map(path)
            if found.find(board.name):
                raise BoothError(f"Another map is called {board.name}. Give this one its own 'name:' line.")
        except (BoothError, OSError) as error:
            found.refused[path] = str(error)
        else:
            found.boards.append(board)
            found.files[board.name] = path
    return found


def read_map(path: Path) -> Board:
    return parse_map(read_text(path, MAX_BYTES, "a map"), path.stem)


def print_maps(boards: Sequence[Board], out: Path, paper: Paper = Paper.A4) -> None:
    """One a page, and then one sheet with the tokens that they need."""
    data = {
        "paper": paper,
        "maps": [map_data(board) for board in boards],
        "modes": [board.mode for board in boards],
        "captures": Numbers().captures,
        "points": max(len(board.points) for board in boards),
    }
    with open_press() as press, saving(out) as draft:
        draft.write_bytes(press.pdf("tf2_map.typ", data))


def map_data(board: Board) -> dict[str, object]:
    """What `terrain` in tf2_scenery.typ draws, and the words above it."""
    short = next(variant.numbers for variant in VARIANTS.values() if variant.short and variant.mode is board.mode)
    rows = list(board.rows)
    if short.checkpoint and short.checkpoint < len(board.track):
        x, y = board.place(board.track[short.checkpoint])
        rows[y] = rows[y][:x] + CHECKPOINT + rows[y][x + 1 :]
    end = squares_of(board.beside(board.track[-1]) & board.bases[board.attacker.other])[:1] if board.track else []
    return {
        "track": [board.place(square) for square in (*board.track, *end)],
        "name": board.name,
        "mode": board.mode.label,
        "goal": goal(board, Numbers()),
        "short_goal": goal(board, short),
        "rows": rows,
    }


def _key(name: str) -> str:
    return spelling(name) or name
