"""What the desk answers to a scan, or to a request to count."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.tally.verdicts import Verdict
from kiosk.features.desk.states import Punching


class Arrival(Enum):
    """An arrival says whether a scanned card was news to the desk."""

    NEW = auto()
    REPEAT = auto()  # it was on the stack already
    JUST_SCORED = auto()  # it is one of the cards being punched


@dataclass(frozen=True)
class Added:
    """This is the desk's verdict on one scan."""

    verdict: Verdict
    arrival: Arrival


@dataclass(frozen=True)
class AskAgain:
    """The desk asks before it counts.

    The number of cards has only just changed, the pile may hold cards that the stack lacks, or a hole may be hidden.
    """

    cards: int
    unread: int = 0  # by the camera
    missed: int = 0  # scans that added no card
    hidden: int = 0  # cards whose target has not been seen


class NotCounted(Enum):
    """This is why a request to count wrote nothing."""

    NO_CARDS = auto()
    NO_TEAM = auto()
    WHOSE_PASS = auto()  # the camera has seen more than one
    DOUBLE_PRESS = auto()  # of the request that has just counted
    # A command card never answers a warning.
    KEY_FOR_SUSPECT = auto()
    KEY_FOR_UNREAD = auto()
    KEY_FOR_QUESTION = auto()


Answer = Punching | AskAgain | NotCounted
