"""The widgets around the board."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget
from textual.widgets import OptionList

from engine.games.game import Seat
from engine.games.tf2.hands import Held
from kiosk.features.games.tf2.ui.faces import hand_card
from kiosk.ui.palette import MUTED

CARD_WIDTH, GAP, EDGE = 22, 1, 4  # columns: of a card, between two, and for the count of those out of view

Drawing = Callable[[int], Sequence[Content]]  # lines, for a width


class TextPanel(Widget):
    """Shows lines that are drawn for its width."""

    DEFAULT_CSS = "TextPanel { text-wrap: nowrap; text-overflow: ellipsis; }"

    _draw: Drawing | None = None

    def show(self, draw: Drawing | None) -> None:
        self._draw = draw
        # A layout pass is slow, so there is one only when the height must change.
        self.refresh(layout=self.styles.is_auto_height and len(self._lines(self.size.width)) != self.size.height)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Content:
        return Content("\n").join(self._lines(self.size.width))

    def _lines(self, width: int) -> Sequence[Content]:
        return self._draw(width) if self._draw and width else ()


class MoveLog(TextPanel):
    """Shows as many of the last moves as fit, with the newest at the bottom."""

    def render(self) -> Content:
        width, height = self.size
        heading = Content.assemble(("─ Log ", MUTED), ("─" * (width - 14), MUTED), (" F3 more", MUTED))
        lines = self._lines(width)
        return Content("\n").join([heading, *lines[max(0, len(lines) - height + 1) :]] if height > 1 else [])

    async def on_click(self) -> None:
        await self.run_action("screen.recall")


class Entries(OptionList, can_focus=False):
    """Lists what a player can pick. It takes no focus, because the arrows also steer over the board."""


class InHand(NamedTuple):
    """A card in the hand, with its copies."""

    held: Held
    copies: int
    foot: str
    playable: bool


class HandView(Widget):
    """Lays a hand of cards out side by side."""

    @dataclass
    class Pointed(Message):
        """A player clicked a card."""

        held: Held

    _seat = Seat.FIRST
    _cards: Sequence[InHand] = ()
    _picked: int | None = None
    _first = 0

    def show(self, seat: Seat, cards: Sequence[InHand], picked: int | None) -> None:
        if (seat, cards, picked) != (self._seat, self._cards, self._picked):
            self._seat, self._cards, self._picked = seat, cards, picked
            self.on_resize()

    def on_resize(self) -> None:
        """Bring the picked card into view."""
        first, picked = self._first, self._picked
        self._turn_to(first if picked is None else min(picked, max(first, picked - self._room + 1)))

    @property
    def _room(self) -> int:
        return max(1, (self.size.width - 2 * EDGE + GAP) // (CARD_WIDTH + GAP))

    def render(self) -> Content:
        shown = list(enumerate(self._cards))[self._first : self._first + self._room]
        if not shown:
            return Content.styled("No cards in hand.", MUTED).pad_left(EDGE)
        faces = [
            hand_card(
                card.held.card,
                self._seat,
                CARD_WIDTH,
                card.foot + (f"  ×{card.copies}" if card.copies > 1 else ""),
                playable=card.playable,
                picked=number == self._picked,
            )
            for number, card in shown
        ]
        lines = [Content(" " * GAP).join(row) for row in zip(*faces, strict=True)]
        after = len(self._cards) - self._first - len(shown)
        left, right = f"◄{self._first}" if self._first else "", f" {after}►" if after else ""
        edges = [(left, right) if y == len(lines) // 2 else ("", "") for y in range(len(lines))]
        return Content("\n").join(
            Content.assemble(start.ljust(EDGE), line, end) for line, (start, end) in zip(lines, edges, strict=True)
        )

    def on_click(self, click: events.Click) -> None:
        place = (click.x - EDGE) // (CARD_WIDTH + GAP)
        if not 0 <= place < self._room:
            self._turn_to(self._first + (self._room if place > 0 else -self._room))
        elif click.chain == 1 and self._first + place < len(self._cards):
            self.post_message(self.Pointed(self._cards[self._first + place].held))

    def _turn_to(self, first: int) -> None:
        self._first = max(0, min(first, len(self._cards) - self._room))
        self.refresh()
