from textual.content import Content
from textual.widgets import Button


class KeyButton(Button, can_focus=False):
    """A button that shows its key and runs one of its screen's actions. With no focus, no reader can press it."""

    DEFAULT_CSS = """
    KeyButton.-style-default {
        width: auto;
        min-width: 0;
        margin-right: 1;
        background: $panel;
        &:hover { background: $panel-lighten-2; }
        &:disabled { background: $surface; }
        &.primary { background: $success; color: $background; }
        &.primary:hover { background: $success-lighten-1; }
    }
    """

    def __init__(self, key: str, words: str, action: str, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(action=f"screen.{action}", id=id, classes=classes, compact=True)
        self._key = key
        self.relabel(words)

    def relabel(self, words: str) -> None:
        label = Content.assemble((f"{self._key} " if self._key else "", "not bold"), words)
        if label != self.label:
            # A layout pass is slow, and only a button as wide as its words needs one.
            self.set_reactive(Button.label, label)
            self.refresh(layout=self.styles.is_auto_width)
