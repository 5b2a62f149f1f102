"""The dialogs of 'TV and closing'."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Input, Static

from engine.errors import BoothError
from kiosk.core.notices import Tone
from kiosk.features.closing.ui.words import MODES
from kiosk.features.tv.tv_score import Mode
from kiosk.ui.dialog import Dialog
from kiosk.ui.keys import GO_BACK, Key
from kiosk.ui.palette import TONE
from kiosk.ui.widgets.choices import Choice, Choices


class ReopenDialog(Dialog[None]):
    """This dialog hands a reason to `reopen`. If that refuses, it says why and keeps what was typed."""

    KEYS = [GO_BACK, Key("F5", "Reopen", "reopen", primary=True)]

    def __init__(self, detail: str, reopen: Callable[[str], None]) -> None:
        super().__init__("Reopen?")
        self._detail = detail
        self._reopen = reopen

    def body(self) -> ComposeResult:
        yield Static(Content(self._detail))
        yield Input(placeholder="The reason, which is kept in the log")
        yield Static(id="refusal")

    def action_reopen(self) -> None:
        try:
            if self.is_active:
                self._reopen(self.query_one(Input).value)
                self.answer(None)
        except BoothError as error:
            self.query_one("#refusal", Static).update(Content.styled(str(error), TONE[Tone.REFUSED]))


class ModeDialog(Dialog[Mode]):
    """This dialog picks the TV's mode. It is no cycle, since passing through 'exact' would give the totals away."""

    KEYS = [GO_BACK, Key("F5", "Show", "choose", primary=True)]

    def __init__(self, mode: Mode) -> None:
        super().__init__("What should every TV show?")
        self._mode = mode

    def body(self) -> ComposeResult:
        choices = Choices([Choice(mode.title(), MODES[mode], mode) for mode in Mode])
        choices.highlighted = list(Mode).index(self._mode)
        yield choices

    def action_choose(self) -> None:
        self.query_one(Choices).action_select()

    def on_choices_chosen(self, chosen: Choices.Chosen) -> None:
        self.answer(chosen.value)
