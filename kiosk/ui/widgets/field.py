"""A labelled line to type in."""

from textual.containers import Horizontal
from textual.widgets import Input, Static

from kiosk.ui.widgets.choices import Picker


class Field(Horizontal):
    """One line of a form, for typing. It lines up with a `Picker`."""

    DEFAULT_CSS = f"""
    Field {{ height: 1; margin-bottom: 1; }}
    Field Static {{ width: {Picker.LABEL_WIDTH}; padding-left: 2; text-style: bold; }}
    Field Input, Field Input:focus {{ width: 1fr; background: $panel; }}
    """

    def __init__(self, label: str, value: str = "", *, hint: str = "", longest: int = 200) -> None:
        self._input = Input(value, placeholder=hint, max_length=longest, compact=True, select_on_focus=bool(value))
        super().__init__(Static(label), self._input)

    @property
    def value(self) -> str:
        return self._input.value
