"""The desk's states. Only a count that scored leads into Punching, and nothing leads back to an earlier one.

Ready --team, pass or card--> Gathering --the count--> Punching --the next player--> Ready or Gathering
"""

from dataclasses import dataclass
from math import inf

from kiosk.features.desk.counts import Count
from kiosk.features.desk.doubts import Doubt


@dataclass(frozen=True)
class Ready:
    """No player is at the desk."""

    since = -inf


@dataclass(frozen=True)
class Gathering:
    """A player's team and cards are coming in, and nothing is counted yet."""

    asking: Doubt | None = None
    since: float = -inf  # that it has been asking


@dataclass(frozen=True)
class Punching:
    """A count has just scored, and its cards are to be punched. The stack holds what has shown since."""

    count: Count
    since: float

    @property
    def shortest_s(self) -> float:
        """A card that shows sooner than this is among the visit's own."""
        return 3 + len(self.count.scored)

    @property
    def longest_s(self) -> float:
        return 60 + 4 * len(self.count.scored)


DeskState = Ready | Gathering | Punching
