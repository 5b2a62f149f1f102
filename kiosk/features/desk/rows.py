"""A row for each thing shown. It counts, it does not count, or staff must look at it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from engine.tally.ladder import Pass
from engine.tally.verdicts import Countable, Verdict


class Heap(Enum):
    GOOD = auto()
    SET_APART = auto()
    TO_CHECK = auto()


class Why(Enum):
    """Why a row is to check or set apart, where its verdict does not say."""

    TAKEN_OUT = "Taken out"
    LEFT_BEHIND = "Left behind"
    NOT_COUNTED = "Not counted"  # it showed after the count
    WHOSE_CARD = "Whose card?"
    LOOKS_USED = "Looks used"
    TARGET_HIDDEN = "Target hidden"
    WHOSE_PASS = "Whose pass?"
    NOT_READ = "Not read"


class InPile(NamedTuple):
    """Where to find a card that was dealt onto a pile."""

    pile: int  # in the order that they were begun, from 1. It is 0 if there is only one
    from_top: int  # 1 is the top card


@dataclass(frozen=True)
class Row:
    key: str
    subject: Verdict | Pass | None  # None if it was not read
    heap: Heap
    why: Why | None = None
    where: InPile | None = field(default=None, compare=False)  # each card that lands changes it, and that is no news

    @property
    def good_card(self) -> Countable | None:
        return self.subject if self.heap is Heap.GOOD and isinstance(self.subject, Countable) else None


def exceptions_first(rows: Iterable[Row]) -> list[Row]:
    """Put those that are not good before the rest, and each lot as staff meet them in going down a pile."""
    return sorted(rows, key=lambda row: (row.heap is Heap.GOOD, row.where or InPile(0, 0)))
