"""A confirmed visit."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine import codes
from engine.cards import Team
from engine.tally.entries import Visit
from engine.tally.ladder import Pass
from engine.tally.verdicts import Countable, LooksPunched, Verdict, judge
from kiosk.core.booth import Booth
from scanner.scans import Scan


@dataclass(frozen=True)
class Receipt:
    """The verdict on each card of a confirmed visit."""

    visit: str | None  # None when nothing was counted
    team: Team
    verdicts: tuple[Verdict, ...]
    player: Pass | None = None

    @property
    def counted(self) -> list[Countable]:
        return [verdict for verdict in self.verdicts if isinstance(verdict, Countable)]

    @property
    def points(self) -> int:
        return sum(verdict.points for verdict in self.counted)


def count(booth: Booth, team: Team, scans: Iterable[Scan], player: Pass | None = None) -> Receipt:
    """Judged under the write lock, so that two desks racing for a card count it once. On return it is on disk."""
    scans = list(scans)
    with booth.log.writing():
        verdicts: dict[str, Verdict] = {}
        for scan in scans:
            verdict = judge(booth.ledger, scan.text, punched=bool(scan.punched))
            if codes.key(verdict.code) not in verdicts or isinstance(verdict, LooksPunched):
                verdicts[codes.key(verdict.code)] = verdict
        countable = tuple(verdict.code for verdict in verdicts.values() if isinstance(verdict, Countable))
        payload = Visit(team=team, codes=countable, player=player.code if player else None)
        visit = booth.record(payload).id if countable else None
        receipt = Receipt(visit, team, tuple(verdicts.values()), player)
        # A page that the disk lost, or put back, can be well-formed and still say that a counted card is unused.
        if visit:
            booth.ledger.require_sound_count(visit, receipt.points)
    return receipt
