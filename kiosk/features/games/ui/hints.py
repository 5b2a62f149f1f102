"""The line that suggests a new player's next step."""

from dataclasses import dataclass

from textual.content import Content
from textual.widget import Widget

from kiosk.ui.palette import INK, MUTED, PAPER

HINT_COLOUR = "#5fe0d8"  # no team's, and no verdict's


@dataclass(frozen=True)
class Hint:
    """A hint suggests the next step, and says why."""

    step: str
    why: str


class HintLine(Widget):
    """Shows a hint. It keeps its room when it has none, so that the table does not jump."""

    DEFAULT_CSS = "HintLine { height: 2; }"

    hint: Hint | None = None

    def show(self, hint: Hint | None) -> None:
        self.hint = hint
        self.refresh()

    def render(self) -> Content:
        if not self.hint:
            return Content()
        label = Content.styled(" Hint ", f"bold {INK} on {HINT_COLOUR}")
        words = Content.assemble(label, " ", (self.hint.step, f"bold {HINT_COLOUR}"), " ", (self.hint.why, PAPER))
        if self.size.height == 1:
            words = words.truncate(self.size.width, ellipsis=True)
        lines = [line.rstrip() for line in words.wrap(max(1, self.size.width))]
        key = Content.styled("Del hides hints", MUTED)
        if lines[-1].cell_length + 2 + key.cell_length <= self.size.width:
            lines[-1] += Content("  ") + key
        elif len(lines) < self.size.height:
            lines.append(key)
        return Content("\n").join(lines)
