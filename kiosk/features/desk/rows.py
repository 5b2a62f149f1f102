"""A row for each thing shown. It counts, it does not count, or staff must look at it."""

from dataclasses import dataclass
from enum import Enum, auto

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


@dataclass(frozen=True)
class Row:
    key: str
    subject: Verdict | Pass | None  # None if it was not read
    heap: Heap
    why: Why | None = None

    @property
    def good_card(self) -> Countable | None:
        return self.subject if self.heap is Heap.GOOD and isinstance(self.subject, Countable) else None
