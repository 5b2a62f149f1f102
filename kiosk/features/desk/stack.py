"""The cards on the desk that are not confirmed yet."""

from dataclasses import dataclass, field

from pydantic import BaseModel, ConfigDict

from engine import codes
from engine.cards import Team
from engine.tally.verdicts import Countable, LooksPunched, Verdict
from scanner.scans import Scan, Source

FORMAT = 1


@dataclass
class Line:
    verdict: Verdict
    source: Source
    group: int  # cards that arrived together share one
    punched: bool = False  # as the camera saw it, unless staff overruled that
    overruled: bool = False  # staff looked and found no hole, whatever the camera says from now on

    @property
    def key(self) -> str:
        return codes.key(self.verdict.code)

    @property
    def scan(self) -> Scan:
        return Scan(self.verdict.code, self.source, self.punched)


@dataclass
class Stack:
    team: Team | None = None
    lines: dict[str, Line] = field(default_factory=dict)  # by key, in order of arrival
    kept: dict[str, Line] = field(default_factory=dict)  # for the next visit

    @property
    def countable(self) -> list[Countable]:
        return [line.verdict for line in self.lines.values() if isinstance(line.verdict, Countable)]

    @property
    def suspects(self) -> list[str]:
        """The keys of the cards that look punched."""
        return [key for key, line in self.lines.items() if isinstance(line.verdict, LooksPunched)]

    @property
    def subtotal(self) -> int:
        return sum(verdict.points for verdict in self.countable)


class SavedStack(BaseModel):
    """Verdicts are not saved: the log may have moved on by the time this is read."""

    model_config = ConfigDict(defer_build=True)

    format: int = FORMAT
    team: Team | None = None
    lines: list[tuple[Scan, int]] = []  # with its group
    kept: list[tuple[Scan, int]] = []
    overruled: list[str] = []  # keys

    @classmethod
    def of(cls, stack: Stack) -> "SavedStack":
        lines, kept = ([(line.scan, line.group) for line in part.values()] for part in (stack.lines, stack.kept))
        overruled = [key for key, line in (stack.lines | stack.kept).items() if line.overruled]
        return cls(team=stack.team, lines=lines, kept=kept, overruled=overruled)
