from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from kiosk.core.notices import Tone
from kiosk.ui.dialog import Dialog
from kiosk.ui.keys import Key
from kiosk.ui.palette import INK, MUTED, TONE

CAPS = [f"F{number}" for number in range(1, 10)]
HOW = (
    "Press F1 to F9. Each lights up when it reaches the kiosk.\n\n"
    "If a key changes the volume or the brightness, hold Fn while you press it. To do without Fn, try Fn and Esc "
    "together, or on a Mac choose standard function keys in System Settings, Keyboard."
)


class KeyTest(Dialog[None]):
    """Shows which F keys arrive. On most laptops they are media keys unless Fn is held."""

    KEYS = [Key("Esc", "Close", "close"), *(Key(cap, "", f"light('{cap}')", in_row=False) for cap in CAPS)]

    def __init__(self) -> None:
        super().__init__("Test the F keys")
        self._arrived: set[str] = set()

    def body(self) -> ComposeResult:
        yield Static(f"{HOW}\n")
        yield Static(self._lights(), id="lights")

    def action_light(self, cap: str) -> None:
        self._arrived.add(cap)
        self.query_one("#lights", Static).update(self._lights())

    def _lights(self) -> Content:
        lit = f"bold {INK} on {TONE[Tone.GOOD]}"
        keys = [(f" ● {cap} ", lit) if cap in self._arrived else (f" ○ {cap} ", MUTED) for cap in CAPS]
        result = "All the F keys work." if len(self._arrived) == len(CAPS) else f"{len(self._arrived)} of {len(CAPS)}"
        return Content(" ").join(Content.styled(*key) for key in keys) + f"\n\n{result}"
