"""Asking for the desk's name."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.widgets import Static

from engine.errors import BoothError
from kiosk.core.laptop import LONGEST_DESK_NAME
from kiosk.features.station.naming import rename_desk
from kiosk.ui.dialog import Dialog
from kiosk.ui.keys import GO_BACK, Key
from kiosk.ui.widgets.bars import TopBar
from kiosk.ui.widgets.field import Field

NOTE = "Visits and corrections carry both names, in the export too. Use ↑ ↓.\n"


class NameDialog(Dialog[None]):
    """This dialog renames the desk. It needs no PIN, so that a volunteer can sign on."""

    KEYS = [GO_BACK, Key("F5", "Save", "save", primary=True)]
    BINDINGS = [("up", "app.focus_previous"), ("down", "app.focus_next")]

    def __init__(self) -> None:
        super().__init__("Name this desk")

    def body(self) -> ComposeResult:
        named = self.booth.laptop.desk_name()
        yield Static(NOTE, classes="muted")
        yield Field("On shift", named.on_shift, hint="a first name, or nobody", longest=LONGEST_DESK_NAME)
        yield Field("Desk", named.name, longest=LONGEST_DESK_NAME)
        yield Static(classes="trouble")

    def action_save(self) -> None:
        on_shift, name = (field.value for field in self.query(Field))
        try:
            rename_desk(self.booth, name, on_shift)
        except (BoothError, OSError) as error:
            self.complain(str(error))
            return
        if not self.kiosk.practising:
            self.kiosk.launch = replace(self.kiosk.launch, laptop=self.booth.laptop)
        for screen in self.app.screen_stack:
            for bar in screen.query(TopBar):
                bar.show_place()
        self.answer(None)
