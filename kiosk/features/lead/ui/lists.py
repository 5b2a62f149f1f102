"""The lead's lists and charts."""

from dataclasses import replace
from typing import Any

from textual.app import ComposeResult
from textual.widgets import Input

from engine.words import clean_line
from kiosk.core import lookup
from kiosk.core.booth import Booth
from kiosk.core.reports import Report
from kiosk.features.lead import charts, lists, players
from kiosk.features.lead.ui import forms
from kiosk.features.lead.ui.page import FAR
from kiosk.features.lead.ui.stories import CardPage, Correcting, LookUpPage
from kiosk.ui.keys import Key
from kiosk.ui.widgets.field import Field


class VisitsPage(Correcting):
    """Lists the visits, and undoes or moves one."""

    HEADING = "Visits"
    GUIDE = ("Pick a visit", "Or scan one of its cards, or type its id and Enter.")
    KEYS = [Key("F7", "Undo", "undo"), Key("F8", "Move to the other team", "move"), Key("F5", "Open", "open")]

    @property
    def visit_id(self) -> str | None:
        return self.picked

    def report(self, booth: Booth) -> Report[Any]:
        return lists.visits(booth)


class ExtrasPage(Correcting):
    """Lists bonuses and counts by value, and enters new ones."""

    HEADING = "Extra points"
    GUIDE = ("Points that no scanned card stands behind", "Every report shows them apart.")
    KEYS = [
        Key("F2", "Give a bonus", "bonus"),
        Key("F3", "Count by value", "by_value"),
        Key("F7", "Undo", "undo"),
        Key("F8", "Move", "move"),
        Key("F5", "Open", "open"),
    ]

    @property
    def visit_id(self) -> str | None:
        return self.picked.id if self.picked else None

    def report(self, booth: Booth) -> Report[Any]:
        return lists.extras(booth)

    def action_bonus(self) -> None:
        self.fill_in(forms.bonus(self.booth.ledger.teams))

    def action_by_value(self) -> None:
        self.fill_in(forms.by_value(self.booth.ledger.teams))


class CorrectionsPage(LookUpPage):
    """Lists who changed what, and why."""

    HEADING = "Corrections"
    GUIDE = ("Who changed what", "From every laptop that has synced with this one.")

    def report(self, booth: Booth) -> Report[Any]:
        return lists.corrections(booth)


class ConflictsPage(LookUpPage):
    """Lists the cards that were counted twice, and awards them."""

    HEADING = "Conflicts"
    GUIDE = ("Cards that were counted twice", "Each scores once, for its first visit, unless you award it to another.")
    KEYS = [Key("F3", "Award the card", "award"), Key("F5", "Open the card", "open")]

    def report(self, booth: Booth) -> Report[Any]:
        return lists.conflicts(booth)

    def action_award(self) -> None:
        with self.explaining():
            if self.picked and (visits := lookup.claimants(self.booth, self.picked)):
                self.fill_in(forms.award(self.booth.require_card(self.picked), visits, self.booth.ledger.teams))

    def action_open(self) -> None:
        if self.picked:
            self.app.push_screen(CardPage(self.picked))


class BatchesPage(LookUpPage):
    """Lists the batches, and voids, strikes or restores their sheets."""

    HEADING = "Batches"
    GUIDE = ("Pick a batch", "Or scan a card to reach its sheet and its batch.")
    KEYS = [Key("F5", "Void, strike or restore", "rule")]

    def report(self, booth: Booth) -> Report[Any]:
        return charts.batches(booth)

    def action_rule(self) -> None:
        if self.picked:
            self.fill_in(forms.rule_on_batch(self.picked.batch))


class FindingPage(LookUpPage):
    """A page whose field narrows the list to the names that hold what is typed."""

    DEFAULT_CSS = "FindingPage #body Field { margin: 1 0; }"

    def middle(self) -> ComposeResult:
        yield Field("Find")
        yield from super().middle()

    def show(self, report: Report[Any]) -> None:
        wanted = clean_line(self.query_one(Input).value).casefold()
        super().show(replace(report, items=[each for each in report.items if wanted in each.name.casefold()]))

    def on_input_changed(self) -> None:
        if self.shown:
            self.show(self.shown)


class DesignsPage(FindingPage):
    """Finds a design, and corrects its name or value."""

    HEADING = "Designs"
    GUIDE = ("Pick the design that has a wrong name or value", "Type part of its name to find it.")
    KEYS = [Key("F5", "Correct", "amend")]

    def report(self, booth: Booth) -> Report[Any]:
        return lists.designs(booth)

    def action_amend(self) -> None:
        if self.picked:
            self.fill_in(forms.amend(self.picked))


class PassesPage(FindingPage):
    """Finds a pass by its name, since a lost one cannot be scanned."""

    HEADING = "Find a pass"
    GUIDE = ("Pick a pass, to see its record or void it", "Type part of its name to find it, or scan it.")
    KEYS = [Key("F5", "Open", "open")]

    def report(self, booth: Booth) -> Report[Any]:
        return players.passes(booth)

    def action_open(self) -> None:
        if self.picked:
            self.open(self.picked)


class LadderPage(LookUpPage):
    """Shows the collectors or the duellists, best first."""

    HEADING = "Ladder"
    GUIDE = ("The players with a pass, best first", "Scan a pass to see its record. ↑ ↓ scroll.")
    LADDERS = (players.collectors, players.duellists)
    KEYS = [Key("F2", "Collectors", "ladder(0)"), Key("F3", "Duellists", "ladder(1)"), Key("F5", "Find a pass", "find")]
    PICKING = False
    _ladder = 0

    def report(self, booth: Booth) -> Report[Any]:
        return self.LADDERS[self._ladder](booth)

    def action_ladder(self, number: int) -> None:
        self._ladder = number
        self.action_step(-FAR)
        self.log_changed()

    def action_find(self) -> None:
        self.app.push_screen(PassesPage())


class ChartsPage(LookUpPage):
    """Shows one of the lead's charts at a time."""

    HEADING = "Charts"
    GUIDE = ("How the event is going", "The charts follow the counts. ↑ ↓ scroll.")
    CHARTS = (charts.hours, charts.batches, charts.refused)
    KEYS = [
        Key("F2", "Points by hour", "chart(0)"),
        Key("F3", "Batches", "chart(1)"),
        Key("F4", "Refused scans", "chart(2)"),
    ]
    PICKING = False
    _chart = 0

    def report(self, booth: Booth) -> Report[Any]:
        return replace(self.CHARTS[self._chart](booth), detail=None)

    def action_chart(self, number: int) -> None:
        self._chart = number
        self.action_step(-FAR)
        self.log_changed()
