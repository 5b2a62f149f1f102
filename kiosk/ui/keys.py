"""The keys that work a screen, and their buttons. No letter, digit or Enter is ever one: most readers type."""

from dataclasses import dataclass

from textual.content import Content
from textual.events import Click
from textual.widgets import Button

# What a `Key` may be, by the name on its cap and by Textual's.
KEY_NAMES = {
    "Esc": "escape",
    "Del": "delete,backspace",  # a Mac's delete key is Backspace
    "↑": "up",
    "↓": "down",
    "←": "left",
    "→": "right",
    "PgUp": "pageup",
    "PgDn": "pagedown",
} | {f"F{number}": f"f{number}" for number in range(1, 13)}


@dataclass(frozen=True)
class Key:
    """A key runs one of its screen's actions. The screen binds it, and draws its button."""

    cap: str
    words: str
    action: str
    primary: bool = False
    id: str | None = None  # of the button
    in_row: bool = True  # or the screen places the button itself, if it has one


BACK = Key("Esc", "Back", "back")
GO_BACK = Key("Esc", "Go back", "close")  # a dialog's
HELP_KEY = Key("F1", "Help", "help", in_row=False)
MENU = Key("F9", "Menu", "menu", in_row=False)
LAY_CARDS = Key("F12", "Lay cards", "lay_cards", primary=True, in_row=False)


class KeyButton(Button, can_focus=False, inherit_css=False):
    """A button that shows its key and runs one of its screen's actions.

    With no focus, no reader can press it. Textual's many rules for buttons are left out, as they slow every start.
    """

    DEFAULT_CSS = """
    KeyButton.-style-default {
        width: auto;
        height: auto;
        margin-right: 1;
        line-pad: 1;
        text-align: center;
        content-align: center middle;
        text-style: bold;
        color: $button-foreground;
        background: $panel;
        pointer: pointer;
        &:hover { background: $panel-lighten-2; }
        &.-active { tint: $background 30%; }
        &:disabled { background: $surface; text-opacity: 0.6; pointer: not-allowed; }
        &.primary { background: $success; color: $background; }
        &.primary:hover { background: $success-lighten-1; }
    }
    """

    def __init__(self, key: Key) -> None:
        super().__init__(action=f"screen.{key.action}", id=key.id)
        self._cap = key.cap
        self.set_class(key.primary, "primary")
        self.relabel(key.words)

    def on_click(self, click: Click) -> None:
        """The first half of a double click may have put this button under the pointer."""
        if click.chain == 2:
            click.prevent_default().stop()

    def relabel(self, words: str, cap: str | None = None) -> None:
        label = Content.assemble((f"{cap or self._cap} ", "not bold"), words)
        if label != self.label:
            # A layout pass is slow, and only a button as wide as its words needs one.
            self.set_reactive(Button.label, label)
            self.refresh(layout=self.styles.is_auto_width)
