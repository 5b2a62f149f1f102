"""When cards must be in, read from the words that the poster prints, so that the two cannot disagree."""

import re
from contextlib import suppress
from datetime import datetime, timedelta

DAYS = (
    "mon(?:day)?",
    "tue(?:s|sday)?",
    "wed(?:nesday)?",
    "thu(?:rs?|rsday)?",
    "fri(?:day)?",
    "sat(?:urday)?",
    "sun(?:day)?",
)
_DATE = re.compile(r"\b(20\d\d)-(\d\d)-(\d\d)")
_TWELVE_HOURS = re.compile(r"(?<![\d:.])(1[0-2]|0?[1-9])(?:[:.]([0-5]\d))? ?([ap])\.?m\b")
# "3:00" is left out, since it may well be the afternoon.
_TWENTY_FOUR = re.compile(r"(?<![\d:.])([01]\d|2[0-3])[:.h]([0-5]\d)(?!\.?\d| ?[ap]\.?m\b)")
PASSED = timedelta(days=1)  # for this long a weekday's time is over, and then it is next week's


def deadline(words: str, now: datetime) -> datetime | None:
    """Read the deadline by this laptop's clock. None unless the words hold just one day and one time."""
    words = words.casefold()
    times = list(set(_times(words)))
    if len(times) != 1:
        return None
    if dates := _DATE.findall(words):
        with suppress(ValueError):
            year, month, day = map(int, dates[0])
            return datetime(year, month, day) + times[0] if len(dates) == 1 else None
        return None
    weekdays = [number for number, name in enumerate(DAYS) if re.search(rf"\b{name}\b", words)]
    if len(weekdays) != 1:
        return None
    monday = datetime(now.year, now.month, now.day) - timedelta(days=now.weekday())
    this_week = monday + timedelta(days=weekdays[0]) + times[0]
    return next(each for weeks in (-1, 0, 1) if (each := this_week + timedelta(weeks=weeks)) > now - PASSED)


def _times(words: str) -> list[timedelta]:
    """Each is counted from the start of its day."""
    times = [timedelta(hours=int(hour), minutes=int(minute)) for hour, minute in _TWENTY_FOUR.findall(words)]
    for hour, minute, half in _TWELVE_HOURS.findall(words):
        times.append(timedelta(hours=int(hour) % 12 + (12 if half == "p" else 0), minutes=int(minute or 0)))
    for word, hours in (("noon", 12), ("midnight", 24)):
        if re.search(rf"\b{word}\b", words):
            times.append(timedelta(hours=hours))
    return times
