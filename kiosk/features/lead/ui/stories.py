"""One card, pass or visit: its history, and what a lead can do about it."""

from collections.abc import Sequence
from typing import Any

from engine import codes
from engine.cards import Card, Team
from engine.errors import BoothError
from engine.store.queries.history import History
from engine.tally.entries import Visit
from engine.tally.ladder import Pass
from kiosk.core import lookup
from kiosk.core.booth import Booth
from kiosk.core.reports import Report
from kiosk.features.lead import lists, players, proposals
from kiosk.features.lead.ui import forms
from kiosk.features.lead.ui.page import ReportPage
from kiosk.ui.jobs import run_job, with_own_booth
from kiosk.ui.keys import Key, KeyButton
from scanner.scans import Look, Scan, Sighting, Source


def story_page(found: lookup.Found) -> ReportPage:
    if isinstance(found, Pass):
        return PassPage(found.code)
    return CardPage(found.code) if isinstance(found, Card) else VisitPage(found.id)


class LookUpPage(ReportPage):
    """A page where a scan, or a typed id, opens its card or visit."""

    def scanned(self, scan: Scan) -> None:
        with self.explaining("Not found"):
            self.open(lookup.look_up(self.booth, scan.text))

    def entered(self, text: str) -> bool:
        if codes.shaped(text):  # a slip in a card's code stays on the line
            return False
        self.scanned(Scan(text.strip(), Source.TYPED))
        return True

    def open(self, found: lookup.Found) -> None:
        self.app.push_screen(story_page(found))


class Watching(LookUpPage):
    """A page where the camera looks a card up too."""

    def looked(self, look: Look, fresh: Sequence[Sighting]) -> None:
        if len(look.sightings) == len(fresh) == 1:  # of several, none is the one that is meant
            self.kiosk.presence.set_aside([fresh[0].text])
            self.scanned(fresh[0].scan)


class CardPage(Watching):
    """Shows one card and its history, and corrects it."""

    HEADING = "Card"
    GUIDE = ("One card and its history", "Scan another to look that one up.")
    KEYS = [
        Key("F2", "Void/restore", "rule"),
        Key("F3", "Award", "award"),
        Key("F4", "Design", "amend"),
        Key("F6", "Lift flag", "lift"),
        Key("F5", "Its visit", "visit"),
    ]

    def __init__(self, code: str) -> None:
        super().__init__()
        self._code = code

    @property
    def card(self) -> Card:
        return self.booth.require_card(self._code)

    def report(self, booth: Booth) -> Report[Any]:
        return lists.card_story(booth, self._code)

    def show(self, report: Report[Any]) -> None:
        super().show(report)
        now = self.booth.ledger.standing(self._code)
        self.query_one("#f3").display = len(lookup.claimants(self.booth, self._code)) > 1
        self.query_one("#f6").display = now.flagged
        self.query_one("#f5").display = now.ever_counted

    def open(self, found: lookup.Found) -> None:
        self.app.switch_screen(story_page(found))

    def action_rule(self) -> None:
        with self.explaining():
            self.fill_in(forms.rule_on_card(self.card, lookup.batch_of(self.booth, self.card)))

    def action_award(self) -> None:
        with self.explaining():
            if len(visits := lookup.claimants(self.booth, self._code)) > 1:
                self.fill_in(forms.award(self.card, visits, self.booth.ledger.teams))

    def action_amend(self) -> None:
        async def ask() -> None:
            with self.explaining():
                design = await run_job(with_own_booth(self.booth, lambda booth: lookup.find_design(booth, self._code)))
                self.fill_in(forms.amend(design))

        self.run_worker(ask())

    def action_lift(self) -> None:
        with self.explaining():
            self.propose(proposals.lift([self.card]))

    def action_visit(self) -> None:
        """That of the row that is picked, or else the latest."""
        entries = [self.picked, *reversed(self.shown.items)] if self.shown and self.picked else []
        if entry := next((entry for entry in entries if isinstance(entry.payload, Visit)), None):
            self.app.push_screen(VisitPage(entry.id))


class PassPage(Watching):
    """Shows one pass with its record and its visits, and voids or restores it."""

    HEADING = "Pass"
    GUIDE = ("One pass and its visits", "Scan another to look that one up.")
    KEYS = [Key("F2", "Void/restore", "rule"), Key("F5", "Open the visit", "visit")]

    def __init__(self, code: str) -> None:
        super().__init__()
        self._code = code

    def report(self, booth: Booth) -> Report[Any]:
        return players.pass_story(booth, self._code)

    def open(self, found: lookup.Found) -> None:
        self.app.switch_screen(story_page(found))

    def action_rule(self) -> None:
        with self.explaining():
            self.propose(players.void_or_restore(self.booth.require_pass(self._code, even_void=True)))

    def action_visit(self) -> None:
        if self.picked:
            self.app.push_screen(VisitPage(self.picked))


class Correcting(LookUpPage):
    """A page where a visit, a bonus or a count by value can be undone or moved."""

    @property
    def visit_id(self) -> str | None:
        raise NotImplementedError

    def action_undo(self) -> None:
        with self.explaining():
            if self.visit_id:
                self.propose(proposals.undo(self.booth, self.booth.ledger.visit_or_extra(self.visit_id)))

    def action_move(self) -> None:
        with self.explaining():
            if self.visit_id:
                visit = self.booth.ledger.visit_or_extra(self.visit_id)
                teams = set(History(self.booth.log).teams_in(visit.id).values()) or {visit.team}
                if len(teams) > 1:
                    self.fill_in(forms.move_split(visit, self.booth.ledger.teams))
                else:
                    self.propose(proposals.move(self.booth, visit, teams.pop().other))

    def action_open(self) -> None:
        if self.visit_id:
            self.app.push_screen(VisitPage(self.visit_id))


class VisitPage(Correcting):
    """Shows one visit, with its cards and its history."""

    HEADING = "Visit"
    GUIDE = ("One count and its history", "To move only some cards, select each with F2. Then press F8.")
    KEYS = [
        Key("F2", "Select", "tick"),
        Key("F7", "Undo", "undo"),
        Key("F8", "Move all", "move"),
        Key("F5", "Open the card", "card"),
    ]

    def __init__(self, visit_id: str) -> None:
        super().__init__()
        self._visit = visit_id
        self._ticked: dict[str, Team] = {}  # each card's team when it was selected

    @property
    def visit_id(self) -> str:
        return self._visit

    def report(self, booth: Booth) -> Report[Any]:
        return lists.visit_story(booth, self._visit, self._ticked)

    def show(self, report: Report[Any]) -> None:
        super().show(report)
        self.query_one("#f2").display = self.query_one("#f5").display = bool(report.items)
        teams = History(self.booth.log).teams_in(self._visit)
        for code in [code for code, team in self._ticked.items() if teams[codes.key(code)] is not team]:
            del self._ticked[code]  # it has been moved
        self.query_one("#f8", KeyButton).relabel(f"Move {len(self._ticked) or 'all'}")

    def action_tick(self) -> None:
        with self.explaining():
            if self.picked and not self._ticked.pop(self.picked, None):
                self._ticked[self.picked] = self.booth.ledger.holder(self.picked, self._visit).team
            self.log_changed()

    def action_move(self) -> None:
        if not self._ticked:
            super().action_move()
            return
        with self.explaining():
            if len(teams := set(self._ticked.values())) > 1:
                raise BoothError("The selected cards score for different teams. Select one team's cards at a time.")
            cards = [*map(self.booth.require_card, self._ticked)]
            self.propose(proposals.move(self.booth, self.booth.ledger.visit(self._visit), teams.pop().other, cards))

    def action_card(self) -> None:
        with self.explaining("Not found"):
            if self.picked:
                self.open(self.booth.require_card(self.picked))
