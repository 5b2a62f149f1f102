"""What players see when the event cannot be opened."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.widgets import Static

from kiosk.core.notices import Notice, Tone
from kiosk.ui.keys import Key
from kiosk.ui.screen import BoothScreen


class OutOfOrderScreen(BoothScreen):
    """This screen stands in front of the rebuilding, which shows the laptop's files and so needs the PIN."""

    HEADING = "Games"
    KEYS = [Key("F5", "For staff: mend the event", "mend", primary=True)]
    DEFAULT_CSS = "OutOfOrderScreen #said { height: 1fr; padding: 1 0; }"

    def __init__(self, mending: Callable[[], BoothScreen]) -> None:
        super().__init__()
        self._mending = mending

    def body(self) -> ComposeResult:
        yield Static(
            "This laptop's copy of the event is damaged or gone. The games return once it is mended.", id="said"
        )

    def on_screen_resume(self) -> None:
        self.tell(Notice(Tone.WARNING, "No games just now", "Please tell the staff."), aloud=False)

    def action_mend(self) -> None:
        async def mend() -> None:
            await self.app.push_screen(self._mending())

        self.kiosk.guard.with_pin("Mend the event", mend)

    def action_back(self) -> None:
        """There is nothing behind this screen."""
