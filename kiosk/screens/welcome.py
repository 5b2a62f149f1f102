"""The first start, with no event yet."""

from textual.app import ComposeResult
from textual.containers import Center, Vertical
from textual.content import Content
from textual.widgets import Input, Static

from engine.cards import Team
from kiosk.booth.booth import Booth
from kiosk.palette import EMBLEM, TEAM_TEXT
from kiosk.screens.base import BoothScreen
from kiosk.widgets.key_button import KeyButton
from kiosk.wording import Notice, Tone


class WelcomeScreen(BoothScreen):
    HEADING = "Welcome"
    BINDINGS = [("f2", "practise"), ("f5", "create")]
    DEFAULT_CSS = """
    WelcomeScreen #body { align: center middle; }
    WelcomeScreen #start { width: 56; height: auto; }
    WelcomeScreen #start > Static { text-align: center; }
    WelcomeScreen #start KeyButton { width: 100%; height: 3; margin: 0 0 1 0; }
    WelcomeScreen #logo { margin-bottom: 1; text-style: bold; }
    """

    def body(self) -> ComposeResult:
        heroes, villains = ((EMBLEM[team], TEAM_TEXT[team]) for team in Team)
        with Center(), Vertical(id="start"):
            yield Static(Content.assemble(heroes, "  C A R D B O O T H  ", villains), id="logo")
            yield KeyButton("F2", "Practise: no cards or devices needed", "practise", classes="primary")
            yield Input(placeholder="The new event's name", max_length=120)
            yield KeyButton("F5", "Create a new event", "create")

    def on_mount(self) -> None:
        self.tell(Notice(Tone.NEUTRAL, "There is no event on this laptop yet", "New here? Start with practice."))

    def action_practise(self) -> None:
        self.app.call_later(self.kiosk.start_practice)

    def action_create(self) -> None:
        launch = self.kiosk.launch
        with self.explaining():
            Booth.found(launch.event, launch.laptop, self.query_one(Input).value).close()
            self.app.call_later(self.kiosk.open_event)

    def action_back(self) -> None:
        """There is nothing behind this screen."""
