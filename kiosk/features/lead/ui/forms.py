"""The questions that lead up to a correction."""

from collections.abc import Callable, Sequence
from typing import Any

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from engine.cards import MAX_POINTS, Card, Team
from engine.errors import BoothError
from engine.store.queries.records import BatchRecord, DesignRecord
from engine.tally.standing import VisitRecord
from engine.words import plural
from kiosk.core.booth import LONGEST_NAME, Booth
from kiosk.features.lead import extras, proposals
from kiosk.features.lead.effects import Proposal
from kiosk.features.lead.messages import visit_words
from kiosk.features.lead.proposals import MEASURES
from kiosk.ui.dialog import Dialog
from kiosk.ui.jobs import run_job, with_own_booth
from kiosk.ui.keys import GO_BACK, Key
from kiosk.ui.palette import team_badge
from kiosk.ui.widgets.choices import Choice, Choices, Picker
from kiosk.ui.widgets.field import Field

MEASURES_HELP = "\n".join(f"{measure.title():<9}{words}" for measure, words in MEASURES.items())


class Form(Dialog[Proposal]):
    """A form asks for a correction's details. `build` is given a booth and each line's value, on another thread."""

    KEYS = [GO_BACK, Key("F5", "See the effect", "next", primary=True)]
    BINDINGS = [("up", "app.focus_previous"), ("down", "app.focus_next")]
    DEFAULT_CSS = "Form .muted { margin-bottom: 1; }"

    def __init__(
        self, heading: str, note: str, build: Callable[..., Proposal], *lines: Field | Picker[Any] | Choices[Any]
    ) -> None:
        super().__init__(heading)
        self._note = note
        self._build = build
        self._lines = lines

    def body(self) -> ComposeResult:
        yield Static(Content(self._note), classes="muted")
        yield from self._lines
        yield Static(classes="trouble")

    def action_next(self) -> None:
        self.run_worker(self._next([line.value for line in self._lines]), exclusive=True)

    async def _next(self, values: list[Any]) -> None:
        try:
            self.answer(await run_job(with_own_booth(self.booth, lambda booth: self._build(booth, *values))))
        except BoothError as error:
            self.complain(str(error))


def _measure() -> Picker[proposals.Measure]:
    return Picker("Do", [Choice(measure.title(), "", measure) for measure in MEASURES])


def _team() -> Picker[Team]:
    return Picker("Team", [Choice(team_badge(team), "", team) for team in Team])


def rule_on_card(card: Card, batch: BatchRecord) -> Form:
    def build(booth: Booth, measure: proposals.Measure, reach: str) -> Proposal:
        if reach == "card":
            return proposals.rule(measure, card.design.name, [card.code])
        return proposals.rule_on_batch(booth, measure, batch, str(card.sheet) if reach == "sheet" else None)

    reaches = [Choice("This card", "", "card"), Choice("Its sheet", "", "sheet"), Choice("Its batch", "", "batch")]
    heading = f"{card.design.name}, from sheet {card.sheet:,} of {batch.title}"
    return Form(heading, MEASURES_HELP, build, _measure(), Picker("To", reaches))


def rule_on_batch(batch: BatchRecord) -> Form:
    def build(booth: Booth, measure: proposals.Measure, sheets: str) -> Proposal:
        return proposals.rule_on_batch(booth, measure, batch, sheets.strip() or None)

    heading = f"{batch.title}: {plural(batch.cards, 'card')} on {plural(batch.sheets, 'sheet')}"
    return Form(heading, MEASURES_HELP, build, _measure(), Field("Sheets", hint="all of them, or such as 3, 7-9"))


def award(card: Card, visits: Sequence[VisitRecord]) -> Form:
    choices = Choices([Choice(f"{n}.", visit_words(visit), visit) for n, visit in enumerate(visits, 1)])
    note = "These visits counted it, earliest first. Pick the one that keeps it."
    return Form(f"Award {card.design.name}", note, lambda _, visit: proposals.award(card, visit), choices)


def amend(design: DesignRecord) -> Form:
    def build(_: Booth, name: str, points: str | None = None) -> Proposal:
        return proposals.amend(design, name, None if points is None else extras.read_number(points, 0, MAX_POINTS))

    note = f"{plural(design.cards, 'card')} in {', '.join(batch.title for batch in design.batches)}."
    value = [] if design.points is None else [Field("Points", str(design.points))]
    return Form(f"Correct {design.name}", note, build, Field("Name", design.name, longest=LONGEST_NAME), *value)


def bonus() -> Form:
    def build(_: Booth, team: Team, points: str) -> Proposal:
        return proposals.bonus(team, extras.read_number(points, 1, extras.MOST_POINTS))

    return Form("Give a bonus", "← → pick the team, and ↓ leads to the points.", build, _team(), Field("Points"))


def by_value() -> Form:
    def build(_: Booth, team: Team, piles: str) -> Proposal:
        return proposals.by_value(team, extras.read_piles(piles))

    note = "For cards with no QR code, or a paper tally.\n3x5 2x10 is three cards of 5 points and two of 10."
    return Form("Count by value", note, build, _team(), Field("Cards x value", hint="3x5 2x10", longest=1000))
