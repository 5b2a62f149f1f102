"""Entries, effects and the outlook, in a lead's words."""

from rich.cells import cell_len, set_cell_size

from engine.cards import Team
from engine.tally import entries as log
from engine.tally.entries import short_id
from engine.tally.standing import VisitRecord
from engine.teams import Teams
from engine.words import plural
from kiosk.core.correction_words import reason_of
from kiosk.core.entry_words import describe_entry
from kiosk.core.notices import Tone, when
from kiosk.core.outlook_words import lead_words
from kiosk.core.reports import Tinted
from kiosk.features.lead.effects import Effect

SOURCES = {"cards": "Scanned cards", "by_value": "By value", "bonus": "Bonus"}
SEALED = Tinted("The result is sealed. Later changes count only if a lead reopens it.", Tone.WARNING)


def visit_words(visit: VisitRecord, teams: Teams) -> str:
    return f"{teams[visit.team].name}, {when(visit.wall)}, {visit.station}, visit {short_id(visit.id)}"


def entry_words(entry: log.Entry, teams: Teams) -> str:
    reason = reason_of(entry)
    return describe_entry(entry, teams) + (f": {reason}" if reason else "")


def totals_change(effect: Effect, teams: Teams) -> list[Tinted]:
    def change(team: Team) -> str:
        gain = effect.gain(team)
        return f"{effect.before.of(team):,}" + (f" → {effect.after.of(team):,}  ({gain:+,})" if gain else ", unchanged")

    width = 2 + max(cell_len(teams[team].name) for team in Team)
    return [Tinted(set_cell_size(teams[team].name, width) + change(team), teams[team]) for team in Team]


def consequences(effect: Effect, teams: Teams) -> list[Tinted]:
    """All but the totals."""
    before, after, lines = effect.before, effect.after, []
    if effect.late:
        lines.append(SEALED)
    if isinstance(effect.outcome, list):
        lines.append(Tinted(f"It changes {plural(len(effect.outcome), 'card')}.", Tone.NEUTRAL))
    if before.leader is not after.leader:
        lines.append(
            Tinted(f"The lead changes: from {lead_words(before, teams)} to {lead_words(after, teams)}.", Tone.WARNING)
        )
    if before.conflicts != after.conflicts:
        lines.append(Tinted(f"Cards in conflict: {before.conflicts:,} → {after.conflicts:,}.", Tone.NEUTRAL))
    if effect.freed:
        lines.append(Tinted(f"{plural(len(effect.freed), 'punched card')} can be counted again.", Tone.WARNING))
    return lines + [
        Tinted(f"{c.design.name} passes to {visit_words(to, teams)}.", Tone.WARNING) for c, to in effect.passed
    ]
