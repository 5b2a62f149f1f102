"""A map of the table: a tile for each card where it lies, with its value and its mark."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from statistics import median
from textwrap import wrap

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip

from engine import codes
from engine.cards import Card
from engine.errors import BoothError
from engine.tally.ladder import Pass
from kiosk.core.logs import traced
from kiosk.core.map_view import MapView
from kiosk.ui.kiosk import kiosk_of
from kiosk.ui.palette import MUTED
from kiosk.ui.widgets.camera_view import CameraView, Mark
from kiosk.ui.widgets.tiling import tile
from scanner.scans import Corners, Look, Point, Sighting

# In sides of a card's code: the card's size, and the way from the code's centre to the card's.
CARD_WIDTH, CARD_HEIGHT = 63 / 24, 88 / 24
TO_CENTRE = 13.5 / 24, -26 / 24
TREMBLE = 0.2  # of a card's width. A smaller move does not move its tile, so a shaking camera repaints nothing
NAMED = 9  # columns that a tile needs to show a name


@dataclass(frozen=True)
class Tile:
    """A code in view. Its lengths are in the camera's pixels."""

    centre: Point
    size: Point  # across and down the picture
    mark: Mark
    card: Card | Pass | None


class TableMap(CameraView):
    """The cards in view. It redraws only when a card comes, goes, moves or changes its mark."""

    def __init__(
        self,
        *,
        needs_camera: bool = False,
        face_down: bool = False,
        unread: tuple[Mark, Mark] = (Mark.UNREAD, Mark.IGNORED),
    ) -> None:
        """With `needs_camera` it gives up its room while there is no picture. `face_down` hides names and values.

        `unread` marks a code that is not read: while it may be a new card, and once it has been dealt with.
        """
        super().__init__()
        self.border_title = "Table"
        self._needs_camera = needs_camera
        self._face_down = face_down
        self._missed, self._dealt_with = unread
        self.display = not needs_camera
        self._view = MapView()
        self._frame: tuple[int, int] | None = None  # the picture's size
        self._tiles: dict[str | int, Tile] = {}  # by a card's key, or an unread code's spot
        self._picked: str | int | None = None
        self._lines: list[list[Segment]] = []

    def on_mount(self) -> None:
        self.turn(kiosk_of(self).launch.laptop.recall(MapView))

    def turn(self, view: MapView) -> None:
        self._view = view
        self._draw()

    def pick(self, key: str | None) -> None:
        before, self._picked = self._picked, key
        if before != key and (before in self._tiles or key in self._tiles):
            self._draw()

    def show(self, look: Look, mark: Callable[[Sighting], Mark]) -> None:
        tiles: dict[str | int, Tile] = {}
        for code in look.unread:
            # A code that was read before keeps its mark, if some screen took it then.
            as_read = mark(Sighting(code.probably, code.corners)) if code.probably else self._dealt_with
            key = codes.key(code.probably) if code.probably else code.spot
            missed = kiosk_of(self).presence.is_missed(code)
            tiles[key] = self._tile(key, code.corners, self._missed if missed else as_read)
        for seen in look.sightings:
            tiles[codes.key(seen.text)] = self._tile(codes.key(seen.text), seen.corners, mark(seen))
        if tiles != self._tiles or look.size != self._frame:
            self._tiles, self._frame, self.display = tiles, look.size, True
            self._draw()

    def log_changed(self) -> None:
        """A design may have been corrected, or a card's batch may have arrived."""
        self._tiles = {key: replace(each, card=self._card(key)) for key, each in self._tiles.items()}
        self._draw()

    def clear(self) -> None:
        self._tiles, self._frame, self.display = {}, None, not self._needs_camera
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def render_line(self, y: int) -> Strip:
        base = self.rich_style
        segments = self._lines[y] if y < len(self._lines) else []
        return Strip(Segment(text, style or base) for text, style, _ in segments).adjust_cell_length(
            self.size.width, base
        )

    def _tile(self, key: str | int, corners: Corners, mark: Mark) -> Tile:
        old = self._tiles.get(key)
        card = old.card if old else self._card(key)
        ours = isinstance(card, Card) and not card.own_code if card else isinstance(key, int) or codes.checks_out(key)
        centre, size = _outline(corners, our_layout=ours)
        if old and math.dist(old.centre, centre) < TREMBLE * min(old.size):
            return old if old.mark is mark else replace(old, mark=mark)
        return Tile(centre, size, mark, card)

    def _card(self, key: str | int) -> Card | Pass | None:
        with traced(BoothError):  # a tile with no value is still of use
            booth = kiosk_of(self).session.booth
            return booth.ledger.card(key) or booth.passes.find(key) if isinstance(key, str) else None
        return None

    def _draw(self) -> None:
        # Staff check these numbers against the pile, which holds no pass.
        self.caption(t.mark for t in self._tiles.values() if t.mark is Mark.PASS or not isinstance(t.card, Pass))
        lines = self._map() if self.size.area else []
        changed = [y for y, (new, old) in enumerate(zip_longest(lines, self._lines)) if new != old]
        self._lines = lines
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def _map(self) -> list[list[Segment]]:
        columns, height = self.size
        if not self._tiles or not self._frame:
            words = "No cards in view" if self._frame else "No picture"
            return [[]] * (height // 2) + [[Segment(words.center(columns), self.rich_style + Style(color=MUTED))]]
        tiles = self._tiles.values()
        across, down = (median(max(1, each.size[n]) for each in tiles) / self._frame[n] for n in (0, 1))
        centres = [self._view.place(each.centre, self._frame) for each in tiles]
        tiling = tile(centres, (down, across) if self._view.sideways else (across, down), columns, height)
        # Where the room is too small for all of them, the loud tiles win.
        starts: list[dict[int, Segment]] = [{} for _ in range(height)]
        placed = zip(self._tiles.items(), tiling.corners, strict=True)
        for (key, each), (left, top) in sorted(placed, key=lambda pair: pair[0][1].mark.value.loud):
            picked = key == self._picked
            shown = replace(each, card=None) if self._face_down and isinstance(each.card, Card) else each
            for y, text in enumerate(_face(shown, tiling.width, tiling.height, picked=picked), top):
                starts[y][left] = Segment(text, each.mark.value.picked_style if picked else each.mark.value.style)
        return [list(_line(row, tiling.width)) for row in starts]


def _outline(corners: Corners, *, our_layout: bool) -> tuple[Point, Point]:
    """The centre and size of the card that carries a code."""
    a, b, c, d = (complex(*corner) for corner in corners)
    right, down = (b - a + c - d) / 2, (d - a + c - b) / 2
    centre = (a + b + c + d) / 4
    if our_layout:
        centre += right * TO_CENTRE[0] + down * TO_CENTRE[1]
    width, height = abs(right) * CARD_WIDTH, abs(down) * CARD_HEIGHT
    upright = abs(right.real) >= abs(right.imag)
    return (centre.real, centre.imag), (width, height) if upright else (height, width)


def _face(each: Tile, width: int, height: int, *, picked: bool) -> list[str]:
    badge, worth = each.mark.value, each.card.design.worth if isinstance(each.card, Card) else None
    value = "" if worth is None else _figure(worth, width)
    if height == 1:
        sign = badge.sign if badge.loud or each.mark is Mark.IGNORED or not value else ""
        text = (sign + value if len(sign + value) <= width else sign).center(width, badge.sign if badge.loud else " ")
        return [f"[{badge.sign:^{width - 2}}]" if picked and width > 2 else text]
    words = [value] if value else []
    if isinstance(each.card, Pass) and width >= len("pass"):
        words = ["pass"]
    if isinstance(each.card, Card) and width >= NAMED:
        words = wrap(each.card.design.name, width, break_long_words=False)[: height - 2] + words
    if not badge.loud:
        words = [badge.sign, *words]
    spare = height - len(words)
    filler = badge.sign * width if badge.loud else " " * width
    above = (spare + 1) // 2 if badge.loud else spare // 2
    face = [filler] * above + [_centred(word, width) for word in words] + [filler] * (spare - above)
    if picked and width > 2:
        face = [f"[{line[1:-1]}]" if line[0] + line[-1] in ("  ", badge.sign * 2) else line for line in face]
    return face


def _figure(points: int, width: int) -> str:
    fitting = (str(points), f"{points // 1000}k" if points >= 1000 else "+", "+")
    return next(text for text in fitting if len(text) <= width)


def _centred(text: str, width: int) -> str:
    return set_cell_size(" " * ((width - cell_len(text)) // 2) + text, width)


def _line(starts: dict[int, Segment], width: int) -> Iterator[Segment]:
    column = 0
    for left in sorted(starts):
        yield Segment(" " * (left - column))
        yield starts[left]
        column = left + width
