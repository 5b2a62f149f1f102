"""What players see when the event cannot be opened."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.widgets import Static

from kiosk.core.notices import Notice, Tone
from kiosk.ui.keys import Key
from kiosk.ui.screen import BoothScreen


class OutOfOrderScreen(BoothScreen):
    """Stands in front of the rebuilding, which shows the laptop's files and so needs the PIN."""

    HEADING = "Games"
    KEYS = [Key("F5", "For staff: repair the event", "repair", primary=True)]
    DEFAULT_CSS = "OutOfOrderScreen #said { height: 1fr; padding: 1 0; }"

    def __init__(self, repair_screen: Callable[[], BoothScreen]) -> None:
        super().__init__()
        self._repair_screen = repair_screen

    def body(self) -> ComposeResult:
        yield Static(
            "This laptop's copy of the event is damaged or gone. The games return once it is repaired.", id="said"
        )

    def on_screen_resume(self) -> None:
        self.tell(Notice(Tone.WARNING, "No games just now", "Please tell the staff."), aloud=False)

    def action_repair(self) -> None:
        async def repair() -> None:
            await self.app.push_screen(self._repair_screen())

        self.kiosk.guard.with_pin("Repair the event", repair)

    def action_back(self) -> None:
        """There is nothing behind this screen."""
