"""The dialogs of 'TV and closing'."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Input, Static

from engine.errors import BoothError
from kiosk.core.notices import Tone
from kiosk.features.closing.ui.words import MODES
from kiosk.features.tv.scoreboard import Mode
from kiosk.ui.dialog import Dialog
from kiosk.ui.keys import KeyButton
from kiosk.ui.palette import TONE
from kiosk.ui.widgets.choices import Choice, Choices


class ReopenDialog(Dialog[None]):
    """Hands the reason to `reopen`. If that refuses, it says why and keeps what was typed."""

    BINDINGS = [("f5", "reopen")]

    def __init__(self, detail: str, reopen: Callable[[str], None]) -> None:
        super().__init__()
        self._detail = detail
        self._reopen = reopen

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog wide"):
            yield Static("Reopen?", classes="heading")
            yield Static(Content(self._detail))
            yield Input(placeholder="The reason, which is kept in the log")
            yield Static(id="refusal")
            with Horizontal(classes="buttons"):
                yield KeyButton("Esc", "Go back", "close")
                yield KeyButton("F5", "Reopen", "reopen", classes="primary")

    def action_reopen(self) -> None:
        try:
            if self.is_active:
                self._reopen(self.query_one(Input).value)
                self.answer(None)
        except BoothError as error:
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
