"""Asking for the desk's name."""

from dataclasses import replace

from kiosk.core.laptop import LONGEST_DESK_NAME
from kiosk.features.station.naming import rename_desk
from kiosk.ui.form import Form
from kiosk.ui.widgets.bars import TopBar
from kiosk.ui.widgets.field import Field

NOTE = "Visits and corrections carry both names, in the export too. Use ↑ ↓."


class NameDialog(Form[None]):
    """Renames the desk. It needs no PIN, so that a volunteer can sign on."""

    def __init__(self) -> None:
        named = self.booth.laptop.desk_name()
        on_shift = Field("On shift", named.on_shift, hint="a first name, or nobody", longest=LONGEST_DESK_NAME)
        desk = Field("Desk", named.name, longest=LONGEST_DESK_NAME)
        super().__init__("Name this desk", [on_shift, desk], "Save", self._save, NOTE)

    def _save(self, on_shift: str, name: str) -> None:
        rename_desk(self.booth, name, on_shift)
        if not self.kiosk.practising:
            self.kiosk.launch = replace(self.kiosk.launch, laptop=self.booth.laptop)
        for screen in self.app.screen_stack:
            for bar in screen.query(TopBar):
                bar.show_place()
