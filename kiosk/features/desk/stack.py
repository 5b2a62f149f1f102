"""The cards on the desk that are not counted yet, and how they are saved."""

from dataclasses import dataclass, field

from pydantic import BaseModel, ConfigDict

from engine import codes
from engine.cards import Team
from engine.tally.verdicts import Countable, LooksPunched, OnCard, Verdict
from kiosk.features.desk.shown_passes import ShownPasses
from scanner.scans import Scan, Source

FORMAT = 2


@dataclass(frozen=True)
class Line:
    """A line is one of the event's cards on the stack."""

    verdict: Verdict
    source: Source
    group: int  # cards that arrived together share one
    counted_before: bool = False  # by a visit that was undone, so it is probably punched

    @property
    def key(self) -> str:
        return codes.key(self.verdict.code)

    @property
    def is_card(self) -> bool:
        return isinstance(self.verdict, OnCard)


@dataclass
class Stack:
    """The stack is one player's team, cards and pass."""

    picked: Team | None = None  # by a key or a command card, which outranks the pass
    lines: dict[str, Line] = field(default_factory=dict)  # by key, in order of arrival
    kept: dict[str, Line] = field(default_factory=dict)  # for the next visit
    passes: ShownPasses = field(default_factory=ShownPasses)
    taken_out: dict[str, Line] = field(default_factory=dict)  # they may still be in the pile

    @property
    def team(self) -> Team | None:
        player = self.passes.player
        return self.picked or (player.team if player else None)

    @property
    def countable(self) -> list[Countable]:
        return [line.verdict for line in self.lines.values() if isinstance(line.verdict, Countable)]

    @property
    def suspects(self) -> list[str]:
        """The keys of the cards that look used."""
        return [key for key, line in self.lines.items() if isinstance(line.verdict, LooksPunched)]

    @property
    def subtotal(self) -> int:
        return sum(verdict.points for verdict in self.countable)


def punched_already(lines: list[Line]) -> list[Countable]:
    """The cards whose points are lost if they leave uncounted, since they have a hole and no count."""
    return [line.verdict for line in lines if line.counted_before and isinstance(line.verdict, Countable)]


class SavedStack(BaseModel):
    """This is the stack on disk. Verdicts are not saved: the log may have moved on by the time it is read."""

    model_config = ConfigDict(defer_build=True)

    format: int = FORMAT
    team: Team | None = None
    lines: list[tuple[Scan, int]] = []  # with its group
    kept: list[tuple[Scan, int]] = []
    suspects: list[str] = []  # keys, on the stack or not. Format 1 has `punched` in each scan instead
    overruled: list[str] = []  # keys
    passes: list[str] = []  # keys
    with_targets: list[str] = []  # batches

    @classmethod
    def of(cls, stack: Stack, looks_used: dict[str, bool], with_targets: set[str]) -> "SavedStack":
        lines, kept = (
            [(Scan(line.verdict.code, line.source), line.group) for line in part.values()]
            for part in (stack.lines, stack.kept)
        )
        suspects = [key for key, used in looks_used.items() if used]
        overruled = [key for key, used in looks_used.items() if not used]
        return cls(
            team=stack.picked,
            lines=lines,
            kept=kept,
            suspects=suspects,
            overruled=overruled,
            passes=list(stack.passes.by_key),
            with_targets=sorted(with_targets),
        )

    def looks_used(self) -> dict[str, bool]:
        on_stack = [codes.key(scan.text) for scan, _ in self.lines + self.kept if scan.punched]
        return dict.fromkeys(self.suspects + on_stack, True) | dict.fromkeys(self.overruled, False)
