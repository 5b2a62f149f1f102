"""Visits, extras, corrections, conflicts and designs; and one card or visit with its history."""

from collections.abc import Container
from functools import lru_cache

from rich.cells import cell_len

from engine import codes
from engine.card_sets import card_set_for
from engine.cards import Card, Team
from engine.store.queries.batches import Batches
from engine.store.queries.handouts import HandOuts
from engine.store.queries.history import History
from engine.store.queries.records import DesignRecord
from engine.tally.entries import Entry, short_id
from engine.tally.standing import ExtraRecord, VisitRecord
from engine.words import plural
from kiosk.core import lookup
from kiosk.core.booth import Booth
from kiosk.core.correction_words import describe_correction, reason_of
from kiosk.core.notices import Tone, when
from kiosk.core.outlook_words import outlook_words
from kiosk.core.reports import Cell, Column, Report, Tinted, team_cell
from kiosk.features.lead.messages import SOURCES, entry_words, visit_words
from kiosk.features.lead.proposals import named

WHEN, ID, POINTS = Column("When", 9), Column("Id", 8), Column("Points", 9, right=True)
CARDS = Column("Cards", 7, right=True)
CHANGED = Column("Changed", 7)


def team_column(booth: Booth) -> Column:
    return Column("Team", max(len("Both"), *(cell_len(booth.ledger.teams[team].name) for team in Team)))


def visit_columns(booth: Booth) -> list[Column]:
    return [WHEN, ID, Column("Laptop"), team_column(booth), CARDS, POINTS, CHANGED]


def visit_row(booth: Booth, visit_id: str) -> list[Cell]:
    visit, cards = booth.ledger.visit(visit_id), History(booth.log).size_of(visit_id)
    points = booth.ledger.points_by_team(visit_id) or {visit.team: 0}
    team = "Both" if len(points) > 1 else team_cell(booth.ledger.teams[next(iter(points))])
    figures = f"{cards:,}", f"{sum(points.values()):,}"
    return [when(visit.wall), short_id(visit_id), visit.station, team, *figures, _mark(booth, visit)]


def visits(booth: Booth) -> Report[str]:
    ids = History(booth.log).visit_ids()
    return Report(
        visit_columns(booth), ids, visit_row, "No visits yet", [f"{plural(len(ids), 'visit')}, newest first."]
    )


def extras(booth: Booth) -> Report[ExtraRecord]:
    def row(booth: Booth, extra: ExtraRecord) -> list[Cell]:
        return [
            when(extra.wall),
            short_id(extra.id),
            SOURCES[extra.source],
            team_cell(booth.ledger.teams[extra.team]),
            f"{0 if extra.undone else extra.points:,}",
            _mark(booth, extra),
            extra.reason,
        ]

    columns = [WHEN, ID, Column("Kind", 8), team_column(booth), POINTS, CHANGED, Column("Reason")]
    summary = ["Bonuses and counts by value, newest first."]
    return Report(columns, History(booth.log).extras(), row, "None yet", summary, lambda _, extra: extra.reason)


def corrections(booth: Booth) -> Report[str]:
    def row(booth: Booth, entry_id: str) -> list[Cell]:
        entry = read(booth, entry_id)
        return [when(entry.wall), entry.station, describe_correction(booth, entry), reason_of(entry)]

    def detail(booth: Booth, entry_id: str) -> str:
        entry = read(booth, entry_id)
        return f"{entry.station}: {describe_correction(booth, entry)}. {reason_of(entry)}"

    @lru_cache(maxsize=100)  # a row is drawn again and again, and one entry may name a whole batch
    def read(booth: Booth, entry_id: str) -> Entry:
        return booth.log.entry(entry_id)

    ids = History(booth.log).correction_ids()
    columns = [WHEN, Column("Laptop", 16), Column("What"), Column("Reason", 16)]
    return Report(
        columns, ids, row, "Nothing has been corrected", [f"{plural(len(ids), 'correction')}, newest first."], detail
    )


def conflicts(booth: Booth) -> Report[str]:
    def row(booth: Booth, code: str) -> list[Cell]:
        design, held = booth.require_card(code).design, lookup.claimants(booth, code)
        claims = [team_cell(teams[visit.team], f"{teams[visit.team].name}, {when(visit.wall)}") for visit in held[:2]]
        return [design.name, f"{design.worth or 0:,}", *claims]

    def detail(booth: Booth, code: str) -> str:
        return "\n".join(
            f"{n}. {visit_words(visit, teams)}" for n, visit in enumerate(lookup.claimants(booth, code), 1)
        )

    teams, width = booth.ledger.teams, max(8, team_column(booth).width) + len(", Fri 14:02")
    columns = [Column("Card"), POINTS, Column("Scores now for", width), Column("Also counted for", width)]
    return Report(
        columns, History(booth.log).conflicts(), row, "", [outlook_words(lookup.outlook(booth), teams)], detail
    )


def designs(booth: Booth) -> Report[DesignRecord]:
    def row(_: Booth, design: DesignRecord) -> list[Cell]:
        points = "" if design.points is None else f"{design.points:,}"
        return [design.name, points, f"{design.cards:,}", ", ".join(batch.title for batch in design.batches)]

    def detail(booth: Booth, design: DesignRecord) -> str:
        card = Batches(booth.log).sample(design)
        return f"{design.name}: {booth.ledger.teams.summary(card.design)}" if card else ""

    columns = [Column("Design"), POINTS, CARDS, Column("Batches")]
    return Report(columns, Batches(booth.log).designs(), row, "No designs", detail=detail)


def card_story(booth: Booth, code: str) -> Report[Entry]:
    def row(booth: Booth, entry: Entry) -> list[Cell]:
        return [when(entry.wall), entry.station, entry_words(entry, booth.ledger.teams)]

    card = booth.require_card(code)
    went = f", handed out at {place}" if (place := HandOuts(booth.log).place_of(card.code)) else ""
    game = card_set_for(card.game, booth.ledger.teams)
    summary: list[str | Tinted] = [
        f"{card.design.name}: {booth.ledger.teams.summary(card.design)}",
        Tinted(f"{card.code if card.own_code else codes.grouped(card.code)} · {game.title}", None),
        Tinted(f"{lookup.batch_of(booth, card).title}, sheet {card.sheet_name}{went}", None),
        _standing(booth, card),
    ]
    columns = [WHEN, Column("Laptop", 12), Column("History")]
    story = lookup.story_of(booth, card)
    return Report(
        columns,
        story,
        row,
        "Nothing has happened to it",
        summary,
        lambda booth, entry: entry_words(entry, booth.ledger.teams),
    )


def visit_story(booth: Booth, visit_id: str, ticked: Container[str] = ()) -> Report[str]:
    def row(booth: Booth, code: str) -> list[Cell]:
        card = booth.ledger.card(code)
        if card is None:
            return [code, "", "", "", Tinted("Batch not here yet", Tone.WARNING)]
        batch = lookup.batch_of(booth, card).title
        name, team = f"{'√ ' if code in ticked else ''}{card.design.name}", team_cell(styles[teams[codes.key(code)]])
        return [name, f"{card.design.worth or 0:,}", team, batch, _fate(booth, card, visit.id)]

    visit = booth.ledger.visit_or_extra(visit_id)
    teams, styles = History(booth.log).teams_in(visit.id), booth.ledger.teams
    points = booth.ledger.points_by_team(visit.id) if isinstance(visit, VisitRecord) else {visit.team: visit.points}
    shares = " and ".join(f"{plural(share, 'point')} for {styles[team].name}" for team, share in points.items())
    scores, tint = (
        ("undone", Tone.WARNING) if visit.undone else (shares, styles[min(points)] if len(points) == 1 else None)
    )
    if player := booth.passes.player_of(visit.id):
        scores += f", with {player.name}'s pass"
    summary: list[str | Tinted] = [
        Tinted(f"{named(visit).capitalize()}: {scores}", tint),
        *(
            f"{when(entry.wall)}, {entry.station}. {entry_words(entry, booth.ledger.teams)}"
            for entry in lookup.story_of(booth, visit)
        ),
    ]
    columns = [Column("Card"), POINTS, team_column(booth), Column("Batch"), Column("Now", 22)]
    return Report(columns, booth.ledger.codes_of(visit.id), row, "No scanned cards", summary)


def _mark(booth: Booth, visit: VisitRecord | ExtraRecord) -> Cell:
    if visit.undone:
        return Tinted("undone", Tone.WARNING)
    return Tinted("moved", Tone.WARNING) if History(booth.log).moved(visit.id) else ""


def _standing(booth: Booth, card: Card) -> Tinted:
    now = booth.ledger.standing(card.code)
    void = "Struck" if History(booth.log).ruled("struck", [card.code]) else "Void"
    marks = [mark for mark, on in ((void, now.void), ("Flagged", now.flagged), ("In conflict", now.conflict)) if on]
    counts = (
        [f"Scores for {visit_words(booth.ledger.holder(card.code, now.owner), booth.ledger.teams)}"]
        if now.owner
        else []
    )
    return Tinted(". ".join(marks + counts or ["Unused"]) + ".", Tone.WARNING if marks else Tone.GOOD)


def _fate(booth: Booth, card: Card, visit_id: str) -> Cell:
    now = booth.ledger.standing(card.code)
    if now.owner == visit_id:
        return Tinted("Scores, in conflict", Tone.WARNING) if now.conflict else "Scores"
    return Tinted(f"Scores for {short_id(now.owner)}" if now.owner else now.status.title(), Tone.WARNING)
