"""A count at the desk: what one visit scored, and what lay beside it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine import codes
from engine.cards import Team
from engine.errors import BoothError
from engine.tally.ladder import Pass
from engine.tally.verdicts import Countable, judge
from kiosk.core.booth import Booth
from kiosk.features.desk import counting, last_visit
from kiosk.features.desk.rows import Heap, Row, Why, exceptions_first
from kiosk.features.desk.stack import Stack
from scanner.scans import Scan, Source


@dataclass(frozen=True)
class Count:
    visit: str
    team: Team
    player: Pass | None
    scored: dict[str, Countable]  # by key, and never empty
    apart: dict[str, Row]

    @property
    def points(self) -> int:
        return sum(verdict.points for verdict in self.scored.values())

    @property
    def rows(self) -> list[Row]:
        """The exceptions come first, to be set apart before the punch starts. An earlier player's cards come last."""
        rows = [
            *exceptions_first(self.apart.values()),
            *(Row(key, card, Heap.GOOD) for key, card in self.scored.items()),
        ]
        return sorted(rows, key=lambda row: row.why is Why.LEFT_BEHIND)


def count_stack(booth: Booth, stack: Stack, beside: Iterable[Row]) -> Count | None:
    """Commit the stack's good cards. None if another desk was first to all of them."""
    assert stack.team
    scans = [Scan(card.code, stack.lines[key].source) for key, row in stack.rows.items() if (card := row.good_card)]
    receipt = counting.count(booth, stack.team, scans, stack.player)
    if receipt.visit is None:
        return None
    scored = {codes.key(card.code): card for card in receipt.counted}
    rows = [*beside, *(row for row in stack.rows.values() if not isinstance(row.subject, Pass))]
    rows += [Row(codes.key(verdict.code), verdict, Heap.SET_APART) for verdict in receipt.verdicts]
    apart = {row.key: replace(row, heap=Heap.SET_APART) for row in rows if row.key not in scored}
    return Count(receipt.visit, receipt.team, receipt.player, scored, apart)


def with_more(booth: Booth, count: Count, more: Iterable[Countable]) -> Count:
    """An entry never changes, so the visit is undone and counted again in one step. It can then be moved as one."""
    with booth.log.writing():
        visit = last_visit.changeable(booth)
        if visit.record.id != count.visit or len(visit.points) > 1 or last_visit.lost_by_undo(booth, visit):
            raise BoothError("That visit has changed since it was counted. Count the card in a visit of its own.")
        last_visit.undo(booth, visit, [])
        scans = [Scan(card.code, Source.CAMERA) for card in (*count.scored.values(), *more)]
        receipt = counting.count(booth, visit.record.team, scans, count.player)
        if receipt.visit is None:
            raise BoothError("None of that visit's cards can be counted any more. Call the lead.")
    scored = {codes.key(card.code): card for card in receipt.counted}
    refused = {key: Row(key, v, Heap.SET_APART) for v in receipt.verdicts if (key := codes.key(v.code)) not in scored}
    apart = {key: row for key, row in count.apart.items() if key not in scored} | refused
    return replace(count, visit=receipt.visit, team=receipt.team, scored=scored, apart=apart)


def as_it_stands(booth: Booth, count: Count) -> Count | None:
    """Keep only the cards that still score. None if none does, or if the visit missed the seal."""
    ledger, seal = booth.ledger, booth.closing.seal()
    if seal is not None and any(entry.id == count.visit for entry in booth.closing.late(seal)):
        return None
    scored, apart = {}, dict(count.apart)
    for key, verdict in count.scored.items():
        if ledger.standing(key).owner == count.visit:
            scored[key] = Countable(ledger.card(key) or verdict.card)
        else:
            apart[key] = Row(key, judge(ledger, key), Heap.SET_APART)
    return replace(count, team=ledger.visit(count.visit).team, scored=scored, apart=apart) if scored else None
