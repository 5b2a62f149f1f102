"""The end of a game: who won and why, what turned it, and a rematch."""

from collections.abc import Callable, Sequence
from typing import Any

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget

from engine.games.game import CONCEDED, Seat
from engine.teams import Teams
from kiosk.core.notices import Notice, Tone
from kiosk.features.games.referee import YOU, Referee
from kiosk.features.games.summary import MOST_FIGURES, MOST_TURNING_POINTS, Figure, Summary, TurningPoint
from kiosk.features.games.ui.pictures import draw_picture
from kiosk.features.games.ui.stages import Hurry
from kiosk.ui.keys import Key
from kiosk.ui.kiosk import kiosk_of
from kiosk.ui.palette import MUTED, PAPER, TONE
from kiosk.ui.screen import BoothScreen
from scanner.scans import Scan

GOLD, GREY = TONE[Tone.WARNING], "#6c7386"
INKS = {"o": GOLD, "+": "#c79a12", "#": "#f4f6fa", "-": GREY}
CUP = """
    ...o#ooooo+...
    oooo#ooooo++++
    o..o#ooooo+..+
    .o.oooooo++.+.
    ..ooooooo+++..
    .....ooo+.....
    ......o+......
    ......o+......
    ....ooooo+....
    ...--------...
"""
FLAG = """
    ..-.###.......
    ..-######..##.
    ..-##########.
    ..-##########.
    ..-##########.
    ..-#...#####..
    ..-...........
    ..-...........
    ..-...........
    .---..........
"""
PICTURE_WIDTH, PICTURE_LINES, LARGEST_ZOOM = 14, 5, 2
FIGURE_WIDTH = 19


class SeatResult(Widget):
    """Shows how one side did: a cup or a white flag, its name, and its figures."""

    DEFAULT_CSS = """
    SeatResult {
        width: 1fr;
        height: 100%;
        border: round $panel-lighten-2;
        border-title-align: center;
        border-title-color: $foreground;
        border-title-style: bold;
        border-subtitle-align: center;
        border-subtitle-color: $muted;
        border-subtitle-style: bold;
        content-align: center middle;
        text-wrap: nowrap;
        &.won { border: heavy $warning; border-subtitle-color: $warning; background: $surface; }
    }
    """

    def __init__(self, referee: Referee[Any, Any, Any, Any], seat: Seat, figures: Sequence[Figure]) -> None:
        assert referee.outcome
        winner = referee.outcome.winner
        super().__init__(classes="won" if seat is winner else "")
        self._picture = CUP if seat is winner else FLAG
        self.border_title = Content(referee.name(seat))
        if seat is winner:
            self.border_subtitle = "WINS"
        elif referee.outcome.reason == CONCEDED:
            self.border_subtitle = "conceded"
        longest = max((len(figure.name) for figure in figures), default=0)
        self._lines = [
            _who(referee, seat, kiosk_of(self).teams),
            *(_figure(figure, seat, longest) for figure in figures),
        ]

    def render(self) -> Content:
        width, height = self.size
        zoom = max(1, min(height // PICTURE_LINES, (width - FIGURE_WIDTH) // (PICTURE_WIDTH + 2), LARGEST_ZOOM))
        picture = draw_picture(self._picture, INKS, zoom)
        words = [Content()] * ((len(picture) - len(self._lines)) // 2) + self._lines + [Content()] * len(picture)
        gap = Content("  " * zoom)
        return Content("\n").join(left + gap + right for left, right in zip(picture, words, strict=False))


def _who(referee: Referee[Any, Any, Any, Any], seat: Seat, teams: Teams) -> Content:
    """The turning points may call a side RED, so a name that has replaced that is tied to it."""
    side = referee.side_name(seat)
    parts = [] if side in (YOU, referee.name(seat)) else [Content.styled(side, "bold")]
    if player := referee.player(seat):
        parts.append(Content.styled(teams[player.team].badge, teams[player.team].text))
    elif seat is referee.kiosk_seat:
        parts.append(Content.styled(referee.level.title(), MUTED))
    return Content(" ").join(parts)


def _figure(figure: Figure, seat: Seat, name_width: int) -> Content:
    return Content.assemble((figure.name.ljust(name_width), MUTED), (f"{figure.of(seat):>4}", f"bold {PAPER}"))


class TurningPoints(Widget):
    """Lists the moments that mattered, with the winner's marked in gold."""

    DEFAULT_CSS = """
    TurningPoints {
        border: round $panel-lighten-2;
        border-title-color: $foreground;
        border-title-style: bold;
        padding: 0 1;
        content-align: left middle;
    }
    """
    BORDER_TITLE = "Turning points"

    def __init__(self, points: Sequence[TurningPoint], winner: Seat | None) -> None:
        super().__init__()
        self._points, self._winner = points, winner

    def render(self) -> Content:
        if not self._points:
            return Content.styled("The game ended before anything could turn it.", MUTED)
        width, height = self.size
        margin = max(Content(point.when).cell_length for point in self._points) + 4
        wrapped = [Content(point.what).wrap(max(1, width - margin)) for point in self._points]
        if sum(map(len, wrapped)) > height:
            wrapped = [[Content(point.what).truncate(width - margin, ellipsis=True)] for point in self._points]
        paragraphs = []
        for point, lines in zip(self._points, wrapped, strict=True):
            colour = GOLD if point.seat and point.seat is self._winner else MUTED
            when = Content.styled(f"● {point.when}".ljust(margin), f"bold {colour}")
            paragraphs.append(when + Content("\n" + " " * margin).join(lines))
        roomy = sum(map(len, wrapped)) + len(wrapped) - 1 <= height
        return Content("\n\n" if roomy else "\n").join(paragraphs)


class ResultScreen(BoothScreen):
    """Stands in front of a table whose game has ended. Leaving it leaves the table too."""

    DEFAULT_CSS = """
    ResultScreen {
        #sides { height: 1fr; min-height: 7; }
        TurningPoints { height: 1fr; min-height: 7; }
        &.-tall TurningPoints { padding: 0 3; margin-top: 1; max-height: 13; }
        &.-tall SeatResult:first-child { margin-right: 2; }
    }
    """

    def __init__(
        self,
        game: str,
        referee: Referee[Any, Any, Any, Any],
        summary: Summary,
        *,
        rematch: Callable[[], None],
        undo: Callable[[], None],
        recount: Callable[[], None] | None,
    ) -> None:
        super().__init__()
        self._game, self._referee, self._summary = game, referee, summary
        self._rematch, self._undo, self._recount = rematch, undo, recount
        self._hurry = Hurry()

    def heading(self) -> str:
        return self._game

    def keys(self) -> list[Key]:
        undo = [Key("F7", "Undo the last move", "undo")] if self._referee.may_undo else []
        recount = [Key("F2", "Recount", "recount")] if self._recount else []
        return [Key("Esc", "New players", "back"), *recount, *undo, Key("F5", "Rematch", "rematch", primary=True)]

    def body(self) -> ComposeResult:
        referee, summary = self._referee, self._summary
        assert referee.outcome
        yield Horizontal(*(SeatResult(referee, seat, summary.figures[:MOST_FIGURES]) for seat in Seat), id="sides")
        yield TurningPoints(summary.turning_points[-MOST_TURNING_POINTS:], referee.outcome.winner)

    def on_mount(self) -> None:
        self._hurry.begin()  # F5 may still be meant for the game's last move
        self.tell(verdict(self._referee, self._summary))

    def scanned(self, scan: Scan) -> None:
        self.kiosk.speaker.play(Tone.WARNING)
        step = "If the winner still holds cards, press F2." if self._recount else "F5 is a rematch."
        self.kiosk.hint(f"The game is over. {step}")

    def action_back(self) -> None:
        if self.is_active:
            self.app.pop_screen()
            self.app.pop_screen()

    def action_rematch(self) -> None:
        if self.is_active and not self._hurry.takes_press():
            self.app.pop_screen()
            self._rematch()

    def action_undo(self) -> None:
        if self.is_active:
            self.app.pop_screen()
            self._undo()

    def action_recount(self) -> None:
        if self.is_active and self._recount:
            self.app.pop_screen()
            self._recount()


def verdict(referee: Referee[Any, Any, Any, Any], summary: Summary) -> Notice:
    """Green is for a person's win."""
    assert referee.outcome
    winner = referee.outcome.winner
    if winner is None:
        return Notice(Tone.NEUTRAL, "NOBODY WINS", summary.why)
    why = f"{referee.name(winner.other)} conceded." if referee.outcome.reason == CONCEDED else summary.why
    if referee.won_on_trust and any(map(referee.player, Seat)):
        why += " A recount lowered the winner's cards, so this game is not on the TV."
    tone = Tone.NEUTRAL if winner is referee.kiosk_seat else Tone.DONE
    name = referee.name(winner)
    return Notice(tone, "YOU WIN" if name == YOU else f"{name} wins".upper(), why)
