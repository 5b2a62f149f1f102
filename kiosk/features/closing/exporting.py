"""The official result as a spreadsheet that is safe to publish."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from engine.cards import Card, Team
from engine.clock import local_time
from engine.errors import BoothError
from engine.store.audit import audit
from engine.store.log import Log
from engine.store.queries.export import ExportRows
from engine.store.queries.history import History
from engine.store.queries.ledger import Ledger
from engine.store.queries.passes import Passes
from engine.tally.entries import short_id
from engine.tally.standing import VisitRecord
from engine.words import plural
from kiosk.core.booth import Booth
from kiosk.core.correction_words import describe_correction, reason_of
from kiosk.core.entry_words import describe_entry
from kiosk.core.live_codes import LiveCodes
from kiosk.core.saving import saving
from kiosk.features.closing.closing import ClosingState, stage
from kiosk.features.closing.messages import SOURCES, conflict_note, outcome, seal_notes
from kiosk.features.closing.spreadsheets import Cell, Worksheet, write_csv, write_workbook
from kiosk.features.closing.summary_sheet import summary_sheet
from kiosk.features.report.summary import summary_of

SUFFIXES = (".csv", ".xlsx")
CARD = {"code": 21, "name": 30, "points": 9}
VISIT = {"team": 18, "visit": 34, "time": 19, "station": 18}


@dataclass(frozen=True)
class Exported:
    """Says what an export wrote."""

    file: str
    cards: int
    points: int  # of those cards
    other_points: int  # bonus and by value
    late: int

    @property
    def summary(self) -> str:
        said = f"{plural(self.cards, 'counted card')}, worth {plural(self.points, 'point')}."
        if self.other_points:
            said += f" Bonus and by-value points add {self.other_points:,}, which only the .xlsx lists."
        if self.late:
            said += f" The result leaves out {plural(self.late, 'late entry', 'late entries')}."
        return said


def suggested_name(booth: Booth) -> str:
    event = "-".join(re.findall(r"\w+", booth.ledger.name))[:40] or "cardbooth"
    return f"{event}-{datetime.now():%Y%m%d-%H%M}.xlsx"


def export(booth: Booth, out: Path) -> Exported:
    if out.suffix.lower() not in SUFFIXES:
        raise BoothError("The file's name must end in .csv or .xlsx.")
    with saving(out) as draft:
        audit(booth.log)
        with booth.log.reading():
            now = stage(booth)
            if now.sealed and now.sealed.missing:
                raise BoothError(
                    "This laptop lacks entries that the seal covers. Sync, or export on the one that sealed."
                )
            with booth.closing.as_sealed(now.sealed.entry.id if now.sealed else None) as log:
                sheets = _Sheets(booth, log, now)
                if out.suffix.lower() == ".csv":
                    write_csv(draft, sheets.cards())
                else:
                    write_workbook(draft, [summary_sheet(summary_of(booth, log)), *sheets.all()])
    cards, points = (sum(pair[n] for pair in sheets.scored.values()) for n in (0, 1))
    other = now.score.heroes + now.score.villains - points
    return Exported(str(out), cards, points, other, now.sealed.late if now.sealed else 0)


class _Sheets:
    """The export's sheets. Their figures come from `official`, which leaves out what came late."""

    def __init__(self, booth: Booth, official: Log, now: ClosingState) -> None:
        self._booth = booth
        self._now = now
        self._teams = now.teams
        self._report = ExportRows(official)
        self._batches = {batch.id: batch for batch in Ledger(official).batches()}
        self._live = LiveCodes(booth)
        self._history = History(official)
        self._extras = self._history.extras()[::-1]
        self._passes = Passes(official)
        self.scored = self._report.scored()

    def all(self) -> list[Worksheet]:
        sheets = [self.cards(), self._visits(), self._conflicts(), self._other_points(), self._by_batch()]
        return [*sheets, self._totals(), self._about(), self._corrections(), *self._ladder(), *self._late()]

    def cards(self) -> Worksheet:
        def rows() -> Iterator[list[Cell]]:
            for card, visit in self._report.counted():
                yield [*self._card(card), *self._visit(visit), short_id(card.batch), self._batches[card.batch].label]

        return Worksheet("Cards", CARD | VISIT | {"batch": 11, "batch_label": 24}, rows())

    def _visits(self) -> Worksheet:
        rows = (
            [*self._visit(visit), *figures, _yes(visit.undone), _yes(self._history.moved(visit.id))]
            for visit, *figures in self._report.visits()
        )
        return Worksheet(
            "Visits", VISIT | {"cards": 8, "cards_scoring": 14, "points": 9, "undone": 9, "moved": 9}, rows
        )

    def _conflicts(self) -> Worksheet:
        rows = (
            [*self._card(card), "open" if is_open else "awarded", *self._visit(owner), *self._visit(other)]
            for card, owner, other, is_open in self._report.conflicts()
        )
        return Worksheet("Conflicts", CARD | {"state": 9} | VISIT | {f"other_{c}": w for c, w in VISIT.items()}, rows)

    def _other_points(self) -> Worksheet:
        columns = {"kind": 10, "team": 18, "points": 10, "cards": 8, "time": 19, "station": 18, "undone": 9}
        rows: list[list[Cell]] = []
        for e in self._extras:
            scoring = (0, 0) if e.undone else (e.points, e.cards)
            where = _time(e.wall), e.station
            rows.append(
                [
                    SOURCES[e.source],
                    self._teams.in_cell(e.team),
                    *scoring,
                    *where,
                    _yes(e.undone),
                    self._live.text(e.reason),
                ]
            )
        return Worksheet("Bonus and by value", columns | {"reason": 60}, rows)

    def _by_batch(self) -> Worksheet:
        columns = {"batch": 11, "label": 30, "game": 12, "cards": 9, "counted": 9}
        teams = self._teams
        columns |= {f"{teams[team].name} points" if teams.renamed(team) else team.value: 20 for team in Team}
        rows: list[list[Cell]] = []
        for batch in self._batches.values():
            cards, points = zip(*(self.scored.get((batch.id, team), (0, 0)) for team in Team), strict=True)
            rows.append(
                [short_id(batch.id), batch.label, teams.game_in_cell(batch.game), batch.cards, sum(cards), *points]
            )
        return Worksheet("Batches", columns, rows)

    def _totals(self) -> Worksheet:
        rows: list[list[Cell]] = []
        for team in Team:
            scanned = sum(points for (_, side), (_, points) in self.scored.items() if side is team)
            live = [extra for extra in self._extras if extra.team is team and not extra.undone]
            others = [sum(extra.points for extra in live if extra.source == source) for source in SOURCES]
            rows.append([self._teams.in_cell(team), scanned, *others, self._now.score.of(team)])
        return Worksheet("Totals", dict.fromkeys(("team", "scanned_cards", *SOURCES, "total"), 15), rows)

    def _about(self) -> Worksheet:
        sealed = self._now.sealed
        notes = (
            [f"{outcome(self._now.score, self._teams)}.", *seal_notes(sealed, self._teams)]
            if sealed
            else ["Not sealed: it may yet change."]
        )
        if note := conflict_note(self._now):
            notes.append(note)
        return Worksheet("Result", {"result": 100}, [[line] for line in (self._booth.ledger.name, *notes)])

    def _corrections(self) -> Worksheet:
        """Late ones too, since this is the record of who changed what."""
        booth, sealed = self._booth, self._now.sealed
        late = {entry.id for entry in booth.closing.late(sealed.entry.id)} if sealed else set()

        def rows() -> Iterator[list[Cell]]:
            for entry in map(booth.log.entry, reversed(History(booth.log).correction_ids())):
                texts = map(self._live.text, (describe_correction(booth, entry), reason_of(entry)))
                yield [_time(entry.wall), entry.station, entry.payload.kind, *texts, _yes(entry.id in late)]

        return Worksheet(
            "Corrections", {"time": 19, "station": 24, "kind": 12, "what": 60, "reason": 60, "late": 7}, rows()
        )

    def _ladder(self) -> Iterator[Worksheet]:
        """The ladder by name alone, since whoever has a pass's code can play as that player."""
        if not self._passes.count():
            return
        ladder, who = self._passes.ladder(), {"place": 7, "name": 34, "team": 18}
        collected: list[list[Cell]] = [
            [each.place, each.name, self._teams.in_cell(each.team), each.points] for each in ladder.collectors
        ]
        duelled: list[list[Cell]] = [
            [each.place, each.name, self._teams.in_cell(each.team), each.beaten, each.wins, each.losses, each.draws]
            for each in ladder.duellists
        ]
        yield Worksheet("Collectors", who | {"points": 10}, collected)
        yield Worksheet("Duellists", who | {"players_beaten": 15, "wins": 8, "losses": 8, "draws": 8}, duelled)

    def _late(self) -> Iterator[Worksheet]:
        if (sealed := self._now.sealed) and (late := self._booth.closing.late(sealed.entry.id)):
            rows: list[list[Cell]] = [
                [each.id, _time(each.wall), each.station, self._live.text(describe_entry(each, self._teams))]
                for each in late
            ]
            yield Worksheet("Late", {"entry": 34, "time": 19, "station": 18, "what": 44}, rows)

    def _card(self, card: Card) -> list[Cell]:
        return [self._live.code(card.code), card.design.name, card.design.worth or 0]

    def _visit(self, visit: VisitRecord) -> list[Cell]:
        return [self._teams.in_cell(visit.team), visit.id, _time(visit.wall), visit.station]


def _time(wall: int) -> datetime:
    return local_time(wall // 1000)


def _yes(fact: bool) -> str:
    return "yes" if fact else "no"
