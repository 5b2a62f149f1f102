"""The score worked out from what staff did, by the rules as the manual words them. It uses none of the engine."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field


@dataclass(frozen=True, order=True)
class Act:
    order: int
    id: str
    verb: str  # count, undo, move, void, strike or revalue
    cards: tuple[str, ...] = ()
    visit: str = ""
    team: str = ""
    points: int = 0


@dataclass
class PaperTally:
    worth: dict[str, int]
    acts: list[Act] = field(default_factory=list)

    def score(self, only: set[str] | None = None) -> dict[str, int]:
        """Of all the acts, or of those whose ids are in `only`."""
        acts = sorted(act for act in self.acts if only is None or act.id in only)
        undone = {act.visit for act in acts if act.verb == "undo"}
        struck = {card for act in acts if act.verb == "strike" for card in act.cards}
        moved = {act.visit: act.team for act in acts if act.verb == "move"}
        worth = self.worth | {card: act.points for act in acts if act.verb == "revalue" for card in act.cards}
        claims: dict[str, list[str]] = defaultdict(list)
        for act in acts:
            if act.verb == "count" and act.id not in undone:
                for card in set(act.cards) - struck:
                    claims[card].append(moved.get(act.id, act.team))
        totals: Counter[str] = Counter()
        for card, teams in claims.items():
            totals[teams[0]] += worth[card]
            totals["conflicts"] += len(teams) > 1
        return {name: totals[name] for name in ("heroes", "villains", "conflicts")}
