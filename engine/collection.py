"""A game's designs as a set to collect: each one's number, and how rare it looks."""

import math
from collections.abc import Iterable
from enum import IntEnum
from typing import Any

from engine.cards import Design
from engine.cells import spelling


class Tier(IntEnum):
    """How rare a design looks."""

    COMMON = 0
    UNCOMMON = 1
    RARE = 2
    EPIC = 3
    LEGENDARY = 4


RARITY_WORDS = {
    Tier.COMMON: ("common", "c", "1", "basic", "normal"),
    Tier.UNCOMMON: ("uncommon", "u", "uc", "2", "bronze"),
    Tier.RARE: ("rare", "r", "3", "silver"),
    Tier.EPIC: ("epic", "e", "4", "gold", "super rare", "very rare", "sr"),
    Tier.LEGENDARY: ("legendary", "l", "5", "legend", "mythic", "mythic rare", "m", "ultra rare", "ur", "secret rare"),
}
STARS = "*★⭐"  # so many of them stand for that number
_TIER_OF = {spelling(word): tier for tier, words in RARITY_WORDS.items() for word in words}


class Collection:
    """What a face shows of its design's place among the others of its game."""

    def __init__(self, designs: Iterable[Design]) -> None:
        self._numbers = {design: number for number, design in enumerate(dict.fromkeys(designs), 1)}
        values = [design.worth for design in self._numbers if design.worth]
        self._least, self._most = min(values, default=1), max(values, default=1)

    def __len__(self) -> int:
        return len(self._numbers)

    def tier(self, design: Design) -> Tier:
        named = _TIER_OF.get(_written_rarity(design))
        return self._tier_by_value(design) if named is None else named

    def rarity(self, design: Design) -> str:
        """Return the word that is printed for a design's rarity. A set whose cards are all alike has none."""
        written, tier = _written_rarity(design), self.tier(design)
        if written in _TIER_OF and len(written) <= 2:  # letters, numbers and stars are spelt out
            return tier.name.title()
        return design.rarity or (tier.name.title() if self._least < self._most else "")

    def facts(self, design: Design) -> dict[str, Any]:
        place = {"number": self._numbers.get(design), "set_size": len(self._numbers)}
        return {"tier": self.tier(design), "rarity": self.rarity(design), **place}

    def _tier_by_value(self, design: Design) -> Tier:
        """Rank values by ratio, so 1, 2, 5, 10 and 25 take a tier each.

        The best is at most a tier up for each doubling.
        """
        if not design.worth or design.worth <= self._least:
            return Tier.COMMON
        doublings = math.log2(max(self._most, design.worth) / self._least)
        highest = min(math.ceil(doublings), Tier.LEGENDARY)
        return Tier(round(highest * math.log2(design.worth / self._least) / doublings))


def _written_rarity(design: Design) -> str:
    return spelling(design.rarity) or str(sum(map(design.rarity.count, STARS)))
