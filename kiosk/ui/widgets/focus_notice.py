from textual.content import Content
from textual.timer import Timer
from textual.widget import Widget

from kiosk.core.notices import Tone
from kiosk.ui.palette import INK, TONE

LINGER = 0.5  # seconds. The click that brings the focus back must land before the screen moves under it.
LARGE = """\
▀█▀ █ █ █▀█ █ █▄ █ █▀▀   █▀▀ █   █▀▀ █▀▀ █   █ █ █ █▀▀ █▀█ █▀▀
 █  ▀█▀ █▀▀ █ █ ▀█ █ █   █▀▀ █   ▀▀█ █▀▀ █ █ █ █▀█ █▀▀ █▀▄ █▀▀
 ▀   ▀  ▀   ▀ ▀  ▀ ▀▀▀   ▀▀▀ ▀▀▀ ▀▀▀ ▀▀▀  ▀ ▀  ▀ ▀ ▀▀▀ ▀ ▀ ▀▀▀"""
WORDS = "The reader is typing elsewhere. Click this window, and scan again."


class FocusNotice(Widget):
    """Shows while another window has the keyboard. It takes room of its own, so it covers nothing."""

    DEFAULT_CSS = "FocusNotice { display: none; height: auto; text-align: center; text-wrap: nowrap; }"

    _hiding: Timer | None = None

    def on_mount(self) -> None:
        self.styles.color, self.styles.background = TONE[Tone.WARNING], INK
        self.display = not self.app.app_focus
        self.watch(self.app, "app_focus", self._follow, init=False)

    def render(self) -> Content:
        return Content.styled(f"{LARGE}\n{WORDS}", "bold")

    def _follow(self, focused: bool) -> None:
        if self._hiding:
            self._hiding.stop()
        if focused:
            self._hiding = self.set_timer(LINGER, lambda: setattr(self, "display", False))
        else:
            self.display = True
