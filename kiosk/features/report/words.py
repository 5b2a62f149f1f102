"""The summary's sentences, for the paper, the screen and the workbook alike."""

from datetime import datetime
from typing import NamedTuple

from engine.words import plural
from kiosk.features.report.summary import EventSummary


class KeyFigure(NamedTuple):
    number: int
    label: str
    detail: str = ""


def headline(summary: EventSummary) -> str:
    if summary.result is None:
        return "The score is hidden"
    score = summary.result.score
    if (team := score.leader) is None:
        return "A tie" if summary.sealed else "The teams are level"
    margin = plural(score.of(team) - score.of(team.other), "point")
    return f"{summary.teams[team].name} {'win' if summary.sealed else 'lead'} by {margin}"


def status(summary: EventSummary) -> str:
    """How far the figures can be relied on."""
    if summary.result is None:
        return "It stays out of this report while the TV hides it. Make the report again after the reveal."
    notes = ["The result is final." if summary.sealed else "The result is not sealed, so it may yet change."]
    if summary.extra_points:
        notes.append(f"It includes {plural(summary.extra_points, 'point')} from bonuses and counts by value.")
    if summary.late:
        notes.append(f"It leaves out {plural(summary.late, 'late entry', 'late entries')}.")
    return " ".join(notes)


def figures(summary: EventSummary) -> list[KeyFigure]:
    """Passes, duels and games are left out of an event that had none."""
    cards = summary.cards
    each = f"{cards.counted / summary.visits:.1f} cards each" if summary.visits else ""
    of_printed = f"{cards.back / (cards.cards or 1):.0%} of {cards.cards:,} printed"
    found = [
        KeyFigure(cards.back, "Cards that came back", of_printed),
        KeyFigure(summary.visits, "Visits to the desk", each),
    ]
    optional = [
        KeyFigure(summary.players, "Players with a pass", f"of {plural(summary.passes, 'pass', 'passes')} made"),
        KeyFigure(summary.duels, "Duels", "between passes"),
        KeyFigure(summary.games, "Other games", "with a pass"),
    ]
    return found + [figure for figure in optional if figure.number]


def hour_words(hour: datetime) -> str:
    return f"{hour:%A %H}:00 to {hour.hour + 1:02}:00"


def busiest(summary: EventSummary) -> str:
    if not summary.hours:
        return "Nobody has come to the desk yet."
    hour, visits = summary.busiest[0]
    return f"The desk was busiest on {hour_words(hour)}, with {plural(visits, 'visit')}."


def left_out(summary: EventSummary) -> str:
    """The cards that are in no place's share."""
    rest, notes = summary.unplaced, []
    if rest.in_play:
        back = f"{rest.back:,}" if rest.back else "none"
        notes.append(f"No hand-out was recorded for {plural(rest.in_play, 'card')}, of which {back} came back.")
    if void := summary.cards.void:
        notes.append(f"The shares leave out {plural(void, 'void card')}.")
    if summary.by_value:
        notes.append(f"The desk also counted {plural(summary.by_value, 'card')} by value, with no scan.")
    return " ".join(notes)


def what_it_holds(summary: EventSummary) -> str:
    if summary.result is None:
        return "It leaves the score out, because the TV is hiding it."
    return "It shows the score, and no card's code."
