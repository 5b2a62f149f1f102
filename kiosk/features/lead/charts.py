"""Totals by source, points by hour, returns by batch, and refused scans."""

from collections import Counter
from datetime import datetime

from engine.cards import Team
from engine.store.queries.statistics import Points, Returns, Trends
from engine.tally.entries import short_id
from engine.teams import WIDEST_NAME
from engine.words import plural
from kiosk.core import lookup
from kiosk.core.booth import Booth
from kiosk.core.notices import Tone
from kiosk.core.outlook_words import outlook_words
from kiosk.core.reports import Bar, Cell, Column, Report, Tinted, team_cell
from kiosk.features.desk.refusals import refusals
from kiosk.features.lead.messages import SEALED, SOURCES

HOUR = "%a %d %H:00"


def sources(booth: Booth) -> Report[str]:
    def row(_: Booth, source: str) -> list[Cell]:
        return [SOURCES[source], *(team_cell(teams[team], f"{points[source, team]:,}") for team in Team)]

    points, teams = Trends(booth.log).by_source(), booth.ledger.teams
    columns = [Column("Points from", 20), *(Column(teams[team].name, WIDEST_NAME, right=True) for team in Team)]
    summary = [outlook_words(lookup.outlook(booth), teams), *([SEALED] if booth.closing.seal() else [])]
    return Report(columns, list(SOURCES), row, summary=summary)


def hours(booth: Booth) -> Report[tuple[datetime, Points]]:
    def row(_: Booth, item: tuple[datetime, Points]) -> list[Cell]:
        hour, points = item
        heroes, villains = (points["cards", team] for team in Team)
        unscanned = [sum(points[source, team] for source in SOURCES if source != "cards") for team in Team]
        extra = [team_cell(teams[team], f"+{n:,}") if n else "" for team, n in zip(Team, unscanned, strict=True)]
        bars = Bar(heroes / most, teams.heroes, leftwards=True), Bar(villains / most, teams.villains)
        return [hour.strftime(HOUR), extra[0], f"{heroes:,}", *bars, f"{villains:,}", extra[1]]

    found, teams = Trends(booth.log).by_hour(), booth.ledger.teams
    most = max((points["cards", team] for points in found.values() for team in Team), default=0) or 1
    columns = [
        *(Column("Hour", 12), Column("Extra", 6, right=True), Column("Points", 6, right=True)),
        *(Column(teams.heroes.name, right=True), Column(teams.villains.name), Column("Points", 6), Column("Extra", 6)),
    ]
    summary = ["Scanned cards' points by hour. Extra is bonuses and counts by value."]
    return Report(columns, list(found.items()), row, "No points yet", summary)


def batches(booth: Booth) -> Report[Returns]:
    def row(_: Booth, each: Returns) -> list[Cell]:
        void = Tinted(f"{each.void:,}", Tone.WARNING) if each.void else ""
        if each.batch.game != "heroes":
            return [each.batch.title, f"{each.cards:,}", void, "", "", Tinted("Only played with", None)]
        share = f"{each.share:.0%}"
        return [each.batch.title, f"{each.cards:,}", void, f"{each.back:,}", share, Bar(each.share, Tone.GOOD)]

    def detail(_: Booth, each: Returns) -> str:
        size = f"{plural(each.batch.sheets, 'sheet')}, {plural(each.points, 'point')} scored"
        return f"{each.batch.title}: {size}, id {short_id(each.batch.id)}"

    numbers = [Column(title, 7, right=True) for title in ("Cards", "Void", "Back")]
    columns = [Column("Batch"), *numbers, Column("Share", 5, right=True), Column("")]
    summary = ["The share of each batch that came back, counted or flagged."]
    return Report(columns, Trends(booth.log).by_batch(), row, "No cards yet", summary, detail)


def refused(booth: Booth) -> Report[tuple[Cell, int]]:
    """The verdicts, and below them the hours."""

    def row(_: Booth, item: tuple[Cell, int]) -> list[Cell]:
        label, scans = item
        return [label, f"{scans:,}" if scans else "", Bar(scans / most, Tone.WARNING)]

    found = refusals(booth)
    verdicts = sum(found.values(), Counter[str]())
    items: list[tuple[Cell, int]] = [(word.replace("_", " ").capitalize(), n) for word, n in verdicts.most_common()]
    if found:
        items += [("", 0), (Tinted("By hour", None), 0), *((h.strftime(HOUR), n.total()) for h, n in found.items())]
    most = max((scans for _, scans in items), default=1)
    summary = [f"{plural(verdicts.total(), 'scan')} refused on this laptop."]
    return Report([Column("By verdict", 16), Column("Scans", 7, right=True), Column("")], items, row, "", summary)
