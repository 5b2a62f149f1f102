"""Shows both teams as the desk does, and changes them."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from engine.cards import Team
from engine.emblems import Emblem
from engine.teams import Teams
from kiosk.core.booth import Booth
from kiosk.core.notices import Notice, Tone
from kiosk.features.teams.changing import change_teams, in_print, require_sole_holder
from kiosk.ui.form import Form, Line
from kiosk.ui.keys import BACK, Key
from kiosk.ui.screen import BoothScreen
from kiosk.ui.widgets.choices import Choice, Picker
from kiosk.ui.widgets.field import Field

PLACES = {Team.HEROES: "First", Team.VILLAINS: "Second"}
EMBLEMS = [Choice(f"{emblem.sign} {emblem.title()}", "", emblem) for emblem in Emblem]


class TeamsForm(Form[Teams]):
    """Both teams change at once, since their names and colours are checked against each other."""

    DEFAULT_CSS = "TeamsForm Field { margin-bottom: 0; }"

    def __init__(self, booth: Booth) -> None:
        def keep(name: str, colour: str, emblem: Emblem, name_2: str, colour_2: str, emblem_2: Emblem) -> Teams:
            first, second = Team
            names, colours = {first: name, second: name_2}, {first: colour, second: colour_2}
            return change_teams(booth, names, colours, {first: emblem, second: emblem_2})

        lines: list[Line] = []
        for team in Team:
            now = booth.ledger.teams[team]
            lines += [
                Field(f"{PLACES[team]} team", now.name, hint="such as Pirates"),
                Field("Its colour", now.colour, hint="such as teal or #7b2d8e"),
                Picker("Its emblem", EMBLEMS, now.emblem),
            ]
        note = "↑ ↓ pick a line. Type a colour as a name, such as teal, or as #7b2d8e."
        super().__init__("The two teams", lines, "Keep these", keep, note)


class TeamsScreen(BoothScreen):
    HEADING = "Teams"
    KEYS = [BACK, Key("F5", "Change", "change", primary=True)]
    DEFAULT_CSS = """
    TeamsScreen #both { height: 1fr; margin: 1 0; }
    TeamsScreen #both Static {
        width: 1fr; height: 100%; margin: 0 1; color: white; text-style: bold; text-align: center;
        content-align: center middle;
    }
    """

    def body(self) -> ComposeResult:
        yield Horizontal(*(Static(id=team) for team in Team), id="both")

    def on_mount(self) -> None:
        next_step = "Do it before you print. Every screen, the TV and all that is printed will follow."
        self.tell(Notice(Tone.NEUTRAL, "Name your two teams", next_step), aloud=False)
        self.log_changed()

    def log_changed(self) -> None:
        for team in Team:
            style, panel = self.booth.ledger.teams[team], self.query_one(f"#{team}", Static)
            panel.styles.background = style.fill
            panel.update(Content(f"{style.badge}\n\n{style.emblem.title()} on {style.colour}"))

    def action_change(self) -> None:
        before = self.booth.ledger.teams

        def changed(teams: Teams) -> None:
            self.kiosk.follow_log()
            if teams != before:
                self.tell(Notice(Tone.DONE, f"√ {teams.title}", in_print(before, teams)))

        with self.explaining():
            require_sole_holder(self.booth)
            self.ask(TeamsForm(self.booth), changed)
