"""The players' names and teams, above their cards."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from engine.games.duel.rules import Terms
from engine.games.game import Seat
from engine.words import capitalised
from kiosk.ui.kiosk import kiosk_of


class NameRow(Horizontal):
    """Gives each player half of the screen's width, since a pass's name can be wider than a card."""

    DEFAULT_CSS = """
    NameRow {
        height: 2;
        Static { width: 1fr; text-style: bold; }
        #player-2 { text-align: right; }
    }
    """

    def compose(self) -> ComposeResult:
        for seat in Seat:
            yield Static(id=f"player-{seat}")

    def show(self, terms: Terms) -> None:
        for seat in Seat:
            team = kiosk_of(self).teams[terms.team(seat)]
            label = Content.assemble(capitalised(terms.name(seat)), "\n", (team.badge, team.text))
            self.query_one(f"#player-{seat}", Static).update(label, layout=False)
