from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from engine.tally.entries import short_id
from engine.words import shorten
from kiosk.booth.syncing import Offer
from kiosk.screens.base import Dialog
from kiosk.widgets.choices import Choice, Choices
from kiosk.widgets.key_button import KeyButton
from kiosk.wording import when


class EventDialog(Dialog[str]):
    """Which of a folder's events. It answers with the id."""

    BINDINGS = [("f5", "pick")]

    def __init__(self, offers: list[Offer]) -> None:
        super().__init__()
        self._offers = offers

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog wide") as dialog:
            dialog.border_title = "Which event?"
            foundings = [(shorten(offer.name, 30), offer.founding) for offer in self._offers]
            yield Choices(
                [Choice(name, f"{short_id(f.id)}, made {when(f.wall)} on {f.station}", f.id) for name, f in foundings]
            )
            with Horizontal(classes="buttons"):
                yield KeyButton("Esc", "Cancel", "close")
                yield KeyButton("F5", "This one", "pick", classes="primary")

    def action_pick(self) -> None:
        self.query_one(Choices).action_select()

    def on_choices_chosen(self, chosen: Choices.Chosen) -> None:
        self.answer(chosen.value)
