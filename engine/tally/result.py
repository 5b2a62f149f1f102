"""The result at one moment. A seal and a frozen TV each keep one in a setting, so it travels with the log."""

from typing import Self

from engine.formats import read_versioned
from engine.tally.entries import Frozen
from engine.tally.race import Race
from engine.tally.standing import Score

FORMAT = 1
RESULT, REVEALED = "result.", "revealed."  # settings, each followed by a seal's id


class VersionedSetting(Frozen):
    """A setting's value, stored as JSON with its format."""

    format: int = FORMAT

    @classmethod
    def read(cls, text: str) -> Self | None:
        """None if it is malformed. The log keeps it for ever, so that must stop nothing."""
        return read_versioned(cls, text, "The event's scoreboard", FORMAT)


class Result(VersionedSetting):
    """The totals, with the race that led to them."""

    score: Score
    race: Race | None
