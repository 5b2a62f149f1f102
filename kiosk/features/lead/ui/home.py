"""The front page of the lead's desk."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from textual.app import ComposeResult

from engine.cards import Card
from kiosk.core.booth import Booth
from kiosk.core.notices import Notice, Tone
from kiosk.core.reports import Report
from kiosk.core.samples import sample_cards
from kiosk.features.access.pin import set_pin, stored_pin
from kiosk.features.access.ui.pin_dialogs import ChoosePin
from kiosk.features.lead import charts
from kiosk.features.lead.ui import lists
from kiosk.features.lead.ui.page import ReportPage
from kiosk.features.lead.ui.stories import Watching
from kiosk.ui.dialogs import Question
from kiosk.ui.keys import Key
from kiosk.ui.widgets.choices import Choice, Choices


class LeadScreen(Watching):
    """The front page of the lead's desk: the totals by source, and the way to every other page."""

    HEADING = "Lead's desk"
    GUIDE = (
        "Scan a card or a pass to look it up",
        "Or type its code or a visit's id, and Enter. Leaving locks the desk.",
    )
    KEYS = [Key("F5", "Open", "pick")]
    PICKING = False
    DEFAULT_CSS = """
    LeadScreen Listing { height: 4; margin-bottom: 1; }
    LeadScreen Choices, LeadScreen Choices:focus { height: 1fr; max-height: 100%; }
    LeadScreen.-tall Choices { padding: 1 1; }
    """

    def middle(self) -> ComposeResult:
        def page(kind: type[ReportPage], blurb: str) -> Choice[Callable[[], object]]:
            return Choice(kind.HEADING, blurb, lambda: self.app.push_screen(kind()))

        yield from super().middle()
        yield Choices[Callable[[], object]](
            [
                page(lists.VisitsPage, "Undo one, or move it to the other team"),
                page(lists.ConflictsPage, "Award a card that was counted twice"),
                page(lists.BatchesPage, "Void, strike or restore sheets or a whole box"),
                page(lists.DesignsPage, "Correct a name or a value"),
                page(lists.ExtrasPage, "Give a bonus, or count by value"),
                page(lists.CorrectionsPage, "Who changed what, and why"),
                page(lists.ChartsPage, "Points by hour, batches, refused scans"),
                page(lists.LadderPage, "The top players. Find or void a pass"),
                Choice("Players' mode", "Leave this laptop to players, for games only", self._leave_to_players),
                Choice("Change the PIN", "On every laptop", self._change_pin),
            ]
        )

    def report(self, booth: Booth) -> Report[Any]:
        return charts.sources(booth)

    def sample_cards(self) -> Sequence[Card]:

        return sample_cards(self.booth, 1, used=True) or sample_cards(self.booth, 1)

    def on_choices_chosen(self, chosen: Choices.Chosen) -> None:
        if self.is_active:
            chosen.value()

    def _leave_to_players(self) -> None:
        detail = "It will offer games only, even after a restart. To end that, press F9 and give the PIN."
        question = Question("Leave this laptop to players?", detail, "Players' mode")
        self.ask(question, lambda _: self.kiosk.guard.leave_to_players())

    def _change_pin(self) -> None:
        changed = Notice(Tone.DONE, "√ The PIN is changed", "Other laptops get it with their next sync.")
        self.ask(
            ChoosePin(partial(set_pin, self.booth, replacing=stored_pin(self.booth))), lambda _: self.tell(changed)
        )
