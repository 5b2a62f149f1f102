"""The score worked out from what staff did, by the rules as the manual words them. It uses none of the engine."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field


@dataclass(frozen=True, order=True)
class Act:
    """One thing that staff did."""

    order: int
    id: str
    verb: str  # count, undo, move, void, strike, revalue, duel, reopen duel, game, reopen game, void pass, restore pass
    cards: tuple[str, ...] = ()
    visit: str = ""
    team: str = ""
    points: int = 0  # of a duel: by how many hands the first player won
    players: tuple[str, ...] = ()


@dataclass
class PaperTally:
    """A paper tally lists what staff did, and works out the score from that alone."""

    worth: dict[str, int]
    acts: list[Act] = field(default_factory=list)

    def score(self, only: set[str] | None = None) -> dict[str, int]:
        """Add up all the acts, or those whose ids are in `only`."""
        totals: Counter[str] = Counter()
        for _, team, points, contested in self._scoring(only):
            totals[team] += points
            totals["conflicts"] += contested
        return {name: totals[name] for name in ("heroes", "villains", "conflicts")}

    def collected(self, only: set[str] | None = None) -> Counter[tuple[str, str]]:
        """Points, by player and team."""
        totals: Counter[tuple[str, str]] = Counter()
        for count, team, points, _ in self._scoring(only):
            for player in set(count.players) - self._void_passes(only):
                totals[player, team] += points
        return +totals

    def duelled(self, only: set[str] | None = None) -> Counter[tuple[str, str]]:
        """Duels, by player and by 'wins', 'losses' or 'draws'."""
        acts = self._acts(only)
        reopened = {act.visit for act in acts if act.verb == "reopen duel"}
        totals: Counter[tuple[str, str]] = Counter()
        for act in acts:
            if act.verb == "duel" and act.id not in reopened:
                for player, lead in zip(act.players, (act.points, -act.points), strict=True):
                    if player not in self._void_passes(only):
                        totals[player, "wins" if lead > 0 else "losses" if lead < 0 else "draws"] += 1
        return totals

    def games(self, only: set[str] | None = None) -> set[str]:
        """The ids of the games whose results hold."""
        acts = self._acts(only)
        reopened = {act.visit for act in acts if act.verb == "reopen game"}
        return {act.id for act in acts if act.verb == "game"} - reopened

    def _acts(self, only: set[str] | None) -> list[Act]:
        return sorted(act for act in self.acts if only is None or act.id in only)

    def _void_passes(self, only: set[str] | None) -> set[str]:
        last_word = {act.players[0]: act.verb for act in self._acts(only) if act.verb.endswith(" pass")}
        return {player for player, verb in last_word.items() if verb == "void pass"}

    def _scoring(self, only: set[str] | None) -> Iterator[tuple[Act, str, int, bool]]:
        """List each card that scores: its count, its team, its points, and whether another count holds it too."""
        acts = self._acts(only)
        undone = {act.visit for act in acts if act.verb == "undo"}
        struck = {card for act in acts if act.verb == "strike" for card in act.cards}
        held = {act.id: act.cards for act in acts if act.verb == "count"}
        moves = (act for act in acts if act.verb == "move")
        moved = {(act.visit, card): act.team for act in moves for card in act.cards or held.get(act.visit, ())}
        worth = self.worth | {card: act.points for act in acts if act.verb == "revalue" for card in act.cards}
        claims: dict[str, list[Act]] = defaultdict(list)
        for act in acts:
            if act.verb == "count" and act.id not in undone:
                for card in set(act.cards) - struck:
                    claims[card].append(act)
        for card, (first, *others) in claims.items():
            yield first, moved.get((first.id, card), first.team), worth[card], bool(others)
