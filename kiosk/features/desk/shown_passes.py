"""The passes that were shown for one visit. Passes are worn, so the camera also sees those of bystanders."""

from dataclasses import dataclass, field

from engine import codes
from engine.tally.ladder import Pass


@dataclass
class ShownPasses:
    """These are the passes shown during one visit.

    With one pass, the visit is that player's. With more, staff must say whose it is.
    """

    by_key: dict[str, Pass] = field(default_factory=dict)
    seen_at: dict[str, float] = field(default_factory=dict)
    ruled_out: set[str] = field(default_factory=set)  # keys, so that the camera does not ask about them again

    @property
    def player(self) -> Pass | None:
        return next(iter(self.by_key.values())) if len(self.by_key) == 1 else None

    @property
    def in_doubt(self) -> bool:
        return len(self.by_key) > 1

    def add(self, player: Pass, at: float) -> None:
        key = codes.key(player.code)
        self.by_key[key], self.seen_at[key] = player, at
        self.ruled_out.discard(key)

    def rule_out(self, key: str) -> Pass:
        self.ruled_out.add(key)
        return self.forget(key)

    def forget(self, key: str) -> Pass:
        del self.seen_at[key]
        return self.by_key.pop(key)

    def still_here(self, key: str, at: float) -> None:
        if key in self.seen_at:
            self.seen_at[key] = at
