"""One player's name, counts and Director."""

from textual.content import Content
from textual.widget import Widget

from engine.games.game import Seat
from engine.games.powerverse.cards import AnyDesign
from engine.games.powerverse.state import KNOCKOUTS_TO_WIN, LOCKDOWN, Side, Skip
from kiosk.features.games.powerverse.ui.card_face import FADED_FILL, YELLOW, Face
from kiosk.features.games.powerverse.ui.pictures import EMBLEM_LINES, EMBLEM_WIDTH
from kiosk.features.games.ui.lines import fitted
from kiosk.ui.palette import INK, MUTED

ROOMY = 56  # columns from which the counts are drawn too, and the Director has its emblems
MOST_BACKS = 9  # of a hand, drawn beside its number


class PlayerPanel(Widget):
    """Shows what both players can see of one side. The Director sits at the outer edge, as on the map."""

    DEFAULT_CSS = "PlayerPanel { width: 1fr; height: 100%; text-wrap: nowrap; }"

    def __init__(self, seat: Seat, name: Content) -> None:
        super().__init__()
        self._seat, self._player = seat, name
        self._side = Side()
        self._due = False

    def show(self, side: Side, *, due: bool) -> None:
        self._side, self._due = side, due
        self.refresh()

    def render(self) -> Content:
        width, height = self.size
        roomy = width >= ROOMY and height > EMBLEM_LINES
        counts_width = 23 if roomy else 12
        counts = [*self._counts(roomy=roomy), *[Content()] * height]
        director = self._side.director
        seat = _director(director.design if director else None, width - counts_width - 1, height - 1)
        rows = [[left, fitted(count, counts_width)] for left, count in zip(seat, counts, strict=False)]
        rows.append(self._name_line(width, roomy=roomy))
        return Content("\n").join(Content(" ").join(self._outside_in(row)) for row in rows)

    def _outside_in(self, parts: list[Content]) -> list[Content]:
        return parts if self._seat is Seat.FIRST else parts[::-1]

    def _counts(self, *, roomy: bool) -> list[Content]:
        side = self._side
        hand, lockdown = _count("Hand", side.hand), _count("Lockdown", side.lockdown)
        if not roomy:
            return [hand, lockdown]
        return [
            hand + " " + "■" * min(side.hand, MOST_BACKS),
            lockdown + " " + _marks("■", "·", side.lockdown, LOCKDOWN),
            _count("Knockouts", side.knockouts) + " " + self._knockouts(),
        ]

    def _knockouts(self) -> Content:
        return _marks("●", "○", self._side.knockouts, KNOCKOUTS_TO_WIN)

    def _name_line(self, width: int, *, roomy: bool) -> list[Content]:
        """Draw the name from the outer edge in, so that it stands over its player's card in the arena."""
        before = [Content.styled("►" if self._seat is Seat.FIRST else "◄", f"bold {YELLOW}")] if self._due else []
        after = _tags(self._side)
        inner = Content() if roomy else fitted(Content.styled("KO ", MUTED) + self._knockouts(), 7)
        room = width - sum(part.cell_length + 1 for part in (*before, *after, inner)) - 1
        name = self._player.truncate(max(1, room), ellipsis=True)
        return [*before, name, *after, Content(" " * (room - name.cell_length)), inner]


def _tags(side: Side) -> list[Content]:
    tags = {"LAST CARD": side.cards == 1, "SKIPS": side.skip is Skip.DUE, f"{side.boost:+}": side.boost}
    words = " ".join(tag for tag, holds in tags.items() if holds)
    return [Content.styled(f" {words} ", f"bold {INK} on {YELLOW}")] if words else []


def _count(label: str, number: int) -> Content:
    return Content.assemble((label.ljust(9), MUTED), (f"{number:>2}", "bold"))


def _marks(full: str, empty: str, number: int, most: int) -> Content:
    return Content.assemble((full * number, YELLOW), (empty * (most - number), MUTED))


def _director(design: AnyDesign | None, width: int, height: int) -> list[Content]:
    if design is None:
        words = [Content(" Director Seat"), Content.styled(" Empty", "bold"), *[Content()] * height]
        return [fitted(line, width).stylize_before(f"{MUTED} on {FADED_FILL}") for line in words[:height]]
    face = Face(design)
    bonus = Content.styled(design.director_text, f"bold {YELLOW}")
    name, traits = Content.styled(design.name, "bold"), Content(design.label)
    if height < EMBLEM_LINES:
        titled = Content.assemble(("Director ", f"bold {face.glow}"), name)
        if titled.cell_length >= width:
            titled = Content.assemble(("Dir. ", f"bold {face.glow}"), name)
        words = [titled, bonus or traits]
    else:
        words = [Content.styled("DIRECTOR", f"bold {face.glow}"), name, traits, bonus]
    lines = [Content(" ") + line for line in words]
    if height >= EMBLEM_LINES and width >= 2 * EMBLEM_WIDTH + 29:
        emblems = zip(*face.emblems(), lines, strict=True)
        lines = [Content.assemble(" ", left, "  ", right, " ", line) for left, right, line in emblems]
    return [fitted(line, width).stylize_before(f"{face.ink} on {face.fill}") for line in lines]
