"""What the camera sees, in half blocks, with a mark on each code."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip

from kiosk.ui.palette import MUTED
from kiosk.ui.widgets.camera_view import CameraView, Mark
from scanner.scans import Look, Point, Sighting

REDRAW = 0.09  # seconds; drawing every frame would hold up the verdicts
CELLS_AT_ONCE = 350  # likewise: a large picture catches up over a few frames
GREYS = 12
NOISE = 24  # of 255


@cache
def _half_blocks(upper: int, lower: int) -> Segment:
    top, bottom = (f"#{f'{20 + level * 170 // GREYS:02x}' * 3}" for level in (upper, lower))
    return Segment("▀", Style(color=top, bgcolor=bottom))


@dataclass(frozen=True)
class _PixelRow:
    greys: list[int]
    signs: dict[int, Mark]
    strip: Strip

    def still_shows(self, greys: list[int], signs: dict[int, Mark]) -> bool:
        """Repainting holds up the verdicts, so sensor noise, or a hand in some other row, must not cause it."""
        if signs != self.signs or len(greys) != len(self.greys):
            return False
        changes = [abs(new - old) for new, old in zip(greys, self.greys, strict=True)]
        return sum(change > NOISE for change in changes) <= 1 and sum(changes) < len(changes) * NOISE / 3


class Preview(CameraView):
    """The real picture, for aiming the camera."""

    def __init__(self) -> None:
        super().__init__()
        self.border_title = "Camera"
        self._look: Look | None = None
        self._marks: list[tuple[Point, Mark]] = []
        self._lines: list[Strip] = []
        self._rows: dict[int, _PixelRow] = {}

    def show(self, look: Look, mark: Callable[[Sighting], Mark]) -> None:
        if self._look and look.at - self._look.at < REDRAW:
            return
        self._look = look
        self._marks = [(each.centre, mark(each)) for each in look.sightings]
        self._marks += [
            (each.centre, mark(Sighting(each.probably, each.corners)) if each.probably else Mark.UNREAD)
            for each in look.unread
        ]
        self.caption(mark for _, mark in self._marks)
        self._draw()

    def clear(self) -> None:
        self._look, self._marks = None, []
        self.caption([])
        self._draw()

    def on_resize(self) -> None:
        self._rows.clear()
        self._draw()

    def render_line(self, y: int) -> Strip:
        return self._lines[y] if y < len(self._lines) else Strip.blank(self.size.width, self.rich_style)

    def _draw(self) -> None:
        lines = self._picture(self._look) if self._look else self._no_picture()
        changed = [
            y for y, (new, old) in enumerate(zip_longest(lines, self._lines)) if list(new or ()) != list(old or ())
        ]
        self._lines = lines
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def _no_picture(self) -> list[Strip]:
        lines = [""] * (self.size.height // 2) + ["No picture"]
        return [Strip([Segment(line.center(self.size.width), self.rich_style + Style(color=MUTED))]) for line in lines]

    def _picture(self, look: Look) -> list[Strip]:
        small, (width, height) = look.thumbnail, self.size
        scale = min(width / small.width, 2 * height / small.height)
        columns, rows = int(small.width * scale), int(small.height * scale / 2)
        if not columns or not rows:
            return []
        xs = [int((x + 0.5) * small.width / columns) for x in range(columns)]
        starts = [int((y + 0.5) * small.height / (2 * rows)) * small.width for y in range(2 * rows)]
        signs: list[dict[int, Mark]] = [{} for _ in range(rows)]
        for (x, y), mark in sorted(self._marks, key=lambda each: each[1] is not Mark.READ):
            column = max(0, min(columns - 1, int(x / look.size[0] * columns)))
            row = signs[max(0, min(rows - 1, int(y / look.size[1] * rows)))]
            row[column] = mark
        due = CELLS_AT_ONCE
        # The dict is in order of painting, so the stalest rows come first.
        for y in [y for y in dict.fromkeys([*self._rows, *range(rows)]) if y < rows]:
            old = self._rows.get(y)
            if due > 0 or old is None or old.signs != signs[y]:
                greys = [small.greys[start + x] for start in starts[2 * y : 2 * y + 2] for x in xs]
                if old is None or not old.still_shows(greys, signs[y]):
                    self._rows.pop(y, None)
                    self._rows[y] = _PixelRow(greys, signs[y], self._strip(greys, signs[y]))
                    due -= columns
        return [Strip.blank(width, self.rich_style)] * ((height - rows) // 2) + [
            self._rows[y].strip for y in range(rows)
        ]

    def _strip(self, greys: list[int], signs: dict[int, Mark]) -> Strip:
        levels, columns, width = [grey * GREYS >> 8 for grey in greys], len(greys) // 2, self.size.width
        cells = list(map(_half_blocks, levels[:columns], levels[columns:]))
        for column, mark in signs.items():
            cells[column] = Segment(mark.value.sign, mark.value.style)
        left, right = (Segment(" " * n, self.rich_style) for n in ((width - columns) // 2, (width - columns + 1) // 2))
        return Strip([left, *cells, right], width).simplify()
