"""What a report is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from engine.teams import TeamStyle
from kiosk.core.booth import Booth
from kiosk.core.notices import Tone

T = TypeVar("T")


@dataclass(frozen=True)
class Tinted:
    """A report's text in the colour of a team or tone."""

    text: str
    tint: TeamStyle | Tone | None  # None is muted


@dataclass(frozen=True)
class Bar:
    """A report's cell that draws a share of its width."""

    share: float
    tint: TeamStyle | Tone
    leftwards: bool = False

    def drawn(self, width: int) -> str:
        """Anything above nothing shows. The square is short of full height, so that bars stand apart."""
        bar = "■" * max(round(width * self.share), self.share > 0)
        return bar.rjust(width) if self.leftwards else bar.ljust(width)


Cell = str | Tinted | Bar


@dataclass(frozen=True)
class Column:
    """The title and layout of one column of a report."""

    title: str
    width: int = 0  # on a screen; those with 0 share what is left
    right: bool = False


@dataclass(frozen=True)
class Report(Generic[T]):
    """A row is drawn only when it is needed, and perhaps on another thread, so `row` is handed its booth."""

    columns: Sequence[Column]
    items: Sequence[T]
    row: Callable[[Booth, T], Sequence[Cell]]
    empty: str = ""
    summary: Sequence[str | Tinted] = ()
    detail: Callable[[Booth, T], str] | None = None  # more on the row that is picked


def text_of(cell: Cell, bar_width: int = 20) -> str:
    return cell if isinstance(cell, str) else cell.text if isinstance(cell, Tinted) else cell.drawn(bar_width)


def team_cell(team: TeamStyle, text: str = "") -> Tinted:
    return Tinted(text or team.name, team)
