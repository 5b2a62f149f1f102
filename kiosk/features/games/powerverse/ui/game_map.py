"""The table as both players see it: each one's Director and counts, and the arena below."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from engine.games.game import Seat
from kiosk.features.games.powerverse.ui.card_face import CardPlace
from kiosk.features.games.powerverse.ui.player_panel import PlayerPanel
from kiosk.features.games.powerverse.ui.scenes import Scene
from kiosk.features.games.powerverse.ui.scoreboard import Scoreboard

CARD_SHARE = 0.28  # of the width


class GameMap(Vertical):
    """Draws a scene."""

    DEFAULT_CSS = """
    GameMap {
        height: 1fr;
        #players { height: 3; }
        #players PlayerPanel:first-child { margin-right: 2; }
        #arena { height: 1fr; }
        Scoreboard { width: 1fr; }
    }
    """

    def __init__(self, names: Mapping[Seat, Content]) -> None:
        super().__init__()
        self._panels = {seat: PlayerPanel(seat, names[seat]) for seat in Seat}
        self._places = {seat: CardPlace() for seat in Seat}
        self._scoreboard = Scoreboard()

    def compose(self) -> ComposeResult:
        yield Horizontal(*self._panels.values(), id="players")
        yield Horizontal(self._places[Seat.FIRST], self._scoreboard, self._places[Seat.SECOND], id="arena")

    def on_resize(self) -> None:
        for place in self._places.values():  # a percentage would round to two widths
            place.styles.width = round(self.size.width * CARD_SHARE)

    def show(self, scene: Scene, invitation: str = "") -> None:
        """`invitation` asks for the card that is due, in its empty place."""
        state = scene.state
        for seat in Seat:
            due = seat is state.player and not state.outcome
            self._panels[seat].show(state.side(seat), due=due)
            self._places[seat].show(scene.faces.get(seat), invitation if due else "")
        self._scoreboard.show(scene.sums, state.piles)
