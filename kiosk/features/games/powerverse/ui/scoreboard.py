"""The middle of the arena, where a battle's sum builds up."""

from dataclasses import dataclass
from typing import NamedTuple

from textual.content import Content
from textual.widget import Widget

from engine.games.game import Seat
from engine.games.powerverse.abilities.corner import DICE
from engine.games.powerverse.battle import Attack
from engine.games.powerverse.state import Pile
from kiosk.features.games.powerverse.ui.card_face import FADED_INK, GREEN, YELLOW
from kiosk.features.games.powerverse.ui.pictures import VERSUS
from kiosk.features.games.ui.dice import LARGE, LARGE_GAP, draw_dice
from kiosk.features.games.ui.lines import centred, wrapped
from kiosk.features.games.ui.pictures import draw_picture
from kiosk.ui.big_digits import number_dots
from kiosk.ui.palette import INK, MUTED, PAPER

LABEL_WIDTH = 10
FIGURE_LINES = 3
SUM_WIDTH = LABEL_WIDTH + 6  # with a bonus on each side


class BonusRow(NamedTuple):
    """Holds one kind of bonus, for each seat."""

    label: str
    amounts: tuple[int, int]


def bonus_rows(attacks: tuple[Attack, Attack]) -> tuple[BonusRow, ...]:
    """Return the bonuses that either card has, in the order that they are added."""
    first, second = attacks
    rows = (
        BonusRow("Attack", (first.attack_bonus, second.attack_bonus)),
        BonusRow("Ability", (first.ability, second.ability)),
        BonusRow("Director", (first.director_bonus, second.director_bonus)),
        BonusRow("Knockouts", (first.knockouts, second.knockouts)),
        BonusRow("Effects", (first.effects, second.effects)),
    )
    return tuple(row for row in rows if any(row.amounts))


@dataclass(frozen=True)
class Tally:
    """A battle's sum as far as it has been shown."""

    dice: tuple[tuple[int, ...], ...]  # by seat
    bonuses: tuple[BonusRow, ...]
    places: tuple[int, ...]  # by seat, for how many dice
    shown: int = 0  # of the bonuses. The others keep their room, so that nothing moves as they come
    final: bool = False
    winner: Seat | None = None
    win_colour: str = GREEN

    def total(self, seat: Seat) -> int | None:
        dice = self.dice[seat - 1]
        if len(dice) != self.places[seat - 1]:
            return None
        return sum(dice) + sum(row.amounts[seat - 1] for row in self.bonuses[: self.shown])

    def won_by(self, seat: Seat) -> bool:
        return seat is self.winner


@dataclass(frozen=True)
class Forecast:
    """Holds the bonuses that a battle would have, if the picked card were played."""

    bonuses: tuple[BonusRow, ...]


@dataclass(frozen=True)
class Note:
    """Words that must be read whole, such as a card's that leaves its effect to the players."""

    heading: str
    text: str


Middle = Tally | Forecast | Note | None


class Scoreboard(Widget):
    """Shows the dice, the bonuses and the totals of a battle, and between battles the Action Deck."""

    DEFAULT_CSS = "Scoreboard { height: 100%; content-align: center middle; text-wrap: nowrap; }"

    _sums: Middle = None
    _piles: tuple[Pile, ...] = ()

    def show(self, sums: Middle, piles: tuple[Pile, ...]) -> None:
        self._sums, self._piles = sums, piles
        self.refresh()

    def render(self) -> Content:
        width, height = self.size
        most_dice = max(DICE, *self._sums.places, *map(len, self._sums.dice)) if isinstance(self._sums, Tally) else DICE
        large = width >= 2 * most_dice * (LARGE.width + LARGE_GAP) and height > LARGE.height + 2 * FIGURE_LINES
        versus = [*draw_picture(VERSUS, {"#": FADED_INK}, 2 if large else 1), Content()]
        match self._sums:
            case Tally() as tally:
                lines = [*self._dice(tally, large=large), Content(), *self._sum(tally, zoom=2 if large else 1)]
            case Forecast(bonuses):
                lines = [*versus, Content.styled("Added to the dice", MUTED), *map(_bonus, bonuses)]
            case Note(heading, text):
                lines = [Content.styled(heading, MUTED), *wrapped(text, width - 2, height - 1, f"bold {YELLOW}")]
            case None:
                lines = [*versus, *_piles(self._piles)]
        if len(lines) > height:
            lines = [line for line in lines if line]
        return Content("\n").join(centred(line, width) for line in lines)

    def _dice(self, tally: Tally, *, large: bool) -> list[Content]:
        half = self.size.width // 2
        first, second = (_row_of_dice(tally, seat, half, large=large) for seat in Seat)
        return [centred(left, half) + centred(right, half) for left, right in zip(first, second, strict=True)]

    def _sum(self, tally: Tally, zoom: int) -> list[Content]:
        """The bonuses and the verdict, between the two totals."""
        middle = [Content()] * len(tally.bonuses) + [_verdict(tally)]
        for number, row in enumerate(tally.bonuses[: tally.shown]):
            middle[number] = _bonus(row, just_added=number == tally.shown - 1 and not tally.final)
        height, side = max(len(middle), FIGURE_LINES * zoom), (self.size.width - SUM_WIDTH) // 2
        columns = (
            _column(_total(tally, Seat.FIRST, zoom), side, height),
            _column(middle, SUM_WIDTH, height),
            _column(_total(tally, Seat.SECOND, zoom), side, height),
        )
        return [Content().join(row) for row in zip(*columns, strict=True)]


def _row_of_dice(tally: Tally, seat: Seat, width: int, *, large: bool) -> list[Content]:
    thrown = tally.dice[seat - 1]
    faces = [*thrown, *[None] * (tally.places[seat - 1] - len(thrown))]
    colour = tally.win_colour if tally.won_by(seat) else PAPER
    lines = draw_dice(faces, large=large, colour=colour)
    if lines[0].cell_length <= width:
        return lines
    # Three dice have no room for their pips on a small screen.
    rows = ([" "] * len(faces), [str(face or "?") for face in faces], [" "] * len(faces))
    styles = [f"bold {INK} on {colour if face else MUTED}" for face in faces]
    return [
        Content(" ").join(Content.styled(f" {mark} ", style) for mark, style in zip(row, styles, strict=True))
        for row in rows
    ]


def _column(lines: list[Content], width: int, height: int) -> list[Content]:
    padded = [Content()] * ((height - len(lines)) // 2) + lines + [Content()] * height
    return [centred(line, width) for line in padded[:height]]


def _bonus(row: BonusRow, *, just_added: bool = False) -> Content:
    style = f"bold {YELLOW}" if just_added else "bold"
    left, right = (
        Content.styled(f"{amount:+}", style) if amount else Content.styled("·", MUTED) for amount in row.amounts
    )
    label = Content.styled(row.label.center(LABEL_WIDTH), YELLOW if just_added else MUTED)
    return left.pad_right(3 - len(left)) + label + right.pad_left(3 - len(right))


def _total(tally: Tally, seat: Seat, zoom: int) -> list[Content]:
    colour = tally.win_colour if tally.won_by(seat) else MUTED if tally.final else PAPER
    if (total := tally.total(seat)) is None:
        return []
    if total < 0:  # the large figures have no sign
        return [Content.styled(str(total), f"bold {colour}")]
    rows = number_dots(total)
    return draw_picture(" ".join([*rows, "." * len(rows[0])]), {"#": colour}, zoom)  # half blocks need an even number


def _verdict(tally: Tally) -> Content:
    if not tally.final:
        return Content()
    if any(map(tally.won_by, Seat)):
        return Content.styled("◄◄ WINS  " if tally.won_by(Seat.FIRST) else "  WINS ►►", f"bold {tally.win_colour}")
    return Content.styled("A TIE", f"bold {YELLOW}")


def _piles(piles: tuple[Pile, ...]) -> list[Content]:
    """Against the kiosk, each side has its own."""
    rows = {"Action Deck": [pile.deck for pile in piles], "Spent": [len(pile.spent) for pile in piles]}
    if len(piles) == 1:
        return [Content.assemble((f"{label} ", MUTED), str(size)) for label, (size,) in rows.items()]
    return [
        Content.assemble(f"{own:>3}", (label.center(15), MUTED), f"{other:<3}") for label, (own, other) in rows.items()
    ]
