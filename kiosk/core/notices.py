"""What a screen's banner is given to say."""

from dataclasses import dataclass
from enum import StrEnum

from engine.clock import local_time
from engine.store.repair import Repair
from engine.words import plural


class Tone(StrEnum):
    """A message's colour and sound. Never red or blue: those are the teams."""

    NEUTRAL = "neutral"
    GOOD = "good"
    DONE = "done"
    WARNING = "warning"
    REFUSED = "refused"


@dataclass(frozen=True)
class Notice:
    """A notice tells staff what happened, and what to do next."""

    tone: Tone
    headline: str
    next_step: str = ""


def when(wall: int) -> str:
    return local_time(wall / 1000).strftime("%a %H:%M")


def repair_words(repair: Repair) -> str:
    lost = f" {plural(repair.lost, 'entry', 'entries')} could not be read: sync with a backup." if repair.lost else ""
    return (
        f"The event's database was damaged, and has been repaired.{lost} The old file is kept in {repair.kept_aside}."
    )
