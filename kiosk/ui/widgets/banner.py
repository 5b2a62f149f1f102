from textual.content import Content
from textual.widget import Widget

from engine.words import clean_text
from kiosk.core.notices import Notice, Tone
from kiosk.ui.palette import INK, MUTED, PAPER, TONE


class Banner(Widget):
    """What just happened and what to do next, in a colour that reads from the corner of an eye."""

    DEFAULT_CSS = """
    Banner { height: auto; min-height: 2; max-height: 5; padding: 0 1; background: $surface; }
    """

    notice = Notice(Tone.NEUTRAL, "")

    def show(self, notice: Notice) -> None:
        # Laying the screen out again is slow, so it is done only when the height may change.
        wraps = any(
            len(f"{n.headline}\n{n.next_step}".splitlines()) > 2 or self._too_wide(n) for n in (notice, self.notice)
        )
        self.notice = notice
        self.styles.background = None if notice.tone is Tone.NEUTRAL else TONE[notice.tone]
        self.refresh(layout=wraps)

    def render(self) -> Content:
        strong, plain = (PAPER, MUTED) if self.notice.tone is Tone.NEUTRAL else (INK, INK)
        headline = Content.styled(clean_text(self.notice.headline), f"bold {strong}").truncate(
            self._width, ellipsis=True
        )
        return Content.assemble(headline, "\n", (clean_text(self.notice.next_step), plain))

    def _too_wide(self, notice: Notice) -> bool:
        return Content(notice.next_step).cell_length > self._width

    @property
    def _width(self) -> int:
        """Asking for `size` during a layout pass would start another."""
        return max(0, self.outer_size.width - self.styles.gutter.width) or 80
