"""The closing as a lead reads it: on screen, in a shell and in the workbook. It never spells a card's code."""

from engine.cards import Team
from engine.tally.standing import Score
from engine.teams import Teams
from engine.words import plural
from kiosk.core.notices import when
from kiosk.core.outlook_words import outlook_words
from kiosk.features.closing.closing import ClosingState, Sealed

SOURCES = {"bonus": "Bonus", "by_value": "By value"}


def outcome(score: Score, teams: Teams) -> str:
    if team := score.leader:
        return f"{teams[team].name} win, {score.of(team):,} to {score.of(team.other):,}"
    return f"A tie, at {score.of(Team.HEROES):,} each"


def conflict_note(now: ClosingState) -> str:
    if not now.score.conflicts:
        return ""
    said = (
        outlook_words(now.outlook, now.teams).text
        if now.outlook
        else f"{plural(now.score.conflicts, 'card')} in conflict."
    )
    if not now.could_change:
        return f"{said} Each scores for its earliest visit."
    step = "Reopen, award them and seal again" if now.sealed else "Award them before the seal"
    return f"{said} {step}, or each scores for its earliest visit."


def seal_notes(sealed: Sealed, teams: Teams) -> list[str]:
    """Whatever might be held against the result, after when and where it was sealed."""
    without = f", without {', '.join(sealed.without)}" if sealed.without else ""
    notes = [f"Sealed {when(sealed.entry.wall)} on {sealed.entry.station}{without}."]
    if sealed.rivals:
        notes.append(f"{plural(sealed.rivals, 'other seal')} made apart from this one: set aside.")
    if sealed.missing:
        notes.append(f"This laptop lacks {plural(sealed.missing, 'sealed entry', 'sealed entries')}. Sync it.")
    if sealed.late:
        late = plural(sealed.late, "late entry", "late entries")
        notes.append(f"{late}, not in the result. If reopened: {outcome(sealed.with_late, teams)}.")
    return notes
