"""How many scans this laptop refused, by hour and verdict. No code is kept."""

import time
from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from pydantic import BaseModel, ConfigDict

from engine.errors import BoothError
from engine.formats import read_versioned
from engine.store.queries.statistics import hour_of
from engine.tally.verdicts import Countable, Verdict
from kiosk.core.booth import Booth
from kiosk.core.logs import traced

DRAFT = "refusals"
FORMAT = 1
MOST_HOURS = 500


class SavedRefusals(BaseModel):
    model_config = ConfigDict(defer_build=True)

    format: int = FORMAT
    hours: dict[datetime, Counter[str]] = {}  # in the order written, since the clock may be wrong


def refusals(booth: Booth) -> dict[datetime, Counter[str]]:
    return dict(sorted(_read(booth.drafts.get(DRAFT)).hours.items()))


def note_refusals(booth: Booth, verdicts: Iterable[Verdict], at: float | None = None) -> None:
    """Never fails: a chart is no reason to stop a count."""
    words = Counter(verdict.word for verdict in verdicts if not isinstance(verdict, Countable))

    def add(text: str | None) -> str:
        hours, hour = _read(text).hours, hour_of(time.time() if at is None else at)
        hours[hour] = hours.pop(hour, Counter()) + words
        return SavedRefusals(hours=dict(list(hours.items())[-MOST_HOURS:])).model_dump_json()

    if words:
        with traced(BoothError):
            booth.drafts.revise(DRAFT, add)


def _read(text: str | None) -> SavedRefusals:
    return read_versioned(SavedRefusals, text, "The tally of refused scans", FORMAT) or SavedRefusals()
