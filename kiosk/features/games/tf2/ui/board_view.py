from dataclasses import dataclass

from rich.segment import Segment
from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from engine.games.tf2.board import Square
from engine.games.tf2.position import Position
from kiosk.features.games.tf2.ui.painting import MARGIN, Lights, cell_size, paint


class BoardView(Widget):
    """Shows the board, with squares as large as there is room for."""

    DEFAULT_CSS = "BoardView { width: 1fr; height: 1fr; }"

    @dataclass
    class Pointed(Message):
        """A player pointed at a square."""

        square: Square

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Position, Lights] | None = None
        self._strips: list[Strip] = []
        self._cell = 1, 1
        self._left = self._top = 0

    def show(self, position: Position, lights: Lights) -> None:
        self._shown = position, lights
        self._cell = cell_size(position.board, *self.size)
        headed = position.board.height * self._cell[1] < self.size.height
        self._strips, self._top = paint(position, lights, self._cell, headed=headed), int(headed)
        self._left = max(0, (self.size.width - self._strips[0].cell_length) // 2)
        self.refresh()

    def offset_of(self, square: Square) -> tuple[int, int]:
        assert self._shown
        x, y = self._shown[0].board.place(square)
        return self._left + MARGIN + x * self._cell[0], self._top + y * self._cell[1]

    def on_resize(self) -> None:
        if self._shown:
            self.show(*self._shown)

    def render_line(self, y: int) -> Strip:
        row = self._strips[y] if y < len(self._strips) else ()
        strip = Strip([Segment(" " * self._left, self.rich_style), *row])
        return strip.adjust_cell_length(self.size.width, self.rich_style)

    def on_click(self, click: events.Click) -> None:
        if self._shown and click.chain == 1:  # a double click on a target must not also act on what comes next
            board, (left, top) = self._shown[0].board, self.offset_of(0)
            x, y = (click.x - left) // self._cell[0], (click.y - top) // self._cell[1]
            if 0 <= x < board.width and 0 <= y < board.height:
                self.post_message(self.Pointed(board.square(x, y)))
