"""The lead's desk, from a shell. Whoever has a shell owns the files, so nothing here asks for the PIN."""

from dataclasses import asdict, replace
from typing import Annotated, Any

import typer

from engine.cards import Card, Team
from engine.store.queries.handouts import HandOuts
from engine.store.queries.history import History
from engine.store.queries.statistics import SOURCES, Points, Trends
from engine.tally.entries import short_id
from engine.tally.ladder import Pass
from engine.tally.standing import ExtraRecord, VisitRecord
from kiosk.core import lookup
from kiosk.core.booth import Booth
from kiosk.core.cli import Json, answer, open_booth, table
from kiosk.core.correction_words import describe_correction, reason_of
from kiosk.core.outlook_words import outlook_words
from kiosk.core.reports import Report, text_of
from kiosk.features.desk.refusals import refusals
from kiosk.features.lead import lists, players
from kiosk.features.lead.charts import batches as batches_chart
from kiosk.features.lead.charts import hours, refused, sources
from kiosk.features.lead.messages import entry_words, visit_words

commands = typer.Typer()


def _lines(booth: Booth, report: Report[Any], **first: list[str]) -> list[str]:
    """`first` adds columns for what a shell's user must type, and a screen's user picks."""

    rows = [
        [*(cells[n] for cells in first.values()), *map(text_of, report.row(booth, item))]
        for n, item in enumerate(report.items)
    ]
    body = table([*first, *(column.title for column in report.columns)], rows) if rows else report.empty
    return [*map(text_of, report.summary), *filter(None, [body])]


def _visit(booth: Booth, visit: VisitRecord | ExtraRecord) -> dict[str, object]:
    value = asdict(visit) | {"moved": History(booth.log).moved(visit.id)}
    if isinstance(visit, ExtraRecord):
        return value
    by_team = dict.fromkeys(Team, 0) | booth.ledger.points_by_team(visit.id)
    return value | {"points": sum(by_team.values()), "by_team": by_team, "codes": booth.ledger.codes_of(visit.id)}


@commands.command()
def look_up(
    ctx: typer.Context, what: Annotated[str, typer.Argument(metavar="CODE|VISIT")], as_json: Json = False
) -> None:
    """Show the history of a card, a pass or a visit."""

    with open_booth(ctx) as booth:
        found, teams = lookup.look_up(booth, what), booth.ledger.teams
        history = [
            {"id": e.id, "kind": e.payload.kind, "wall": e.wall, "station": e.station, "words": entry_words(e, teams)}
            for e in lookup.story_of(booth, found)
        ]
        if isinstance(found, Pass):
            story = _lines(booth, players.pass_story(booth, found.code))
            return answer(as_json, {"pass": asdict(booth.passes.record(found)), "history": history}, *story)
        if not isinstance(found, Card):
            value = {"visit": _visit(booth, found), "history": history}
            return answer(as_json, value, *_lines(booth, lists.visit_story(booth, found.id)))
        now = booth.ledger.standing(found.code)
        place = {"batch": found.batch, "label": lookup.batch_of(booth, found).title, "sheet": found.sheet}
        place |= {"sheet_name": found.sheet_name, "place": HandOuts(booth.log).place_of(found.code) or None}
        card = found.design.model_dump(mode="json") | {"code": found.code, "status": now.status} | place | asdict(now)
        return answer(as_json, {"card": card, "history": history}, *_lines(booth, lists.card_story(booth, found.code)))


@commands.command()
def visits(
    ctx: typer.Context,
    last: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the newest N.")] = None,
    as_json: Json = False,
) -> None:
    """List every visit, newest first."""

    with open_booth(ctx) as booth:
        report = lists.visits(booth)
        report = replace(report, items=report.items[:last])
        if as_json:
            answer(True, [_visit(booth, booth.ledger.visit(each)) for each in report.items])
        else:
            answer(False, None, *_lines(booth, report))


@commands.command()
def extras(ctx: typer.Context, as_json: Json = False) -> None:
    """List every bonus and count by value, newest first."""

    with open_booth(ctx) as booth:
        report = lists.extras(booth)
        answer(as_json, [_visit(booth, extra) for extra in report.items], *_lines(booth, report))


@commands.command()
def corrections(ctx: typer.Context, as_json: Json = False) -> None:
    """List every correction and its reason, newest first."""

    with open_booth(ctx) as booth:
        report = lists.corrections(booth)
        value = [
            {"id": entry.id, "kind": entry.payload.kind, "wall": entry.wall, "station": entry.station}
            | {"words": describe_correction(booth, entry), "reason": reason_of(entry)}
            for entry in map(booth.log.entry, report.items)
        ]
        answer(as_json, value, *_lines(booth, report))


@commands.command()
def conflicts(ctx: typer.Context, as_json: Json = False) -> None:
    """List cards that were counted twice, and say if they could change the winner."""

    with open_booth(ctx) as booth:
        teams = booth.ledger.teams
        outlook = lookup.outlook(booth)
        found = [(booth.require_card(code), lookup.claimants(booth, code)) for code in History(booth.log).conflicts()]
    cards = [
        {"code": card.code, "name": card.design.name, "points": card.design.worth, "visits": [*map(asdict, held)]}
        for card, held in found
    ]
    best = {team: {each: outlook.best_for(team).of(each) for each in Team} for team in Team}
    rows = [
        [
            card.code,
            card.design.name,
            card.design.worth,
            visit_words(held[0], teams),
            "; ".join(visit_words(each, teams) for each in held[1:]),
        ]
        for card, held in found
        if held
    ]
    answer(
        as_json,
        {"could_change_winner": bool(outlook.upsets), "best_for": best, "cards": cards},
        outlook_words(outlook, teams).text,
        *([table(["Code", "Card", "Points", "Scores now for", "Also counted for"], rows)] if rows else []),
    )


@commands.command()
def batches(ctx: typer.Context, as_json: Json = False) -> None:
    """List every batch, and how many of its cards were counted."""

    with open_booth(ctx) as booth:
        report = batches_chart(booth)
        value = [
            {"id": each.batch.id, "label": each.batch.title, "game": each.batch.game, "sheets": each.batch.sheets}
            | {"cards": each.cards, "back": each.back, "void": each.void, "points": each.points}
            for each in report.items
        ]
        answer(as_json, value, *_lines(booth, report, Id=[short_id(each.batch.id) for each in report.items]))


@commands.command()
def designs(ctx: typer.Context, as_json: Json = False) -> None:
    """List every design, by name."""

    with open_booth(ctx) as booth:
        report = lists.designs(booth)
        value = [
            {"id": d.short_id, "name": d.name, "points": d.points, "cards": d.cards}
            | {"batches": [batch.title for batch in d.batches]}
            for d in report.items
        ]
        answer(as_json, value, *_lines(booth, report, Id=[design.short_id for design in report.items]))


@commands.command()
def charts(ctx: typer.Context, as_json: Json = False) -> None:
    """Show points by source and by hour, and the scans that this laptop refused."""

    def split(points: Points) -> dict[str, dict[Team, int]]:
        return {source: {team: points[source, team] for team in Team} for source in SOURCES}

    with open_booth(ctx) as booth:
        by_hour = hours(booth)
        value = {
            "totals": split(Trends(booth.log).by_source()),
            "hours": [{"hour": hour.isoformat(), **split(points)} for hour, points in by_hour.items],
            "refused": [{"hour": hour.isoformat(), "verdicts": scans} for hour, scans in refusals(booth).items()],
        }
        reports: list[Report[Any]] = [sources(booth), by_hour, refused(booth)]
        answer(as_json, value, "\n\n".join("\n".join(_lines(booth, report)) for report in reports))
