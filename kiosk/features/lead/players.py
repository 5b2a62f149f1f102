"""The passes, the ladder, and one pass with its record."""

from engine import codes
from engine.tally.ladder import Collector, Duellist, Pass
from engine.words import plural
from kiosk.core.booth import Booth
from kiosk.core.notices import Tone
from kiosk.core.reports import Cell, Column, Report, Tinted, team_cell
from kiosk.features.lead import lists
from kiosk.features.lead.effects import Proposal
from kiosk.features.passes.ladder import official_ladder
from kiosk.features.passes.voiding import set_void

PLACE, NAME = Column("Place", 5, right=True), Column("Name")


def passes(booth: Booth) -> Report[Pass]:
    def row(booth: Booth, player: Pass) -> list[Cell]:
        return [
            player.name,
            team_cell(booth.ledger.teams[player.team]),
            Tinted("void", Tone.WARNING) if player.void else "",
        ]

    return Report([NAME, lists.team_column(booth), Column("Status", 6)], booth.passes.all(), row, "No passes")


def collectors(booth: Booth) -> Report[Collector]:
    def row(booth: Booth, each: Collector) -> list[Cell]:
        return [f"{each.place:,}", each.name, team_cell(booth.ledger.teams[each.team]), f"{each.points:,}"]

    items = official_ladder(booth).collectors
    summary = ["Collectors, by the points that their visits score."]
    return Report([PLACE, NAME, lists.team_column(booth), lists.POINTS], items, row, "No pass has scored yet", summary)


def duellists(booth: Booth) -> Report[Duellist]:
    def row(booth: Booth, each: Duellist) -> list[Cell]:
        figures = each.beaten, each.lost_to, each.wins, each.losses, each.draws
        return [f"{each.place:,}", each.name, team_cell(booth.ledger.teams[each.team]), *map(str, figures)]

    figures = [Column(title, len(title), right=True) for title in ("Beat", "Lost to", "Won", "Lost", "Drew")]
    items = booth.passes.duellists()
    summary = ["Duellists, by how many different players they beat, and then lost to."]
    return Report([PLACE, NAME, lists.team_column(booth), *figures], items, row, "No passes have duelled yet", summary)


def pass_story(booth: Booth, code: str) -> Report[str]:
    player = booth.require_pass(code, even_void=True)
    record = booth.passes.record(player)
    duels, team = record.duels, booth.ledger.teams[player.team]
    summary: list[str | Tinted] = [
        Tinted(f"{player.name}: a pass for {team.name}", team),
        Tinted(codes.grouped(player.code), None),
        f"{plural(record.points, 'point')} in {plural(record.visits, 'visit')}{_place(record.collector_place)}.",
        Tinted("Void: it credits nothing, and is off the ladder.", Tone.WARNING)
        if player.void
        else f"Duels: won {duels.wins}, lost {duels.losses}, drew {duels.draws}{_place(duels.place)}.",
    ]
    return Report(
        lists.visit_columns(booth), booth.passes.visit_ids(player)[::-1], lists.visit_row, "No visits yet", summary
    )


def void_or_restore(player: Pass) -> Proposal:
    def act(booth: Booth, reason: str) -> bool:
        return set_void(booth, player.code, void=not player.void, reason=reason)

    if player.void:
        return Proposal(f"Restore {player.name}", "The pass works again, and its record is back on the ladder.", act)
    return Proposal(
        f"Void {player.name}", "The pass stops working, and leaves the ladder. Its visits still score.", act
    )


def _place(place: int | None) -> str:
    return f", in place {place:,} on the ladder" if place else ""
