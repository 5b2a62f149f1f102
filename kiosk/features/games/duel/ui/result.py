"""The end of a duel: who keeps what, and the points won."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from engine.games.duel.rules import Duel, Play
from engine.games.game import Seat
from engine.words import plural, shorten
from kiosk.core.notices import Tone
from kiosk.features.games.duel.ui import words
from kiosk.ui.kiosk import kiosk_of
from kiosk.ui.palette import MUTED, PAPER, TONE

WON = TONE[Tone.GOOD]


class DuelResultPanel(Vertical):
    """Takes the table's place when the duel is over."""

    DEFAULT_CSS = """
    DuelResultPanel {
        height: 1fr;
        Horizontal { height: 1fr; }
        VerticalScroll {
            width: 1fr;
            padding: 0 1;
            border: round $panel-lighten-2;
            border-title-color: $foreground;
            border-subtitle-style: bold;
            scrollbar-size-vertical: 1;
        }
        VerticalScroll.won { border: heavy $success; }
        Static { text-wrap: nowrap; text-overflow: ellipsis; }
        #last-hand, #ladder { text-align: center; }
    }
    """

    def compose(self) -> ComposeResult:
        yield Static(id="last-hand")
        with Horizontal():
            for seat in Seat:
                yield VerticalScroll(Static(), id=f"keeps-{seat}", can_focus=False)
        yield Static(id="ladder")

    def show(self, duel: Duel, ladder: Content) -> None:
        first, second = (_card(play) for play in duel.hands[-1].plays)
        self.query_one("#last-hand", Static).update(Content.styled(f"{first}  v  {second}", MUTED))
        for seat in Seat:
            box, team = self.query_one(f"#keeps-{seat}"), duel.terms.team(seat)
            box.border_title = Content.styled(kiosk_of(self).teams[team].badge, kiosk_of(self).teams[team].text)
            box.border_subtitle = "WINS THE DUEL" if seat is duel.leader else ""
            box.set_class(seat is duel.leader, "won")
            box.query_one(Static).update(_keeps(duel, seat))
        self.query_one("#ladder", Static).update(ladder)

    def scroll_lists(self, by: int) -> None:
        for box in self.query(VerticalScroll):
            box.scroll_relative(y=by, animate=False)


def _card(play: Play) -> str:
    return f"{shorten(play.design.name, 22)} ({play.design.symbol}, {play.design.points:,})"


def _keeps(duel: Duel, seat: Seat) -> Content:
    plays = sorted(duel.keeps(seat), key=lambda play: play.seat is seat)
    lost = duel.won(seat.other)
    hands_over = f", hands over {len(lost)}" if lost else ""
    lines = [
        Content.styled(duel.terms.name(seat), "bold"),
        Content.styled(f"Keeps {plural(len(plays), 'card')}{hands_over}", "bold"),
        Content.styled(words.winnings(duel, seat), f"bold {WON}" if duel.won(seat) else MUTED),
    ]
    lines.append(Content())
    for play in plays:
        sign, colour = ("·", PAPER) if play.seat is seat else ("+", WON)
        worth = "used" if play.used else f"{play.design.points:,}"
        lines.append(Content.styled(f"{sign} {worth:>4}  {play.design.name}", colour))
    return Content("\n").join(lines)
