"""The start screen of a laptop that is left to players."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.containers import Center, Vertical
from textual.content import Content
from textual.widgets import Static

from engine.cards import Team
from kiosk.core.feature import Destination
from kiosk.core.notices import Notice, Tone
from kiosk.ui.keys import Key, KeyButton
from kiosk.ui.palette import EMBLEM, TEAM_TEXT
from kiosk.ui.screen import BoothScreen
from kiosk.ui.widgets.choices import Choice, Choices
from scanner.scans import Scan


class PlayersScreen(BoothScreen):
    """This screen offers the games, and is home while the laptop is left to players."""

    HEADING = "Games"
    KEYS = [Key("F5", "Play", "play", primary=True, in_row=False)]
    DEFAULT_CSS = """
    PlayersScreen #body { align: center middle; }
    PlayersScreen #games { width: 64; height: auto; }
    PlayersScreen #games > Static { text-align: center; }
    PlayersScreen #logo { text-style: bold; }
    PlayersScreen Choices, PlayersScreen Choices:focus { margin: 1 0; padding: 1 2; }
    PlayersScreen #games KeyButton { width: 100%; height: 3; margin: 1 0 0 0; }
    """

    def __init__(self, games: Callable[[], Sequence[Destination]]) -> None:
        super().__init__()
        self._games = games
        self._shown: Sequence[Destination] = ()

    def body(self) -> ComposeResult:
        heroes, villains = ((EMBLEM[team], TEAM_TEXT[team]) for team in Team)
        with Center(), Vertical(id="games"):
            yield Static(Content.assemble(heroes, f"  {self.booth.ledger.name}  ", villains), id="logo")
            yield Choices[Destination]()
            yield Static("Left in the middle of a game? Pick it, and resume.", classes="muted")
            yield from map(KeyButton, self.KEYS)

    def on_mount(self) -> None:
        self.log_changed()

    def log_changed(self) -> None:
        """The lead may change the games on offer from another laptop."""
        if (games := self._games()) != self._shown:
            self._shown = games
            self.query_one(Choices).offer([Choice(game.title, game.blurb, game) for game in games])
            self._greet(aloud=False)

    def on_screen_resume(self) -> None:
        self._greet(aloud=True)

    def _greet(self, *, aloud: bool) -> None:
        if self._shown:
            self.tell(Notice(Tone.NEUTRAL, "Pick a game", "Use the arrow keys and F5, or click."), aloud=aloud)
        else:
            self.tell(Notice(Tone.NEUTRAL, "No game is on offer just now", "Ask at the staff's desk."), aloud=aloud)

    def scanned(self, scan: Scan) -> None:
        self.tell(Notice(Tone.WARNING, "Pick a game first", "To count cards for your team, go to the staff's desk."))

    def action_play(self) -> None:
        self.query_one(Choices).action_select()

    def on_choices_chosen(self, chosen: Choices.Chosen) -> None:
        self.app.call_later(self.kiosk.guard.visit, chosen.value)

    def action_back(self) -> None:
        """There is nothing behind this screen."""
