"""The dialogs of 'TV and closing'."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Input, Static

from engine.errors import BoothError
from kiosk.booth.scoreboard import Mode
from kiosk.palette import TONE
from kiosk.screens.base import Dialog
from kiosk.screens.ceremony_words import MODES
from kiosk.widgets.choices import Choice, Choices
from kiosk.widgets.key_button import KeyButton
from kiosk.wording import Tone


class Prompt(Dialog[None]):
    """Asks for one line and hands it to `use`. If that refuses, it says why and keeps what was typed."""

    BINDINGS = [("f5", "use")]

    def __init__(self, title: str, detail: str, verb: str, use: Callable[[str], None], value: str = "") -> None:
        super().__init__()
        self._words = title, detail, verb, value
        self._use = use

    def compose(self) -> ComposeResult:
        title, detail, verb, value = self._words
        with Vertical(classes="dialog wide"):
            yield Static(Content(title), classes="heading")
            yield Static(Content(detail))
            yield Input(value, select_on_focus=False)
            yield Static(id="refusal")
            with Horizontal(classes="buttons"):
                yield KeyButton("Esc", "Go back", "close")
                yield KeyButton("F5", verb, "use", classes="primary")

    def action_use(self) -> None:
        try:
            if self.is_active:
                self._use(self.query_one(Input).value)
                self.answer(None)
        except (BoothError, OSError) as error:
            self.query_one("#refusal", Static).update(Content.styled(str(error), TONE[Tone.REFUSED]))


class ModeDialog(Dialog[Mode]):
    """A choice and not a cycle: passing through 'exact' would give the totals away."""

    BINDINGS = [("f5", "choose")]

    def __init__(self, mode: Mode) -> None:
        super().__init__()
        self._mode = mode

    def compose(self) -> ComposeResult:
        choices = Choices([Choice(mode.title(), MODES[mode], mode) for mode in Mode])
        choices.highlighted = list(Mode).index(self._mode)
        with Vertical(classes="dialog wide"):
            yield Static("What should every TV show?", classes="heading")
            yield choices
            with Horizontal(classes="buttons"):
                yield KeyButton("Esc", "Go back", "close")
                yield KeyButton("F5", "Show", "choose", classes="primary")

    def action_choose(self) -> None:
        self.query_one(Choices).action_select()

    def on_choices_chosen(self, chosen: Choices.Chosen) -> None:
        self.answer(chosen.value)
