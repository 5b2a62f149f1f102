"""The committee's report as the workbook's first sheet. Unlike the paper, it has room for every place and hour."""

from collections.abc import Iterator, Sequence

from engine.cards import Team
from kiosk.features.closing.spreadsheets import Cell, HeadingRow, Worksheet
from kiosk.features.report import words
from kiosk.features.report.next_year import BASIS, plan_next_year
from kiosk.features.report.summary import CardGroup, EventSummary

RETURNS = ("Cards", "Void", "Came back", "Share")


def summary_sheet(summary: EventSummary) -> Worksheet:
    widths = dict(zip("ABCDEF", (40, 12, 12, 12, 12, 12), strict=True))
    return Worksheet("Summary", widths, _rows(summary), has_header=False)


def _rows(summary: EventSummary) -> Iterator[Sequence[Cell]]:
    def section(*headings: str) -> list[Sequence[Cell]]:
        return [[], HeadingRow(headings)]

    plan, teams = plan_next_year(summary), summary.teams
    yield HeadingRow([summary.event])
    yield [f"{words.headline(summary)}."]
    yield [words.status(summary)]
    if summary.result:
        yield from section("Team", "Points")
        yield from ((teams[team].name, summary.result.score.of(team)) for team in Team)
    else:
        yield ["The other sheets of this workbook do hold the score."]
    yield from section("Who played", "Number")
    yield from ((figure.label, figure.number, figure.detail) for figure in words.figures(summary))
    yield from section("Next year")
    yield from ([f"{advice.headline} {advice.reason}"] for advice in plan.advice)
    if plan.cards:
        yield [BASIS]
    yield from section("Place", *RETURNS, "Next year")
    for n, place in enumerate(summary.places):
        yield [*_returns(place), *plan.cards[n : n + 1]]
    if note := words.left_out(summary):
        yield [note]
    yield from section("Rarity", *RETURNS)
    yield from map(_returns, summary.rarities)
    if summary.ladder.collectors:
        yield from section("Top collectors", "Points", "Team")
        yield from ((each.name, each.points, teams[each.team].name) for each in summary.ladder.collectors)
    if summary.ladder.duellists:
        yield from section("Top duellists", "Beat", "Team")
        yield from ((each.name, each.beaten, teams[each.team].name) for each in summary.ladder.duellists)
    yield from section("Hours, the busiest first", "Visits")
    yield from ((f"{hour:%Y-%m-%d} {words.hour_words(hour)}", visits) for hour, visits in summary.busiest)


def _returns(group: CardGroup) -> list[Cell]:
    now = group.outcome
    return [group.name, now.cards, now.void, now.back, now.share if group.comparable else ""]
