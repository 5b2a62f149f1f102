"""The questions that lead up to a correction."""

from collections.abc import Callable, Sequence
from typing import Any

from engine.cards import MAX_POINTS, Card, Team
from engine.store.queries.batches import Batches
from engine.store.queries.records import BatchRecord, DesignRecord
from engine.tally.standing import ExtraRecord, VisitRecord
from engine.teams import Teams
from engine.words import plural
from kiosk.core.booth import LONGEST_NAME, Booth
from kiosk.features.lead import extras, proposals
from kiosk.features.lead.effects import Proposal
from kiosk.features.lead.messages import visit_words
from kiosk.features.lead.proposals import MEASURES
from kiosk.ui.form import Form, Line
from kiosk.ui.jobs import with_own_booth
from kiosk.ui.widgets.choices import Choice, Choices, Picker
from kiosk.ui.widgets.field import Field

MEASURES_HELP = "\n".join(f"{measure.title():<9}{words}" for measure, words in MEASURES.items())


class ProposalForm(Form[Proposal]):
    """Asks for a correction's details. `build` is given a booth and each line's value, on another thread."""

    def __init__(self, heading: str, note: str, build: Callable[..., Proposal], *lines: Line) -> None:
        super().__init__(heading, lines, "See the effect", build, note)

    def submit(self, values: list[Any]) -> None:
        work = with_own_booth(self.booth, lambda booth: self.read(booth, *values))
        self.start_job(work, self.answer, lambda error: self.complain(str(error)))


def _measure() -> Picker[proposals.VoidAction]:
    return Picker("Do", [Choice(measure.title(), "", measure) for measure in MEASURES])


def _team(teams: Teams) -> Picker[Team]:
    return Picker("Team", [Choice(teams[team].badge, "", team) for team in Team])


def rule_on_card(card: Card, batch: BatchRecord) -> ProposalForm:
    def build(booth: Booth, measure: proposals.VoidAction, reach: str) -> Proposal:
        if reach == "card":
            return proposals.rule(measure, card.design.name, [card.code])
        if reach == "sheet":
            place = booth.require_card(card.code).sheet_index  # afresh, since a sync may have shifted it
            on_sheet = Batches(booth.log).codes_on(batch.id, range(place, place + 1))
            return proposals.rule(measure, f"sheet {card.sheet_name} of {batch.title}", on_sheet)
        return proposals.rule_on_batch(booth, measure, batch, None)

    reaches = [Choice("This card", "", "card"), Choice("Its sheet", "", "sheet"), Choice("Its batch", "", "batch")]
    heading = f"{card.design.name}, from sheet {card.sheet_name} of {batch.title}"
    return ProposalForm(heading, MEASURES_HELP, build, _measure(), Picker("To", reaches))


def rule_on_batch(batch: BatchRecord) -> ProposalForm:
    def build(booth: Booth, measure: proposals.VoidAction, sheets: str) -> Proposal:
        return proposals.rule_on_batch(booth, measure, batch, sheets.strip() or None)

    heading = f"{batch.title}: {plural(batch.cards, 'card')} on {plural(batch.sheets, 'sheet')}"
    return ProposalForm(
        heading, MEASURES_HELP, build, _measure(), Field("Sheets", hint="blank for all, or a list: 3, 7-9, 11-KPT")
    )


def rule_on_place(name: str) -> ProposalForm:
    def build(booth: Booth, measure: proposals.VoidAction) -> Proposal:
        return proposals.rule_on_place(booth, measure, name)

    return ProposalForm(f"The cards that went to {name}", MEASURES_HELP, build, _measure())


def award(card: Card, visits: Sequence[VisitRecord], teams: Teams) -> ProposalForm:
    choices = Choices([Choice(f"{n}.", visit_words(visit, teams), visit) for n, visit in enumerate(visits, 1)])
    note = "These visits counted it, earliest first. Pick the one that keeps it."
    return ProposalForm(
        f"Award {card.design.name}", note, lambda booth, visit: proposals.award(booth, card, visit), choices
    )


def move_split(visit: VisitRecord | ExtraRecord, teams: Teams) -> ProposalForm:
    note = "Its cards score for both teams. Pick the team that gets them all."
    return ProposalForm(
        f"Move {proposals.named(visit)}", note, lambda booth, team: proposals.move(booth, visit, team), _team(teams)
    )


def amend(design: DesignRecord) -> ProposalForm:
    def build(_: Booth, name: str, points: str | None = None) -> Proposal:
        return proposals.amend(design, name, None if points is None else extras.read_number(points, 0, MAX_POINTS))

    note = f"{plural(design.cards, 'card')} in {', '.join(batch.title for batch in design.batches)}."
    value = [] if design.points is None else [Field("Points", str(design.points))]
    return ProposalForm(f"Correct {design.name}", note, build, Field("Name", design.name, longest=LONGEST_NAME), *value)


def bonus(teams: Teams) -> ProposalForm:
    def build(booth: Booth, team: Team, points: str) -> Proposal:
        return proposals.bonus(booth, team, extras.read_number(points, 1, extras.MOST_POINTS))

    return ProposalForm(
        "Give a bonus", "← → pick the team, and ↓ leads to the points.", build, _team(teams), Field("Points")
    )


def by_value(teams: Teams) -> ProposalForm:
    def build(booth: Booth, team: Team, piles: str) -> Proposal:
        return proposals.by_value(booth, team, extras.read_piles(piles))

    note = "For cards with no QR code, or a paper tally.\n3x5 2x10 is three cards of 5 points and two of 10."
    return ProposalForm(
        "Count by value", note, build, _team(teams), Field("Cards x value", hint="3x5 2x10", longest=1000)
    )
