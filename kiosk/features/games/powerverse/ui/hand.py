"""The hand that the kiosk deals to the screen."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from engine.games.powerverse.cards import Fighter
from engine.games.powerverse.moves import Piece
from kiosk.features.games.powerverse.ui.card_face import SMALLEST_FACE, YELLOW, Face, Highlight
from kiosk.features.games.ui.lines import centred, wrapped
from kiosk.ui.palette import INK, MUTED

TILE_WIDTH = 13  # of a card where there is no room for its face
MARGIN = 4  # columns at each end, which say how many more cards there are


class HandRow(Widget, can_focus=True):
    """Shows a hand as a row of cards. ← → or a click picks one, and a second click plays it."""

    DEFAULT_CSS = "HandRow { height: 100%; text-wrap: nowrap; }"
    BINDINGS = [("left,up", "step(-1)"), ("right,down", "step(1)")]

    class Moved(Message):
        """The player picked another card."""

    @dataclass
    class Chosen(Message):
        """The player clicked the card that was already picked."""

        card: Piece

    def __init__(self) -> None:
        super().__init__()
        self._cards: list[Piece] = []
        self._fitting: Collection[Piece] | None = None
        self._index = 0
        self._seating = False

    @property
    def picked(self) -> Piece | None:
        return self._cards[self._index] if self._fitting else None

    def show(self, cards: Sequence[Piece]) -> None:
        """Shows the hand while no card is due from it. The cards keep their places."""
        kept = [card for card in self._cards if card in cards]
        self._cards = kept + [card for card in cards if card not in kept]
        self._fitting, self._index = None, 0
        self.refresh()

    def keep(self, cards: Sequence[Piece]) -> None:
        """Drops what was played, but does not yet show what was drawn."""
        self.show([card for card in cards if card in self._cards])

    def offer(self, cards: Sequence[Piece], fitting: Collection[Piece], pick: Piece | None, *, seating: bool) -> None:
        """Asks for a card. Those that will do come first."""
        self.show(cards)
        self._cards.sort(key=lambda card: card not in fitting)
        self._fitting, self._seating = fitting, seating
        self._index = self._cards.index(pick) if pick else 0
        self.focus()

    def action_step(self, by: int) -> None:
        if self.picked:
            self._pick((self._index + by) % len(self._cards))

    def on_click(self, click: events.Click) -> None:
        if self.picked is None:
            return
        shown, left = self._layout()
        place = min(max(-1, (click.x - left) // (self._card_width + 1)), len(shown))
        index = shown.start + place
        if index == self._index:
            self.post_message(self.Chosen(self._cards[index]))
        elif 0 <= index < len(self._cards):
            self._pick(index)

    def render(self) -> Content:
        if not self._cards:
            return Content("\n") + centred(Content.styled("Your hand is empty.", MUTED), self.size.width)
        shown, left = self._layout()
        columns = [self._draw(index) for index in shown]
        before, after = shown.start, len(self._cards) - shown.stop
        lines = []
        for y, row in enumerate(zip(*columns, strict=True)):
            middle = y == len(columns[0]) // 2
            earlier = f"◄{before} " if middle and before else ""
            later = f" {after}►" if middle and after else ""
            lines.append(Content.assemble((earlier.rjust(left), "bold"), Content(" ").join(row), (later, "bold")))
        return Content("\n").join(lines)

    def _pick(self, index: int) -> None:
        self._index = index
        self.refresh()
        self.post_message(self.Moved())

    @property
    def _has_faces(self) -> bool:
        return self.size.height >= SMALLEST_FACE[1]

    @property
    def _card_width(self) -> int:
        return SMALLEST_FACE[0] + 1 if self._has_faces else TILE_WIDTH

    def _layout(self) -> tuple[range, int]:
        """Return which cards are in view, and the column of the first."""
        step = self._card_width + 1
        count = min(len(self._cards), max(1, (self.size.width - 2 * MARGIN + 1) // step))
        first = min(self._index // count * count, len(self._cards) - count)
        return range(first, first + count), (self.size.width - count * step + 1) // 2

    def _draw(self, index: int) -> list[Content]:
        card = self._cards[index]
        picked = card == self.picked
        refused = self._fitting is not None and card not in self._fitting
        look = Highlight.FADED if refused else Highlight.PICKED if picked else Highlight.PLAIN
        face = Face(card.design, look, directs=self._seating)
        if not self._has_faces:
            return _tile(face, picked=picked)
        caption = ("▲" if picked else "") + ("×" if refused else "")
        return Face(card.design, look, caption, self._seating).draw_in(self, self._card_width, self.size.height)


def _tile(face: Face, *, picked: bool) -> list[Content]:
    design = face.design
    name = [*wrapped(design.name, TILE_WIDTH, 2, "bold"), Content(" " * TILE_WIDTH)][:2]
    traits = [Content(design.card_class.upper())]
    if isinstance(design, Fighter):
        traits.append(
            Content.assemble(f"{design.attribute.upper()} ", (f"+{design.attack_bonus}", f"bold {face.gold}"))
        )
    else:
        traits.append(Content())
    left, right = "►◄" if picked else "××" if face.look is Highlight.FADED else "  "
    traits[1] = Content.assemble(left, centred(traits[1], TILE_WIDTH - 2), right)
    ground = f"{face.ink} on {face.fill}"
    return [
        *(line.stylize_before(f"{INK} on {YELLOW}" if picked else ground) for line in name),
        *(centred(line, TILE_WIDTH).stylize_before(ground) for line in traits),
    ]
