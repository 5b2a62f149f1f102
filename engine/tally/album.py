"""Albums: which designs a player has brought to the desk, and which are still missing."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from engine.cards import Design, Team
from engine.collection import Tier


class AlbumSlot(NamedTuple):
    """One design's place in an album."""

    design: Design
    tier: Tier
    brought: bool


@dataclass(frozen=True)
class Album:
    """Every design of the set in its printed order, followed by any withdrawn ones that the player brought."""

    slots: tuple[AlbumSlot, ...]

    @cached_property
    def brought(self) -> int:
        return sum(slot.brought for slot in self.slots)

    def by_tier(self) -> dict[Tier, list[AlbumSlot]]:
        """Return the tiers that the set has, rarest first."""
        tiers = sorted({slot.tier for slot in self.slots}, reverse=True)
        return {tier: [slot for slot in self.slots if slot.tier is tier] for tier in tiers}


class AlbumPlace(NamedTuple):
    """A line in the list of the fullest albums. Albums with as many designs share a place."""

    place: int
    name: str
    team: Team
    brought: int
    slots: int


class Milestones(NamedTuple):
    """What a visit achieved for its player's album. Most visits achieve neither."""

    first_legendary: Design | None = None
    full_set: int | None = None  # the number of designs in it

    def lines(self) -> list[str]:
        """Word each achievement for a screen, the greater first."""
        lines = []
        if self.full_set:
            lines.append(f"Full set: all {self.full_set:,} designs!")
        if self.first_legendary:
            lines.append(f"First legendary card: {self.first_legendary.name}")
        return lines
